"""Reading more out of a deck, or a collection, without changing it."""

import secrets

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import current_gm, required_gm
from cards.api.cards import CardSerializer
from cards.search.filters import id_in
from decks import advice
from decks.api.base import KEY, DeckRoutes
from decks.comparing import compare
from decks.fielding import prospects
from decks.legality import Judge
from decks.lists.files import WRITERS, list_file
from decks.models import FORMATS, Deck
from decks.plans import plan_of
from rules.errors import Refusal


class PositionCoverSerializer(serializers.Serializer):
    position = serializers.CharField()
    rating = serializers.IntegerField(help_text="How often, in 100, its best three there would beat a random card.")
    asked = serializers.DictField(child=serializers.IntegerField(), help_text="How often each stat is compared there.")
    best: serializers.Field = serializers.PrimaryKeyRelatedField(
        many=True, read_only=True, pk_field=serializers.IntegerField()
    )


class StatCoverSerializer(serializers.Serializer):
    stat = serializers.CharField()
    rating = serializers.IntegerField(help_text="How often, in 100, one of its cards would beat a random card.")
    weight = serializers.IntegerField(help_text="The percentage of matchups that compare it.")
    average = serializers.FloatField()


class CoverageSerializer(serializers.Serializer):
    field = serializers.CharField(help_text="Where the random card is from.")
    positions = PositionCoverSerializer(many=True)
    stats = StatCoverSerializer(many=True)


class DealSerializer(serializers.Serializer):
    seed = serializers.IntegerField()
    team = CardSerializer(many=True)
    market = CardSerializer(many=True)


class ComparisonSerializer(serializers.Serializer):
    only_first = CardSerializer(many=True)
    only_second = CardSerializer(many=True)
    shared = CardSerializer(many=True)
    shared_players = serializers.ListField(child=serializers.IntegerField())
    averages = serializers.DictField(child=serializers.ListField(child=serializers.FloatField(allow_null=True)))


class ProspectSerializer(serializers.Serializer):
    format = serializers.ChoiceField(FORMATS)
    name = serializers.CharField()
    set = serializers.IntegerField(source="set.pk", allow_null=True)
    team = serializers.CharField(source="team.name", allow_null=True)
    year = serializers.CharField(source="season", allow_null=True)
    lacking = serializers.IntegerField(help_text="Slots that your cards cannot fill. 0 is a whole deck.")


class StudyingRoutes(DeckRoutes):
    @extend_schema(parameters=[KEY], responses=CoverageSerializer)
    @action(detail=True)
    def coverage(self, request: Request, pk: str) -> Response:
        """How well the deck covers each position and stat, weighted by its Win Condition deck."""
        found = advice.coverage(plan_of(self.get_object()), Judge(), current_gm(request))
        return Response(CoverageSerializer(found).data)

    @extend_schema(parameters=[KEY, OpenApiParameter("seed", int)], responses=DealSerializer)
    @action(detail=True)
    def sample(self, request: Request, pk: str) -> Response:
        """Deals a team, the star first."""
        seed = id_in(request.query_params.get("seed", "")) or secrets.randbits(32)
        return Response(DealSerializer(advice.deal(plan_of(self.get_object()), seed)).data)

    @extend_schema(
        parameters=[KEY, OpenApiParameter("with", int, required=True), OpenApiParameter("with_key")],
        responses=ComparisonSerializer,
    )
    @action(detail=True)
    def compare(self, request: Request, pk: str) -> Response:
        first, asked = self.get_object(), request.query_params
        if "with" not in asked:
            raise Refusal("Give the other deck's id in `with`.")
        others = Deck.objects.visible_to(current_gm(request), asked.get("with_key", ""))
        second = get_object_or_404(others, pk=asked["with"])
        return Response(ComparisonSerializer(compare(plan_of(first), plan_of(second))).data)

    @extend_schema(parameters=[KEY, OpenApiParameter("as", enum=list(WRITERS))], responses=OpenApiTypes.BINARY)
    @action(detail=True)
    def export(self, request: Request, pk: str) -> HttpResponse:
        """A file that reads back as the same deck."""
        kind = request.query_params.get("as", "txt")
        if kind not in WRITERS:
            raise Refusal(f"A deck is exported as {', '.join(WRITERS)}.")
        return list_file(plan_of(self.get_object()), kind)

    @extend_schema(responses=ProspectSerializer(many=True))
    @action(detail=False, permission_classes=[IsAuthenticated], filterset_class=None)
    def fieldable(self, request: Request) -> Response:
        """The decks that your collection can field, then those that it comes nearest to."""
        page = self.paginate_queryset(prospects(required_gm(request)))  # type: ignore[arg-type]
        return self.get_paginated_response(ProspectSerializer(page, many=True).data)
