from typing import Any

from django.db import transaction
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import current_gm, required_gm
from cards.api.cards import CardSerializer
from cards.lookups import set_by_id
from cards.own_sets import set_called
from cards.rulesets.store import find_ruleset
from decks import editing
from decks.api.base import KEY
from decks.api.building import BuildingRoutes
from decks.api.history import HistoryRoutes
from decks.api.serializers import (
    DeckChangeSerializer,
    DeckSerializer,
    DeckSummarySerializer,
    LegalitySerializer,
    NewDeckSerializer,
)
from decks.api.studying import StudyingRoutes
from decks.browsing import DeckFilter
from decks.legality import check
from decks.lists import Reading, examine_list
from decks.lists.drafts import pinned
from decks.models import Deck
from decks.plans import empty_plan
from rules.errors import Refusal

NEW_DECKS = [
    OpenApiExample(
        "From a list", {"list": "Format: tier\nSet: 2003-04 Starter\n\n1. McGrady, Tracy"}, request_only=True
    ),
    OpenApiExample("Empty", {"format": "team", "team": "Lakers", "year": "2003-04"}, request_only=True),
]


class DoubtSerializer(serializers.Serializer):
    line = serializers.IntegerField()
    text = serializers.CharField()
    kind = serializers.ChoiceField(["unknown", "ambiguous", "repeated"])
    message = serializers.CharField()
    candidates = CardSerializer(many=True)


class ReadingSerializer(serializers.Serializer):
    cards = CardSerializer(many=True, source="plan.cards")
    doubts = DoubtSerializer(many=True, source="open_doubts")


@extend_schema_view(retrieve=extend_schema(parameters=[KEY]), list=extend_schema(responses=DeckSummarySerializer))
class DeckViewSet(BuildingRoutes, HistoryRoutes, StudyingRoutes, mixins.ListModelMixin, mixins.RetrieveModelMixin):
    filterset_class = DeckFilter

    def get_serializer_class(self) -> Any:
        return DeckSummarySerializer if self.action == "list" else DeckSerializer

    @extend_schema(request=NewDeckSerializer, responses={201: DeckSerializer}, examples=NEW_DECKS)
    @transaction.atomic
    def create(self, request: Request) -> Response:
        given = validated(NewDeckSerializer, request)
        if "new_set" in given:
            given["set"] = set_called(gm=required_gm(request), name=given["new_set"]).pk
        deck = editing.create_deck(
            owner=required_gm(request),
            plan=self._reading(given).certain_plan(),
            visibility=given.get("visibility", Deck.Visibility.PRIVATE),
            owned_only=bool(given.get("owned_only")),
        )
        return self.answer(request, deck, 201)

    @extend_schema(
        request=DeckChangeSerializer,
        examples=[OpenApiExample("Share it", {"visibility": "unlisted", "version": 21}, request_only=True)],
    )
    def partial_update(self, request: Request, pk: str) -> Response:
        """`cards` replaces the deck's cards, legal or not."""
        deck, given = self.own_deck(), validated(DeckChangeSerializer, request)
        key = given.pop("ruleset_key") or deck.ruleset.key
        if "ruleset" in given:
            given["ruleset"] = find_ruleset(given["ruleset"], deck.owner, key)
        if "cards" in given:
            given["cards"] = editing.cards_by_id(given["cards"], deck.owner, deck)
        if given.get("star") is not None:
            (given["star"],) = editing.cards_by_id([given["star"]], deck.owner, deck)
        editing.update_deck(deck=deck, clear_star="star" in given, **given)
        return self.answer(request, deck)

    def destroy(self, request: Request, pk: str) -> Response:
        editing.delete_deck(deck=self.own_deck())
        return Response(status=204)

    @extend_schema(request=None, responses={201: DeckSerializer}, parameters=[KEY])
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, pk: str) -> Response:
        """Makes a private copy of your own."""
        return self.answer(request, editing.copy_deck(deck=self.get_object(), owner=required_gm(request)), 201)

    @extend_schema(request=NewDeckSerializer, responses=LegalitySerializer, examples=NEW_DECKS)
    @action(detail=False, methods=["post"], permission_classes=[AllowAny])
    def check(self, request: Request) -> Response:
        """Checks a deck without saving it."""
        return Response(check(self._reading(validated(NewDeckSerializer, request)).certain_plan()).as_json())

    @extend_schema(request=NewDeckSerializer, responses=ReadingSerializer, examples=NEW_DECKS[:1])
    @action(detail=False, methods=["post"], permission_classes=[AllowAny])
    def read(self, request: Request) -> Response:
        """Reads a list without saving it, and offers candidates for each doubtful line. Answer them in `choices`."""
        return Response(ReadingSerializer(self._reading(validated(NewDeckSerializer, request))).data)

    def _reading(self, given: dict[str, Any]) -> Reading:
        gm = current_gm(self.request)
        card_set = set_by_id(given["set"], gm) if "set" in given else None
        if "list" in given:
            defaults = {key: given.get(key, "") for key in ("format", "team", "year")}
            defaults["set"] = pinned(card_set) if card_set else ""
            choices = {choice["line"]: choice["card"] for choice in given.get("choices", [])}
            reading = examine_list(given["list"], gm=gm, defaults=defaults, choices=choices)
        elif "format" in given:
            pool = {"team": given["team"], "season": given["year"]}
            reading = Reading(empty_plan(name="", format=given["format"], card_set=card_set, **pool))
            reading.plan.cards = editing.cards_by_id(given.get("cards", []), gm)
        else:
            raise Refusal("Give a deck list in `list`, or a `format`.")
        plan = reading.plan
        plan.name, plan.notes = given.get("name", plan.name), given.get("notes", plan.notes)
        if "ruleset" in given:
            plan.ruleset = find_ruleset(given["ruleset"], gm, given["ruleset_key"])
        if given.get("star") is not None:
            (plan.star,) = editing.cards_by_id([given["star"]], gm)
        return reading
