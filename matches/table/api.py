"""A real table's own routes. It is played through those of its Series, whose id it shares."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from accounts.guests import LONGEST_NAME
from cards.rulesets.store import find_ruleset
from decks.lists import LONGEST_LIST
from matches.api import deck_by_id
from matches.board.api import ActsOnBoards, BoardSerializer, board_for
from matches.games import DEFAULT_GAME, hosted
from matches.models import Series
from matches.results.api import AsksAboutTwins, TwinAnswerSerializer, TwinSerializer
from matches.table import services


class NewTableSerializer(serializers.Serializer):
    game = serializers.CharField(max_length=50, default=DEFAULT_GAME)
    opponent = serializers.CharField(max_length=LONGEST_NAME, help_text="The other GM's name.")
    registered = serializers.BooleanField(default=False, help_text="They have an account. If not, they are your guest.")
    deck = serializers.IntegerField(required=False, help_text="Yours. With no decks, only the score is kept.")
    borrowed = serializers.IntegerField(required=False, help_text="Theirs: a deck of yours, or a starter deck.")
    pasted = serializers.CharField(max_length=LONGEST_LIST, required=False, help_text="Or theirs, as a deck list.")
    format = serializers.CharField(max_length=20, required=False, help_text="Where there are no decks.")
    ruleset = serializers.IntegerField(required=False)
    abilities = serializers.BooleanField(default=True)


class UndoSerializer(serializers.Serializer):
    version = serializers.IntegerField(help_text="The board's, so that a repeated request takes back only one.")


@extend_schema(request=None, responses=BoardSerializer)
class TableViewSet(AsksAboutTwins, ActsOnBoards):
    queryset = Series.objects.none()
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[Series]:
        return Series.objects.visible_to(required_gm(self.request)).filter(kind=Series.Kind.LOGGED).exclude(pace="")

    @extend_schema(request=NewTableSerializer, responses={201: BoardSerializer})
    def create(self, request: Request) -> Response:
        """Sits down at a real table, whose host enters both GMs' decisions."""
        gm, given = required_gm(request), validated(NewTableSerializer, request)
        given |= {name: deck_by_id(given[name], gm) for name in ("deck", "borrowed") if name in given}
        if "ruleset" in given:
            given["ruleset"] = find_ruleset(given["ruleset"], gm)
        series = services.sit_down(host=gm, game=hosted(given.pop("game")), **given)
        return Response(board_for(gm, series.pk), status=201)

    @extend_schema(request=UndoSerializer)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Takes back the last decision."""
        return self._act(request, pk, services.undo, **validated(UndoSerializer, request))

    @extend_schema(request=TwinAnswerSerializer, responses={200: BoardSerializer, 409: TwinSerializer})
    @action(detail=True, methods=["post"])
    def record(self, request: Request, pk: str) -> Response:
        """Puts a Series that has been played out into the history, unless it is the `same_as` one there."""
        return self._act(request, pk, services.record_result, **validated(TwinAnswerSerializer, request))

    @action(detail=True, methods=["post"])
    def abandon(self, request: Request, pk: str) -> Response:
        """Stops the Series, which counts for nobody."""
        return self._act(request, pk, services.abandon)
