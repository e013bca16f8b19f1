from django.shortcuts import get_list_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import current_gm
from cards.models import TeamName
from cards.rosters import seasons_of


class TeamSerializer(serializers.ModelSerializer):
    key = serializers.CharField(source="team_id")
    abbreviation = serializers.CharField()

    class Meta:
        model = TeamName
        fields = ["key", "name", "abbreviation", "first_year", "last_year"]


class TeamSeasonSerializer(serializers.Serializer):
    season = serializers.CharField()
    cards = serializers.IntegerField()
    players = serializers.IntegerField(help_text="Those with a playable card.")
    fields_a_team = serializers.BooleanField()


class FranchiseSerializer(serializers.Serializer):
    names = TeamSerializer(many=True)
    seasons = TeamSeasonSerializer(many=True)


class TeamViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    """Every name that each team has gone by. A year is the one in which a season starts."""

    queryset = TeamName.objects.all()
    serializer_class = TeamSerializer
    lookup_field = "team"
    lookup_url_kwarg = "key"
    lookup_value_regex = "[A-Za-z0-9]+"

    @extend_schema(responses=FranchiseSerializer)
    def retrieve(self, request: Request, key: str) -> Response:
        """A franchise's names, and the seasons in which it has cards."""
        names = get_list_or_404(TeamName.objects.order_by("first_year"), team=key.upper())
        franchise = {"names": names, "seasons": seasons_of(key.upper(), current_gm(request))}
        return Response(FranchiseSerializer(franchise).data)
