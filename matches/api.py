from typing import Any

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import current_gm, required_gm
from accounts.models import GM
from decks.models import Deck
from matches import archive
from matches.board.api import BoardRoutes
from matches.challenges.serializers import ChallengeSerializer
from matches.challenges.services import rematch
from matches.history.filters import SeriesFilter
from matches.models import Seat, Series
from matches.replays.export import export
from matches.simulation import start_exhibition
from rules.errors import Refusal


def deck_by_id(pk: int, gm: GM) -> Deck:
    deck = Deck.objects.visible_to(gm).filter(pk=pk).first()
    if deck is None:
        raise Refusal(f"There is no deck with the id {pk}.")
    return deck


class SeatSerializer(serializers.ModelSerializer):
    gm = serializers.CharField(source="gm.slug")

    class Meta:
        model = Seat
        fields = ["gm", "bot", "handed_over", "deck", "deck_name", "wins"]


class SeriesSummarySerializer(serializers.ModelSerializer):
    seats = SeatSerializer(many=True)

    class Meta:
        model = Series
        fields = [
            "id",
            "game",
            "format",
            "kind",
            "pace",
            "turn_seconds",
            "suggestions",
            "status",
            "ending",
            "why_stopped",
            "why_unrated",
            "winner",
            "seats",
            "played_on",
        ]


class SeriesSerializer(SeriesSummarySerializer):
    result = serializers.SerializerMethodField(help_text="As `play --json` prints it. Null until the Series ends.")

    class Meta(SeriesSummarySerializer.Meta):
        fields = [*SeriesSummarySerializer.Meta.fields, "result"]

    def get_result(self, series: Series) -> dict[str, Any] | None:
        return archive.result_json(series) if series.has_replay else None


class ExhibitionSerializer(serializers.Serializer):
    decks = serializers.ListField(child=serializers.IntegerField(), min_length=2, max_length=2, required=False)
    bots = serializers.ListField(child=serializers.CharField(max_length=20), min_length=2, max_length=2, required=False)
    abilities = serializers.BooleanField(default=True)
    game = serializers.CharField(max_length=50, required=False, help_text="For a game without decks.")
    options = serializers.DictField(child=serializers.CharField(), required=False, help_text="As `games/` lists them.")


class PlayByPlaySerializer(serializers.Serializer):
    setup = serializers.ListField(child=serializers.CharField())
    games = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))


class SeriesViewSet(BoardRoutes, viewsets.ReadOnlyModelViewSet):
    queryset = Series.objects.none()
    filterset_class = SeriesFilter

    def get_serializer_class(self) -> type[SeriesSummarySerializer]:
        return SeriesSummarySerializer if self.action in ("list", "waiting") else SeriesSerializer

    def get_queryset(self) -> QuerySet[Series]:
        return Series.objects.visible_to(current_gm(self.request)).with_seats()

    @extend_schema(request=ExhibitionSerializer, responses={202: SeriesSerializer})
    def create(self, request: Request) -> Response:
        """Starts an exhibition. Poll it until its status is no longer `running`."""
        gm, given = required_gm(request), validated(ExhibitionSerializer, request)
        given["decks"] = [deck_by_id(pk, gm) for pk in given.get("decks", ())]
        return Response(SeriesSerializer(start_exhibition(gm=gm, **given)).data, status=202)

    @extend_schema(responses=PlayByPlaySerializer)
    @action(detail=True, url_path="play-by-play")
    def play_by_play(self, request: Request, pk: str) -> Response:
        series = self.get_object()
        archive.require_replay(series)
        setup, *games = archive.play_by_play(series)
        return Response({"setup": setup, "games": games})

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """The whole of a finished Series: its seed, setup, decisions and events."""
        return Response(export(self.get_object(), current_gm(request)))

    @extend_schema(request=None, responses=ChallengeSerializer)
    @action(detail=True, methods=["post"])
    def rematch(self, request: Request, pk: str) -> Response:
        """Offers the same decks on the same terms, or accepts your opponent's offer of that."""
        return Response(ChallengeSerializer(rematch(series=self.get_object(), gm=required_gm(request))).data)

    @extend_schema(responses=SeriesSummarySerializer(many=True))
    @action(detail=False, permission_classes=[IsAuthenticated])
    def waiting(self, request: Request) -> Response:
        """The Series in which it is your turn."""
        page = self.paginate_queryset(Series.objects.waiting_for(required_gm(request)).with_seats())
        return self.get_paginated_response(SeriesSummarySerializer(page, many=True).data)
