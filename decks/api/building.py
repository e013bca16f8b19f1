"""What the builder does."""

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from cards.api.cards import QUERY, FoundCardSerializer
from cards.search import search_from
from cards.search.filters import id_in
from decks import editing, pools
from decks.api.base import DeckRoutes
from decks.api.serializers import DeckSerializer, ProblemSerializer, VersionSeenSerializer
from decks.legality import Judge
from decks.own_cards import FIGURES, add_own_card
from decks.plans import plan_of


class OfferSerializer(serializers.Serializer):
    card = FoundCardSerializer()
    held = serializers.BooleanField()
    obstacle = ProblemSerializer(allow_null=True, help_text="Why it cannot be added.")


class AddingSerializer(VersionSeenSerializer):
    card = serializers.IntegerField()


class OwnCardSerializer(VersionSeenSerializer):
    name = serializers.CharField(max_length=100)
    set_name = serializers.CharField(max_length=120, default="", help_text="For Team Mode.")
    number = serializers.CharField(max_length=20, default="")
    rookie = serializers.BooleanField(default=False)

    def get_fields(self) -> dict[str, serializers.Field]:
        figures = {
            field: serializers.DecimalField(
                6, places, min_value=0, max_value=most, required=False, source=f"figures.{field}"
            )
            for field, (_, most, places) in FIGURES.items()
        }
        return super().get_fields() | figures


class BuildingRoutes(DeckRoutes):
    @extend_schema(parameters=[QUERY], responses=OfferSerializer(many=True))
    @action(detail=True, permission_classes=[IsAuthenticated], filterset_class=None)
    def pool(self, request: Request, pk: str) -> Response:
        """Searches the cards that your deck is built from."""
        deck, judge = self.own_deck(), Judge()
        plan = plan_of(deck)
        search = search_from(request.query_params, deck.owner, **pools.search_options(deck, plan, judge))
        offers = pools.offers(self.paginate_queryset(search) or (), plan, judge)  # type: ignore[arg-type]
        return self.get_paginated_response(OfferSerializer(offers, many=True, context={"tiers": search.tiers}).data)

    @extend_schema(
        request=AddingSerializer,
        responses=DeckSerializer,
        examples=[OpenApiExample("Add a card", {"card": 41, "version": 3}, request_only=True)],
    )
    @action(detail=True, methods=["post"], url_path="cards")
    def add_card(self, request: Request, pk: str) -> Response:
        """Adds a card, or says why it cannot be added."""
        deck, given = self.own_deck(), validated(AddingSerializer, request)
        (card,) = editing.cards_by_id([given["card"]], deck.owner, deck)
        editing.add_card(deck=deck, card=card, version=given.get("version"))
        return self.answer(request, deck)

    @extend_schema(
        parameters=[OpenApiParameter("card", int, "path"), VersionSeenSerializer], responses={200: DeckSerializer}
    )
    @action(detail=True, methods=["delete"], url_path=r"cards/(?P<card>[0-9]+)")
    def remove_card(self, request: Request, pk: str, card: str) -> Response:
        deck, seen = self.own_deck(), request.query_params.get("version")
        (found,) = editing.cards_by_id([id_in(card)], deck.owner, deck)
        editing.remove_card(deck=deck, card=found, version=id_in(seen) if seen else None)
        return self.answer(request, deck)

    @extend_schema(
        request=OwnCardSerializer,
        responses=DeckSerializer,
        examples=[OpenApiExample("Team Mode", {"name": "John Paxson", "set_name": "1990-91 Hoops"}, request_only=True)],
    )
    @action(detail=True, methods=["post"], url_path="own-card")
    def own_card(self, request: Request, pk: str) -> Response:
        """Adds a card to the deck and your collection, making it and its set if they are missing."""
        deck = self.own_deck()
        add_own_card(deck=deck, **validated(OwnCardSerializer, request))
        return self.answer(request, deck)

    @extend_schema(request=VersionSeenSerializer, responses=DeckSerializer)
    @action(detail=True, methods=["post"])
    def complete(self, request: Request, pk: str) -> Response:
        """Fills the empty slots with the strongest legal cards."""
        deck = self.own_deck()
        editing.complete_deck(deck=deck, **validated(VersionSeenSerializer, request))
        return self.answer(request, deck)
