from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import current_gm, required_gm
from cards.catalogue import update_set
from cards.models import Card, CardFace, CardSet, Player, SeasonLine, TeamName
from cards.models.base import CAREER, LINE_FIELDS, TOTALS
from cards.rulesets.store import standard_ruleset, tiers_of
from cards.search import CardFilter
from cards.templatetags.card_tags import tier
from rules.legends.ruleset import Tier


class BackSerializer(serializers.ModelSerializer):
    season = serializers.CharField(source="back_season")

    class Meta:
        model = CardFace
        fields = ["season", *LINE_FIELDS, *CAREER.values()]


class CardSerializer(serializers.ModelSerializer):
    set_name = serializers.CharField(source="set.name")
    team = serializers.CharField(source="face.team.name", allow_null=True)
    rookie = serializers.BooleanField(source="face.rookie")
    back = BackSerializer(source="face")
    playable = serializers.SerializerMethodField()
    why_unplayable = serializers.CharField(source="face.unplayable")
    tier = serializers.SerializerMethodField(help_text="Under the standard ruleset; null if Tier Mode bars the card.")
    tier_ppg = serializers.FloatField(source="face.tier_ppg", allow_null=True)
    why_no_tier = serializers.CharField(source="face.tier_bar")
    provisional = serializers.BooleanField(source="face.provisional")

    class Meta:
        model = Card
        fields = [
            "id", "name", "number", "set", "set_name", "player", "team", "rookie", "back", "playable", "why_unplayable",
            "tier", "tier_ppg", "why_no_tier", "provisional",
        ]  # fmt: skip

    @cached_property
    def _tiers(self) -> tuple[Tier, ...]:
        return tiers_of(standard_ruleset())

    def get_playable(self, card: Card) -> bool:
        return not card.face.unplayable

    def get_tier(self, card: Card) -> str | None:
        return tier(card.face, self._tiers) or None


class SetSerializer(serializers.ModelSerializer):
    season = serializers.CharField(read_only=True)
    owner = serializers.CharField(source="owner.slug", allow_null=True, read_only=True)
    size = serializers.IntegerField(read_only=True)
    playable = serializers.IntegerField(read_only=True)

    class Meta:
        model = CardSet
        fields = ["id", "name", "season", "league", "owner", "complete", "season_set", "published", "size", "playable"]
        read_only_fields = ["name", "league", "season_set"]


class SeasonLineSerializer(serializers.ModelSerializer):
    season = serializers.CharField()
    exact = serializers.BooleanField()
    teams = serializers.ListField(source="teams.split", child=serializers.CharField())

    class Meta:
        model = SeasonLine
        fields = ["season", "league", "teams", "exact", *LINE_FIELDS, *TOTALS.values()]


class PlayerSerializer(serializers.ModelSerializer):
    class Meta:
        model = Player
        fields = ["id", "name"]


class CareerSerializer(PlayerSerializer):
    lines = SeasonLineSerializer(many=True)

    class Meta(PlayerSerializer.Meta):
        fields = [*PlayerSerializer.Meta.fields, "lines"]


class TeamSerializer(serializers.ModelSerializer):
    key = serializers.CharField(source="team_id")
    abbreviation = serializers.CharField()

    class Meta:
        model = TeamName
        fields = ["key", "name", "abbreviation", "first_year", "last_year"]


class CardViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Card.objects.none()
    serializer_class = CardSerializer
    filterset_class = CardFilter

    def get_queryset(self) -> QuerySet[Card]:
        return Card.objects.visible_to(current_gm(self.request)).with_faces()


class SetViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = CardSet.objects.none()
    serializer_class = SetSerializer
    filterset_fields = ["name"]

    def get_queryset(self) -> QuerySet[CardSet]:
        return CardSet.objects.visible_to(current_gm(self.request)).with_sizes()

    def partial_update(self, request: Request, pk: str) -> Response:
        """Publishes a set of your own, or says whether it is complete."""
        card_set, gm = self.get_object(), required_gm(request)
        if not card_set.editable_by(gm):
            raise PermissionDenied("Only its owner changes a set.")
        update_set(card_set=card_set, gm=gm, **validated(SetSerializer, request, partial=True))
        return self.retrieve(request)


class PlayerViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Player.objects.none()
    serializer_class = PlayerSerializer
    filterset_fields = ["name"]

    def get_queryset(self) -> QuerySet[Player]:
        return Player.objects.serving(current_gm(self.request))

    @extend_schema(responses=CareerSerializer)
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        player = self.get_object()
        lines = SeasonLine.objects.serving(current_gm(request)).filter(player=player)
        return Response(CareerSerializer({"id": player.pk, "name": player.name, "lines": lines}).data)


class TeamViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    """Every name that each team has gone by. A year is the one in which a season starts."""

    queryset = TeamName.objects.all()
    serializer_class = TeamSerializer
