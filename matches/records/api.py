from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import current_gm
from cards.models import Card
from decks.views.access import visible_deck
from matches.models import Rating
from matches.ratings.reading import leaderboard, steps_of
from matches.records.book import record_book
from matches.records.decks import card_record, deck_record
from matches.records.finding import gm_at
from matches.records.gms import career
from matches.records.scope import Scope
from matches.records.serializers import (
    GAME,
    SCOPE,
    FeatsSerializer,
    PlayerRecordSerializer,
    RecordSerializer,
    SplitSerializer,
    pair,
)


class SkillSerializer(serializers.Serializer):
    rating = serializers.IntegerField(source="value")
    deviation = serializers.IntegerField()
    provisional = serializers.BooleanField()
    mu = serializers.FloatField()
    sigma = serializers.FloatField()
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    played_on = serializers.DateField()


class RatingSerializer(SkillSerializer):
    gm = serializers.CharField(source="gm.slug")
    game = serializers.CharField()


class RatingStepSerializer(SkillSerializer):
    series = serializers.IntegerField(source="series_id")


class FormSerializer(serializers.Serializer):
    series = serializers.IntegerField(source="series_id")
    opponent = serializers.CharField(source="opponent.slug")
    won = serializers.BooleanField()


class GMRecordSerializer(FeatsSerializer):
    gm = serializers.CharField(source="gm.slug")
    series = pair()
    games = pair()
    form = FormSerializer(many=True, help_text="The latest last.")
    nemesis = RecordSerializer(allow_null=True)
    favourite_opponent = RecordSerializer(allow_null=True)
    rating = SkillSerializer(allow_null=True)
    rank = serializers.IntegerField(allow_null=True)


class DeckRecordSerializer(serializers.Serializer):
    series = pair()
    games = pair()
    form = FormSerializer(many=True)
    by_kind = SplitSerializer(many=True)
    against_decks = SplitSerializer(many=True)
    players = PlayerRecordSerializer(many=True)


class CardRecordSerializer(serializers.Serializer):
    matchups = pair()
    tied = serializers.IntegerField()
    points = serializers.IntegerField()
    games = pair()
    by_position = SplitSerializer(many=True)
    by_stat = SplitSerializer(many=True)
    against_players = SplitSerializer(many=True)


class MarkSerializer(serializers.Serializer):
    holder = serializers.CharField()
    url = serializers.CharField()
    value = serializers.IntegerField()
    detail = serializers.CharField()


class ChapterSerializer(serializers.Serializer):
    key = serializers.CharField()
    title = serializers.CharField()
    marks = MarkSerializer(many=True)


class RecordViewSet(viewsets.ViewSet):
    @extend_schema(parameters=SCOPE, responses=ChapterSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The site's record book."""
        return Response(ChapterSerializer(record_book(Scope.asked_for(request.query_params)), many=True).data)

    @extend_schema(parameters=SCOPE, responses=GMRecordSerializer)
    @action(detail=False, url_path=r"gms/(?P<slug>[-\w]+)")
    def gm(self, request: Request, slug: str) -> Response:
        gm = gm_at(slug)
        return Response(GMRecordSerializer(career(gm, Scope.asked_for(request.query_params, gm=gm))).data)

    @extend_schema(responses=DeckRecordSerializer)
    @action(detail=False, url_path=r"decks/(?P<pk>[0-9]+)")
    def deck(self, request: Request, pk: int) -> Response:
        deck = visible_deck(request, pk)
        return Response(DeckRecordSerializer(deck_record(deck)).data)

    @extend_schema(responses=CardRecordSerializer)
    @action(detail=False, url_path=r"cards/(?P<pk>[0-9]+)")
    def card(self, request: Request, pk: int) -> Response:
        card = get_object_or_404(Card.objects.visible_to(current_gm(request)), pk=pk)
        return Response(CardRecordSerializer(card_record(card)).data)


@extend_schema(parameters=[GAME])
class RatingViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    queryset = Rating.objects.none()
    serializer_class = RatingSerializer
    lookup_url_kwarg = "slug"

    def get_queryset(self) -> QuerySet[Rating]:
        query = self.request.query_params
        return leaderboard(Scope.asked_for(query).game, provisional=query.get("provisional") in ("true", "1"))

    @extend_schema(parameters=[OpenApiParameter("provisional", bool, description="List those not yet settled.")])
    def list(self, request: Request, *args: object, **kwargs: object) -> Response:
        """The leaderboard, best first."""
        return super().list(request)

    @extend_schema(responses=RatingStepSerializer(many=True), parameters=[OpenApiParameter("slug", str, "path")])
    @action(detail=True)
    def steps(self, request: Request, slug: str) -> Response:
        """A GM's rating after each Series."""
        gm = gm_at(slug)
        page = self.paginate_queryset(steps_of(gm, Scope.asked_for(request.query_params, gm=gm).game))
        return self.get_paginated_response(RatingStepSerializer(page, many=True).data)
