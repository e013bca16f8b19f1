from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import current_gm
from cards.api.cards import QUERY, Searching
from cards.charts import lines_of
from cards.models import Player, SeasonLine
from cards.models.base import LINE_FIELDS, TOTALS
from cards.search import Search
from cards.views.players import visible_players


class SeasonLineSerializer(serializers.ModelSerializer):
    season = serializers.CharField()
    exact = serializers.BooleanField()
    teams = serializers.SerializerMethodField()

    class Meta:
        model = SeasonLine
        fields = ["season", "league", "teams", "exact", *LINE_FIELDS, *TOTALS.values()]

    def get_teams(self, line: SeasonLine) -> list[str]:
        return line.teams.split()


class PlayerSerializer(serializers.ModelSerializer):
    class Meta:
        model = Player
        fields = ["id", "name"]


class CareerSerializer(PlayerSerializer):
    lines = SeasonLineSerializer(many=True)

    class Meta(PlayerSerializer.Meta):
        fields = [*PlayerSerializer.Meta.fields, "lines"]


@extend_schema_view(list=extend_schema(parameters=[QUERY], description="With `q`, those who have a matching card."))
class PlayerViewSet(Searching, viewsets.ReadOnlyModelViewSet):
    queryset = Player.objects.none()
    serializer_class = PlayerSerializer
    filterset_fields = ["name"]

    def get_queryset(self) -> QuerySet[Player]:
        gm, text = current_gm(self.request), self.request.query_params.get("q")
        players = visible_players(gm)
        return players.filter(pk__in=Search(text, gm).faces.values("card__player")) if text else players

    @extend_schema(responses=CareerSerializer)
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        player = self.get_object()
        lines = lines_of(player.pk, current_gm(request))
        return Response(CareerSerializer({"id": player.pk, "name": player.name, "lines": lines}).data)
