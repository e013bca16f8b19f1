from dataclasses import replace
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from accounts.models import GM
from matches.games import DEFAULT_GAME
from matches.leagues.finding import league_by_id, visible_fixtures
from matches.models import Change, Fixture, LoggedResult, Party
from matches.records.serializers import pair
from matches.results import changes, services
from matches.results.opponents import opponent_named
from matches.results.scorecards import LONGEST_DECK_NAME, LONGEST_NOTE, LONGEST_THEME, Scorecard
from matches.results.state import held
from matches.results.storing import card_of, proposed_card
from rules.errors import Refusal

BY_SEAT, CSRF = "[seat 0, seat 1]", "csrfmiddlewaretoken"


def _seat(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=1, required=False, allow_null=True, help_text=help_text)


class StrictSerializer(serializers.Serializer):
    """A misnamed field would otherwise be dropped, and the wrong result saved."""

    def to_internal_value(self, data: Any) -> Any:
        known = f"There is no such field. The fields are {', '.join(self.fields)}."
        if isinstance(data, dict) and (unknown := [name for name in data if name not in (*self.fields, CSRF)]):
            raise serializers.ValidationError({name[:60]: [known] for name in unknown[:10]})
        return super().to_internal_value(data)


class GameScoreSerializer(StrictSerializer):
    points = pair(BY_SEAT, required=True)
    winner = _seat("Needed only after level points.")
    home = _seat("The seat that was at home.")
    theme = serializers.CharField(max_length=LONGEST_THEME, required=False, allow_blank=True)


class ScorecardSerializer(StrictSerializer):
    played_on = serializers.DateField(required=False)
    score = pair(f"Games won, or the points of a single Game: {BY_SEAT}", required=True)
    format = serializers.CharField(max_length=20, required=False, allow_blank=True)
    decks = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_DECK_NAME, allow_blank=True),
        min_length=2,
        max_length=2,
        required=False,
    )
    games = serializers.ListField(child=GameScoreSerializer(), max_length=15, required=False)
    note = serializers.CharField(max_length=LONGEST_NOTE, required=False, allow_blank=True)


class SeenSerializer(serializers.Serializer):
    seen = serializers.IntegerField(required=False, help_text="Refuses if the result's `revision` is later than this.")


class TwinAnswerSerializer(serializers.Serializer):
    same_as = serializers.IntegerField(required=False, help_text="After a 409: it is the same Series as this `twin`.")
    another = serializers.BooleanField(default=False, help_text="After a 409: it is another Series.")


class CorrectionSerializer(ScorecardSerializer, SeenSerializer, TwinAnswerSerializer):
    score = pair(BY_SEAT, required=False)
    opponent = serializers.CharField(
        max_length=160, required=False, help_text="Another opponent deletes this result, and logs a new one."
    )


class DisputeSerializer(SeenSerializer):
    reason = serializers.CharField(required=False, allow_blank=True)


class AnswerAllSerializer(SeenSerializer):
    logged_by = serializers.SlugRelatedField(slug_field="slug", queryset=GM.objects.all())
    agree = serializers.BooleanField(default=True)
    consent = serializers.ChoiceField(list(map(str, changes.UNANSWERED)), required=False, help_text="By default, both.")


class AnsweredSerializer(serializers.Serializer):
    answered = serializers.IntegerField()


class NewResultSerializer(ScorecardSerializer, TwinAnswerSerializer):
    gm = serializers.CharField(max_length=160, required=False, help_text="Seat 0; by default, you.")
    opponent = serializers.CharField(max_length=160, help_text="Seat 1. An unknown name becomes your guest.")
    guest = serializers.BooleanField(default=False, help_text="The opponent is a guest, even if a member has the name.")
    game = serializers.SlugField(required=False)
    league = serializers.IntegerField(required=False)
    fixture = serializers.IntegerField(required=False)


class PartySerializer(serializers.ModelSerializer):
    gm = serializers.CharField(source="gm.slug")

    class Meta:
        model = Party
        fields = ["gm", "consent", "asked"]


class ChangeSerializer(serializers.ModelSerializer):
    by = serializers.CharField(source="by.slug")

    class Meta:
        model = Change
        fields = ["by", "action", "detail", "created"]


class ResultSerializer(serializers.ModelSerializer):
    status = serializers.ChoiceField(["confirmed", "unconfirmed", "disputed", "deleted"])
    logged_by = serializers.CharField(source="logged_by.slug")
    parties = PartySerializer(many=True)
    card = serializers.SerializerMethodField()
    proposed_card = serializers.SerializerMethodField()
    trail = ChangeSerializer(many=True)

    class Meta:
        model = LoggedResult
        fields = [
            "id", "series", "game", "status", "logged_by", "parties", "card", "proposal", "proposed_card", "revision",
            "trail",
        ]  # fmt: skip

    def get_card(self, result: LoggedResult) -> dict[str, Any] | None:
        return msgspec.to_builtins(card_of(result)) if result.series else None

    def get_proposed_card(self, result: LoggedResult) -> dict[str, Any] | None:
        return msgspec.to_builtins(proposed_card(result))


class TwinSerializer(serializers.Serializer):
    detail = serializers.CharField()
    twin = serializers.IntegerField()


class AsksAboutTwins(viewsets.GenericViewSet):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, services.AlreadyLogged):
            return Response({"detail": str(exc), "twin": exc.twin.pk}, status=409)
        return super().handle_exception(exc)


def _twin_answer(given: dict[str, Any]) -> dict[str, Any]:
    return {"same_as": given.get("same_as"), "another": given["another"]}


def _card(given: dict[str, Any], base: Scorecard) -> Scorecard:
    fields = msgspec.to_builtins({name: given[name] for name in Scorecard.__dataclass_fields__ if name in given})
    return msgspec.convert(msgspec.to_builtins(base) | fields, Scorecard)


def _fixture(pk: int | None, gm: GM) -> Fixture | None:
    fixture = None if pk is None else visible_fixtures(gm).filter(pk=pk).first()
    if pk is not None and fixture is None:
        raise Refusal(f"There is no fixture with the id {pk}.")
    return fixture


class ResultViewSet(AsksAboutTwins, viewsets.ReadOnlyModelViewSet):
    """The logged results that involve you, your guests or a league that you organise."""

    queryset = LoggedResult.objects.none()
    serializer_class = ResultSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[LoggedResult]:
        gm, waiting = required_gm(self.request), self.request.query_params.get("waiting") in ("true", "1")
        results = LoggedResult.objects.waiting_for(gm) if waiting else LoggedResult.objects.involving(gm)
        return results.in_full().prefetch_related("trail__by")

    @extend_schema(parameters=[OpenApiParameter("waiting", bool, description="Only those that wait for your answer.")])
    def list(self, request: Request, *args: object, **kwargs: object) -> Response:
        return super().list(request)

    @extend_schema(request=NewResultSerializer, responses={201: ResultSerializer, 409: TwinSerializer})
    def create(self, request: Request) -> Response:
        """Logs a Series that was played at a table."""
        by, given = required_gm(request), validated(NewResultSerializer, request)
        fixture = _fixture(given.get("fixture"), by)
        league = fixture.season.league if fixture else league_by_id(given.get("league"), by)
        game = given.pop("game", "") or (league.game if league else DEFAULT_GAME)
        card = _card(given, Scorecard(game, timezone.localdate(), (0, 0)))
        with transaction.atomic():
            gm = opponent_named(by=by, name=given["gm"], league=league) if "gm" in given else by
            opponent = opponent_named(by=by, name=given["opponent"], guest=given["guest"], league=league)
            result = services.log_result(
                by=by, gms=(gm, opponent), card=card, league=league, fixture=fixture, **_twin_answer(given)
            )
        return Response(ResultSerializer(result).data, status=201)

    @extend_schema(request=CorrectionSerializer, responses={200: ResultSerializer, 409: TwinSerializer})
    def partial_update(self, request: Request, pk: str) -> Response:
        """Corrects a result or, where that needs the other GM's agreement, proposes to."""
        by, result, given = required_gm(request), self.get_object(), validated(CorrectionSerializer, request)
        with transaction.atomic():
            result = held(result, given.get("seen"))
            old = card_of(result)
            # A single Game's points are its score.
            card = _card(given, replace(old, games=()) if "score" in given and old.written_score != old.score else old)
            opponent = opponent_named(by=by, name=given["opponent"]) if "opponent" in given else None
            if opponent and opponent not in result.gms:
                corrected = services.move_result(
                    by=by, result=result, opponent=opponent, card=card, **_twin_answer(given)
                )
            else:
                corrected = changes.correct(by=by, result=result, card=card)
        return Response(ResultSerializer(corrected).data)

    @extend_schema(responses=ResultSerializer)
    def destroy(self, request: Request, pk: str) -> Response:
        """Deletes a result or, where that needs the other GM's agreement, proposes to."""
        return self._do("delete", SeenSerializer)

    @extend_schema(request=SeenSerializer)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Agrees to a result, or to its proposal."""
        return self._do("confirm", SeenSerializer)

    @extend_schema(request=DisputeSerializer)
    @action(detail=True, methods=["post"])
    def dispute(self, request: Request, pk: str) -> Response:
        """Stops a result from counting."""
        return self._do("dispute", DisputeSerializer)

    @extend_schema(request=DisputeSerializer)
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, pk: str) -> Response:
        """Turns down its proposal."""
        return self._do("decline", DisputeSerializer)

    @extend_schema(request=SeenSerializer)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        """Takes back your proposal."""
        return self._do("withdraw", SeenSerializer)

    @extend_schema(request=AnswerAllSerializer, responses=AnsweredSerializer)
    @action(detail=False, methods=["post"], url_path="answer-all")
    def answer_all(self, request: Request) -> Response:
        """Confirms or disputes every result of one logger that you have not answered."""
        given = validated(AnswerAllSerializer, request)
        return Response({"answered": changes.answer_all(by=required_gm(request), **given)})

    def _do(self, deed: str, body: type[SeenSerializer]) -> Response:
        result, given = self.get_object(), validated(body, self.request)
        return Response(
            ResultSerializer(changes.DEEDS[deed](by=required_gm(self.request), result=result, **given)).data
        )
