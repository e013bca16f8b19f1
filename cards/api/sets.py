import django_filters as filters
from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import current_gm, required_gm
from cards.catalogue import update_set
from cards.models import CardSet
from cards.own_sets import delete_set, rename_set
from cards.rulesets.store import find_ruleset, rules_of
from cards.search.filters import id_in
from cards.search.titles import titled
from cards.supply import supply_of


class SetSerializer(serializers.ModelSerializer):
    season = serializers.CharField(read_only=True)
    owner = serializers.CharField(source="owner.slug", allow_null=True, read_only=True)
    size = serializers.IntegerField(read_only=True)
    playable = serializers.IntegerField(read_only=True)

    class Meta:
        model = CardSet
        fields = ["id", "name", "season", "league", "owner", "complete", "season_set", "published", "size", "playable"]
        read_only_fields = ["league", "season_set"]


class TierSupplySerializer(serializers.Serializer):
    name = serializers.CharField()
    players = serializers.IntegerField(allow_null=True, help_text="Null where the supply is not known.")
    base = serializers.IntegerField(allow_null=True)
    limit = serializers.IntegerField(allow_null=True, help_text="With backfill. Null is no limit.")


class SupplySerializer(serializers.Serializer):
    basis = serializers.CharField()
    tiers = TierSupplySerializer(many=True)


class SetFilter(filters.FilterSet):
    q = filters.CharFilter(method=lambda sets, _name, text: titled(sets, text), label="Words of its name")

    class Meta:
        model = CardSet
        fields = ["name", "year", "complete"]


class SetViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = CardSet.objects.none()
    serializer_class = SetSerializer
    filterset_class = SetFilter

    def get_queryset(self) -> QuerySet[CardSet]:
        return CardSet.objects.visible_to(current_gm(self.request)).with_sizes()

    def partial_update(self, request: Request, pk: str) -> Response:
        """Renames or publishes a set of your own, or says whether it is complete."""
        card_set, gm, given = self._own(), required_gm(request), validated(SetSerializer, request, partial=True)
        with transaction.atomic():
            if "name" in given:
                rename_set(card_set=card_set, gm=gm, name=given.pop("name"))
            update_set(card_set=card_set, gm=gm, **given)
        return self.retrieve(request)

    def destroy(self, request: Request, pk: str) -> Response:
        """Refused while a deck uses it."""
        delete_set(card_set=self._own(), gm=required_gm(request))
        return Response(status=204)

    def _own(self) -> CardSet:
        card_set = self.get_object()
        if not card_set.editable_by(current_gm(self.request)):
            raise PermissionDenied("Only its owner changes a set.")
        return card_set

    @extend_schema(parameters=[OpenApiParameter("ruleset", int)], responses=SupplySerializer)
    @action(detail=True)
    def supply(self, request: Request, pk: str) -> Response:
        """How many players the set has in each tier, and the limits that follow."""
        asked = request.query_params.get("ruleset")
        rules = rules_of(find_ruleset(id_in(asked) if asked else None, current_gm(request)))
        supply = supply_of(self.get_object(), rules)
        tiers = [
            {"name": use.name, "players": players, "base": use.base, "limit": use.limit}
            for use, players in supply.limits(rules)
        ]
        return Response({"basis": supply.basis, "tiers": tiers})
