"""The routes under a Series that play it."""

from typing import Any

import msgspec
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import current_gm, required_gm
from accounts.models import GM
from matches.board import services
from matches.board.errors import Overtaken
from matches.board.reading import Story, board_or_404, seat_of
from matches.models import Series
from rules.engine import Sight

LEAVE_OUT = "Leave out this many of the events that you may see."
SINCE = OpenApiParameter("since", int, description=LEAVE_OUT)
HOSTS_SEAT = "At a real table, the seat for which its host acts."


class WaitSerializer(serializers.Serializer):
    seat = serializers.IntegerField()
    deadline = serializers.DateTimeField(allow_null=True)


class BoardSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The Series'.")
    version = serializers.IntegerField()
    status = serializers.CharField()
    winner = serializers.IntegerField(allow_null=True)
    score = serializers.ListField(child=serializers.IntegerField())
    seat = serializers.IntegerField(allow_null=True, help_text="Yours; null for a spectator.")
    waiting_for = WaitSerializer(many=True)
    prompt = serializers.JSONField(allow_null=True, help_text="What you must decide: its `number`, `kind` and choices.")
    view = serializers.JSONField(allow_null=True, help_text="The table, as you may see it.")
    events = serializers.ListField(child=serializers.JSONField())


class PollSerializer(serializers.Serializer):
    since = serializers.IntegerField(min_value=0, default=0, help_text=LEAVE_OUT)
    version = serializers.IntegerField(required=False, help_text="The version that you have. If it is current, 204.")
    seat = serializers.IntegerField(min_value=0, max_value=1, required=False, help_text=HOSTS_SEAT)


class PromptNumberSerializer(serializers.Serializer):
    prompt = serializers.IntegerField(help_text="The number of the prompt.")


class DecisionSerializer(PromptNumberSerializer):
    answer = serializers.JSONField(allow_null=True)
    seat = serializers.IntegerField(min_value=0, max_value=1, required=False, help_text=HOSTS_SEAT)


class SuggestionSerializer(serializers.Serializer):
    answer = serializers.JSONField(allow_null=True)
    why = serializers.CharField(allow_blank=True)


class AutoPassSerializer(serializers.Serializer):
    on = serializers.BooleanField()


def _in_query(serializer: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    given = serializer(data=request.query_params)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


def board_for(gm: GM | None, pk: int | str, since: int = 0, seat: int | None = None) -> dict[str, Any]:
    """Only the host of a real table names a `seat`, to see what that seat sees."""
    series = board_or_404(gm, pk)
    seats, own = series.seats.all(), seat_of(series, gm)
    if own and series.on_one_device and own.number == 0:
        own = seats[seat or 0]
    story = Story(series, Sight.of(own.number if own else None))
    board = {
        "id": series.pk,
        "version": series.version,
        "status": series.status,
        "winner": series.winner,
        "score": [one.wins for one in seats],
        "seat": own.number if own else None,
        "waiting_for": [{"seat": one.number, "deadline": one.deadline} for one in seats if one.prompt],
        "prompt": {"number": own.prompt_number, **(own.prompt or {})} if own and own.must_decide else None,
        "view": msgspec.to_builtins(story.at(story.length).picture),
        "events": [event._asdict() for event in story.events[since:]],
    }
    return BoardSerializer(board).data


class ActsOnBoards(viewsets.GenericViewSet):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Overtaken):
            return Response({"detail": str(exc)}, status=409)
        return super().handle_exception(exc)

    def _act(self, request: Request, pk: str, service: Any, **given: Any) -> Response:
        gm, since = required_gm(request), _in_query(PollSerializer, request)["since"]
        service(series=self.get_object(), gm=gm, **given)
        return Response(board_for(gm, pk, since, given.get("seat")))


class BoardRoutes(ActsOnBoards):
    @extend_schema(parameters=[PollSerializer], responses={200: BoardSerializer, 204: None})
    @action(detail=True)
    def board(self, request: Request, pk: str) -> Response:
        """Your view and your prompt."""
        gm, given = current_gm(request), _in_query(PollSerializer, request)
        if given.get("version") == get_object_or_404(Series.objects.visible_to(gm).only("version"), pk=pk).version:
            return Response(status=204)
        return Response(board_for(gm, pk, given["since"], given.get("seat")))

    @extend_schema(request=DecisionSerializer, parameters=[SINCE], responses=BoardSerializer)
    @action(detail=True, methods=["post"])
    def decisions(self, request: Request, pk: str) -> Response:
        """Answers a prompt. 400 if the answer is illegal, and 409 if that prompt is not open."""
        return self._act(request, pk, services.decide, **validated(DecisionSerializer, request))

    @extend_schema(parameters=[PromptNumberSerializer], responses=SuggestionSerializer)
    @action(detail=True, permission_classes=[IsAuthenticated])
    def suggestion(self, request: Request, pk: str) -> Response:
        """What the bot would answer."""
        series, given = self.get_object(), _in_query(PromptNumberSerializer, request)
        return Response(services.suggest(series=series, gm=required_gm(request), **given)._asdict())

    @extend_schema(request=None, responses=BoardSerializer)
    @action(detail=True, methods=["post"])
    def resign(self, request: Request, pk: str) -> Response:
        return self._act(request, pk, services.resign)

    @extend_schema(request=None, responses=BoardSerializer)
    @action(detail=True, methods=["post"], url_path="call-off")
    def call_off(self, request: Request, pk: str) -> Response:
        """Stops a Series in which a GM has yet to move. It counts for nobody."""
        return self._act(request, pk, services.call_off)

    @extend_schema(request=None, responses=BoardSerializer)
    @action(detail=True, methods=["post"], url_path="hand-to-bot")
    def hand_to_bot(self, request: Request, pk: str) -> Response:
        """Lets a bot finish for you. The Series is then unrated."""
        return self._act(request, pk, services.hand_to_bot)

    @extend_schema(request=PromptNumberSerializer, parameters=[SINCE], responses=BoardSerializer)
    @action(detail=True, methods=["post"], url_path="bot-round")
    def bot_round(self, request: Request, pk: str) -> Response:
        """Lets the bot decide for you until this round ends, in a game that has them: a Hex Hoops possession."""
        return self._act(request, pk, services.leave_round_to_bot, **validated(PromptNumberSerializer, request))

    @extend_schema(request=AutoPassSerializer, responses=BoardSerializer)
    @action(detail=True, methods=["post"], url_path="auto-pass")
    def auto_pass(self, request: Request, pk: str) -> Response:
        """Whether to pass on Timeouts without being asked."""
        return self._act(request, pk, services.set_auto_pass, **validated(AutoPassSerializer, request))
