from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import current_gm, required_gm
from cards.models import GMAbility, Ruleset, RulesetEvent, RulesetWinCondition, Tier
from cards.models.rulesets import STAT_CHOICES
from cards.rulesets import house
from cards.rulesets.store import ability_of, find_ruleset
from rules.legends.formats import Format

EXAMPLE = {
    "name": "Two superstars",
    "tiers": [{"name": "A", "floor": 25, "limit": 2}, {"name": "B", "floor": 0, "limit": None}],
    "events": {"injury": 0, "timeout": 4},
    "abilities": [],
}


class TierSerializer(serializers.ModelSerializer):
    class Meta:
        model = Tier
        fields = ["name", "floor", "limit"]


class AbilitySerializer(serializers.ModelSerializer):
    text = serializers.SerializerMethodField()

    class Meta:
        model = GMAbility
        fields = ["key", "name", "theme", "text"]

    def get_text(self, row: GMAbility) -> str:
        return ability_of(row).text


class WinConditionSerializer(serializers.ModelSerializer):
    key = serializers.CharField(source="card.key")
    name = serializers.CharField(source="card.name")
    stats = serializers.ListField(source="card.stats", child=serializers.CharField(), help_text="From PG to C.")

    class Meta:
        model = RulesetWinCondition
        fields = ["key", "name", "stats", "copies"]


class EventCardSerializer(serializers.ModelSerializer):
    key = serializers.CharField(source="card.key")
    pile = serializers.CharField(source="card.pile")
    name = serializers.CharField(source="card.name")
    text = serializers.CharField(source="card.text")

    class Meta:
        model = RulesetEvent
        fields = ["key", "pile", "name", "text", "copies"]


class RulesetSerializer(serializers.ModelSerializer):
    owner = serializers.CharField(source="owner.slug", allow_null=True)
    tiers = TierSerializer(many=True)
    abilities = AbilitySerializer(many=True)
    win_conditions = WinConditionSerializer(many=True)
    events = EventCardSerializer(many=True)

    class Meta:
        model = Ruleset
        fields = [
            "id",
            "game",
            "name",
            "standard",
            "owner",
            "key",
            "version",
            "tiers",
            "abilities",
            "win_conditions",
            "events",
        ]


class TierChangeSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=10)
    floor = serializers.DecimalField(3, 1, min_value=0)
    limit = serializers.IntegerField(min_value=0, max_value=Format.TIER.size, allow_null=True, default=None)


class WinConditionChangeSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=40)
    stats = serializers.ListField(child=serializers.ChoiceField(STAT_CHOICES), min_length=5, max_length=5)
    copies = serializers.IntegerField(min_value=0, max_value=house.MOST_COPIES)


class RulesetChangeSerializer(serializers.Serializer):
    """A list replaces the one that the ruleset had. `events` changes the counts of the keys that it names."""

    name = serializers.CharField(max_length=60, required=False)
    tiers = TierChangeSerializer(many=True, required=False)
    win_conditions = WinConditionChangeSerializer(many=True, required=False)
    events = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=house.MOST_COPIES), required=False
    )
    abilities = serializers.ListField(child=serializers.CharField(max_length=50), required=False)


class RulesetUpdateSerializer(RulesetChangeSerializer):
    version = serializers.IntegerField(
        min_value=0, required=False, help_text="The version that you last read. If it is stale, the answer is 409."
    )


class NewRulesetSerializer(RulesetChangeSerializer):
    copy_of = serializers.IntegerField(default=None, help_text="The standard ruleset, unless you name another.")
    key = serializers.CharField(default="", help_text="To copy another GM's.")


@extend_schema_view(retrieve=extend_schema(parameters=[OpenApiParameter("key", description="For another GM's.")]))
class RulesetViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Ruleset.objects.none()
    serializer_class = RulesetSerializer
    filterset_fields = ["standard"]

    def get_queryset(self) -> QuerySet[Ruleset]:
        rulesets = Ruleset.objects.usable_by(current_gm(self.request), self.request.query_params.get("key", ""))
        parts = ("tiers", "abilities", "win_conditions__card", "events__card")
        return rulesets.select_related("owner").prefetch_related(*parts)

    @extend_schema(
        request=NewRulesetSerializer,
        responses={201: RulesetSerializer},
        examples=[OpenApiExample("House rules", EXAMPLE, request_only=True)],
    )
    def create(self, request: Request) -> Response:
        """Copies a ruleset, with any changes."""
        gm, given = required_gm(request), validated(NewRulesetSerializer, request)
        with transaction.atomic():
            ruleset = house.copy_ruleset(gm=gm, source=find_ruleset(given.pop("copy_of"), gm, given.pop("key")))
            return Response(self._changed(ruleset, given), status=201)

    @extend_schema(
        request=RulesetUpdateSerializer,
        responses=RulesetSerializer,
        examples=[OpenApiExample("No injuries", {"events": {"injury": 0}}, request_only=True)],
    )
    def partial_update(self, request: Request, pk: str) -> Response:
        ruleset = self._own()
        try:
            return Response(self._changed(ruleset, validated(RulesetUpdateSerializer, request)))
        except house.StaleRuleset as stale:
            return Response({"detail": str(stale), "version": ruleset.version}, status=409)

    def destroy(self, request: Request, pk: str) -> Response:
        """Decks that use it go on under it."""
        house.delete_ruleset(ruleset=self._own(), gm=required_gm(request))
        return Response(status=204)

    def _own(self) -> Ruleset:
        ruleset = self.get_object()
        if not ruleset.editable_by(current_gm(self.request)):
            raise PermissionDenied("Only its owner changes a ruleset. Make a copy of your own.")
        # Without the prefetched rows, which a change would leave stale.
        return Ruleset.objects.get(pk=ruleset.pk)

    def _changed(self, ruleset: Ruleset, given: dict[str, Any]) -> Any:
        for part, row in (("tiers", house.TierRow), ("win_conditions", house.ConditionRow)):
            if part in given:
                given[part] = [row(**fields) for fields in given[part]]
        house.update_ruleset(ruleset=ruleset, gm=required_gm(self.request), **given)
        return RulesetSerializer(self.get_queryset().get(pk=ruleset.pk)).data
