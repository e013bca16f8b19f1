from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import current_gm
from cards.models import Card, CardFace
from cards.models.base import CAREER, LINE_FIELDS
from cards.rulesets.store import standard_tiers
from cards.search import BadQuery, search_from
from cards.search.syntax import LONGEST_QUERY
from cards.standing import ranks_in_set, tier_name, tier_reason
from rules.legends.ruleset import Tier

QUERY = OpenApiParameter(
    "q",
    description=f"A search, as in any box on the site, of up to {LONGEST_QUERY} characters. See /cards/syntax/.",
    examples=[
        OpenApiExample("A name", "jokic"),
        OpenApiExample("Figures and a team", "ppg>=20 apg>5 team:LAL sort:apg"),
        OpenApiExample("Either tier", 'set:"2003-04 Starter" (tier:A or tier:B) -is:rookie'),
    ],
)
SEARCH = [
    QUERY,
    OpenApiParameter("set", int, description="A set's id."),
    OpenApiParameter("player", int, description="A player's id."),
    OpenApiParameter("owned", bool, description="True for the cards in your collection alone."),
    *(OpenApiParameter(key, description=f"The same as `{key}:` in `q`.") for key in ("team", "tier", "sort")),
]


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
    tier = serializers.SerializerMethodField(
        help_text="Under the deck's ruleset, or else the standard one. Null if Tier Mode bars the card."
    )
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
        return self.context.get("tiers") or standard_tiers()

    def get_playable(self, card: Card) -> bool:
        return not card.face.unplayable

    def get_tier(self, card: Card) -> str | None:
        return tier_name(card.face, self._tiers) or None


class FoundCardSerializer(CardSerializer):
    owned = serializers.BooleanField(help_text="Whether it is in your collection.")

    class Meta(CardSerializer.Meta):
        fields = [*CardSerializer.Meta.fields, "owned"]


class RankSerializer(serializers.Serializer):
    stat = serializers.CharField()
    value = serializers.FloatField()
    percentile = serializers.IntegerField(help_text="The share of the set's playable cards that it beats.")
    place = serializers.IntegerField()
    of = serializers.IntegerField()


class CardDetailSerializer(FoundCardSerializer):
    tier_reason = serializers.SerializerMethodField()
    ranks = serializers.SerializerMethodField()

    class Meta(FoundCardSerializer.Meta):
        fields = [*FoundCardSerializer.Meta.fields, "tier_reason", "ranks"]

    def get_tier_reason(self, card: Card) -> str:
        return tier_reason(card, self._tiers)

    @extend_schema_field(RankSerializer(many=True))
    def get_ranks(self, card: Card) -> Any:
        return RankSerializer(ranks_in_set(card), many=True).data


class Searching(viewsets.GenericViewSet):
    # The routes that mix this in have descriptions of their own, which a docstring here would replace.

    def handle_exception(self, error: Exception) -> Response:
        if isinstance(error, BadQuery):
            return Response({"detail": str(error), "start": error.start, "end": error.end}, status=400)
        return super().handle_exception(error)

    def page_of_cards(self, **options: Any) -> Response:
        search = search_from(self.request.query_params, current_gm(self.request), **options)
        page = self.paginate_queryset(search)  # type: ignore[arg-type]
        return self.get_paginated_response(FoundCardSerializer(page, many=True, context={"tiers": search.tiers}).data)


class CardViewSet(Searching, viewsets.ReadOnlyModelViewSet):
    queryset = Card.objects.none()
    serializer_class = CardDetailSerializer

    def get_queryset(self) -> QuerySet[Card]:
        gm = current_gm(self.request)
        return Card.objects.visible_to(gm).with_faces().with_ownership(gm)

    @extend_schema(parameters=SEARCH, responses=FoundCardSerializer(many=True))
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Searches. A bad query is a 400 whose `start` and `end` mark the mistake, counting characters from 0."""
        return self.page_of_cards()
