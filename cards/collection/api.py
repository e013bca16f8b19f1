from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from cards.api.cards import SEARCH, FoundCardSerializer, Searching
from cards.api.sets import SetSerializer
from cards.collection.owning import collected_sets, mark
from cards.collection.ranges import LONGEST_RANGES, cards_numbered
from cards.lookups import cards_by_id, set_by_id
from cards.models import Card
from cards.search.terms import owned_by
from rules.errors import Refusal


class MarkingSerializer(serializers.Serializer):
    """Either the ids of `cards`, or a `set` and `numbers` in it."""

    cards = serializers.ListField(child=serializers.IntegerField(), max_length=1000, required=False)
    set = serializers.IntegerField(required=False)
    numbers = serializers.CharField(max_length=LONGEST_RANGES, required=False)
    owned = serializers.BooleanField(default=True, help_text="False takes them out.")


class MarkedSerializer(serializers.Serializer):
    changed = serializers.IntegerField()
    unknown = serializers.ListField(child=serializers.CharField(), help_text="Numbers that the set does not have.")


class CollectedSetSerializer(SetSerializer):
    owned = serializers.IntegerField(read_only=True)

    class Meta(SetSerializer.Meta):
        fields = [*SetSerializer.Meta.fields, "owned"]


class CollectionViewSet(Searching):
    queryset = Card.objects.none()
    serializer_class = FoundCardSerializer
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=SEARCH)
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Searches the cards that you own."""
        return self.page_of_cards(within=owned_by(required_gm(request)))

    @extend_schema(
        request=MarkingSerializer,
        responses={200: MarkedSerializer},
        examples=[
            OpenApiExample("By number", {"set": 2, "numbers": "1-20, 23"}, request_only=True),
            OpenApiExample("Traded away", {"cards": [41], "owned": False}, request_only=True),
        ],
    )
    def create(self, request: Request) -> Response:
        """Marks cards as owned, or not."""
        gm, given = required_gm(request), validated(MarkingSerializer, request)
        unknown: Any = []
        if "set" in given and "numbers" in given:
            found = cards_numbered(set_by_id(given["set"], gm), given["numbers"])
            cards, unknown = found.cards, found.unknown
        elif "cards" in given:
            cards = [card.pk for card in cards_by_id(given["cards"], Card.objects.visible_to(gm))]
        else:
            raise Refusal("Give the ids of `cards`, or a `set` and `numbers`.")
        return Response({"changed": mark(gm=gm, cards=cards, owned=given["owned"]), "unknown": unknown})

    @extend_schema(responses=CollectedSetSerializer(many=True))
    @action(detail=False)
    def sets(self, request: Request) -> Response:
        """The sets that you own cards of."""
        page = self.paginate_queryset(collected_sets(required_gm(request)))
        return self.get_paginated_response(CollectedSetSerializer(page, many=True).data)
