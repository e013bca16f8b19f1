from typing import Any

import django_filters as filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import current_gm, required_gm
from cards.api import CardSerializer
from cards.models import CardSet
from cards.search import IdFilter
from cards.seasons import season_name
from decks import editing
from decks.legality import check
from decks.lists import LONGEST_LIST, read_list, write_list
from decks.models import FORMATS, Deck
from decks.plans import Plan, empty_plan, plan_of
from rules.errors import Refusal


class ProblemSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()


class TierUseSerializer(serializers.Serializer):
    name = serializers.CharField()
    limit = serializers.IntegerField(allow_null=True, help_text="With backfill. Null is no limit.")
    base = serializers.IntegerField(allow_null=True)
    used = serializers.IntegerField()


class LegalitySerializer(serializers.Serializer):
    legal = serializers.BooleanField()
    problems = ProblemSerializer(many=True)
    tiers = TierUseSerializer(many=True)
    provisional = serializers.BooleanField()
    notes = serializers.ListField(child=serializers.CharField())


class DeckSummarySerializer(serializers.ModelSerializer):
    owner = serializers.CharField(source="owner.slug")
    team = serializers.CharField(source="team.name", allow_null=True)
    year = serializers.SerializerMethodField()
    size = serializers.IntegerField()

    class Meta:
        model = Deck
        fields = [
            "id", "name", "owner", "game", "format", "ruleset", "set", "team", "year", "star", "size", "legal",
            "visibility", "updated",
        ]  # fmt: skip

    def get_year(self, deck: Deck) -> str | None:
        return None if deck.year is None else season_name(deck.year)


class DeckSerializer(DeckSummarySerializer):
    cards = serializers.SerializerMethodField()
    legality = serializers.SerializerMethodField()
    list = serializers.SerializerMethodField()

    class Meta(DeckSummarySerializer.Meta):
        fields = [*DeckSummarySerializer.Meta.fields, "cards", "legality", "list"]

    def to_representation(self, deck: Deck) -> dict[str, Any]:
        self._plan = plan_of(deck)
        return super().to_representation(deck)

    @extend_schema_field(CardSerializer(many=True))
    def get_cards(self, _deck: Deck) -> Any:
        return CardSerializer(self._plan.cards, many=True).data

    @extend_schema_field(LegalitySerializer)
    def get_legality(self, _deck: Deck) -> dict[str, Any]:
        return check(self._plan).as_json()

    def get_list(self, _deck: Deck) -> str:
        return write_list(self._plan)


class DeckChangeSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=80, required=False)
    visibility = serializers.ChoiceField(Deck.Visibility.choices, required=False)
    cards = serializers.ListField(child=serializers.IntegerField(), max_length=editing.MOST_CARDS, required=False)
    star = serializers.IntegerField(required=False, allow_null=True)


class NewDeckSerializer(DeckChangeSerializer):
    """Either a deck `list`, or a `format` with its `set` (or `team` and `year`) and the ids of its `cards`."""

    list = serializers.CharField(max_length=LONGEST_LIST, required=False)
    format = serializers.ChoiceField(FORMATS, required=False)
    set = serializers.IntegerField(required=False)
    team = serializers.CharField(max_length=60, default="")
    year = serializers.CharField(max_length=20, default="", help_text="Such as 2003-04.")


class DeckFilter(filters.FilterSet):
    owner = filters.CharFilter(field_name="owner__slug")
    set = IdFilter(field_name="set")
    # DRF keeps `format` for itself.
    mode = filters.ChoiceFilter(field_name="format", choices=FORMATS)

    class Meta:
        model = Deck
        fields = ["game", "legal"]


class DeckViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet):
    queryset = Deck.objects.none()
    filterset_class = DeckFilter

    def get_serializer_class(self) -> type[DeckSummarySerializer]:
        return DeckSummarySerializer if self.action == "list" else DeckSerializer

    def get_queryset(self) -> QuerySet[Deck]:
        return Deck.objects.visible_to(current_gm(self.request)).for_listing()

    def check_object_permissions(self, request: Request, deck: Deck) -> None:
        if request.method not in SAFE_METHODS and deck.owner != current_gm(request):
            raise PermissionDenied("Only its owner changes a deck.")

    @extend_schema(request=NewDeckSerializer, responses={201: DeckSerializer})
    def create(self, request: Request) -> Response:
        given = validated(NewDeckSerializer, request)
        visibility = given.get("visibility", Deck.Visibility.PRIVATE)
        deck = editing.create_deck(owner=required_gm(request), plan=self._plan(given), visibility=visibility)
        return Response(DeckSerializer(self.get_queryset().get(pk=deck.pk)).data, status=201)

    @extend_schema(request=DeckChangeSerializer, responses=DeckSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        deck, given = self.get_object(), validated(DeckChangeSerializer, request)
        if "cards" in given:
            given["cards"] = editing.cards_by_id(given["cards"], deck.owner, deck)
        if given.get("star") is not None:
            (given["star"],) = editing.cards_by_id([given["star"]], deck.owner, deck)
        editing.update_deck(deck=deck, clear_star="star" in given, **given)
        return self.retrieve(request)

    @extend_schema(request=NewDeckSerializer, responses=LegalitySerializer)
    @action(detail=False, methods=["post"], permission_classes=[AllowAny])
    def check(self, request: Request) -> Response:
        """Checks a deck without saving it."""
        return Response(check(self._plan(validated(NewDeckSerializer, request))).as_json())

    def _plan(self, given: dict[str, Any]) -> Plan:
        gm, name = current_gm(self.request), given.get("name", "")
        if "list" in given:
            plan = read_list(given["list"], gm=gm)
            plan.name = name or plan.name
            return plan
        if "format" not in given:
            raise Refusal("Give a deck list in `list`, or a `format`.")
        card_set = CardSet.objects.visible_to(gm).filter(pk=given.get("set", 0)).first()
        if "set" in given and card_set is None:
            raise Refusal(f"There is no set with the id {given['set']}.")
        plan = empty_plan(
            name=name, format=given["format"], card_set=card_set, team=given["team"], season=given["year"]
        )
        plan.cards = editing.cards_by_id(given.get("cards", []), gm)
        if given.get("star") is not None:
            (plan.star,) = editing.cards_by_id([given["star"]], gm)
        return plan
