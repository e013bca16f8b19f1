"""A deck's versions, for its owner."""

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from decks import editing
from decks.api.base import DeckRoutes
from decks.api.serializers import DeckSerializer, VersionSeenSerializer
from decks.models import Version
from decks.versions import diff


class VersionSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="snapshot.name")
    notes = serializers.CharField(source="snapshot.notes")
    star = serializers.IntegerField(source="snapshot.star", allow_null=True)
    cards = serializers.SerializerMethodField()

    class Meta:
        model = Version
        fields = ["number", "created", "summary", "name", "notes", "star", "cards"]

    def get_cards(self, version: Version) -> list[int]:
        return [pk for pk, _ in version.snapshot["cards"]]


class DiffSerializer(serializers.Serializer):
    added = serializers.ListField(child=serializers.CharField())
    removed = serializers.ListField(child=serializers.CharField())
    other = serializers.ListField(child=serializers.CharField())


class RestoringSerializer(VersionSeenSerializer):
    number = serializers.IntegerField(help_text="The version to go back to.")


class HistoryRoutes(DeckRoutes):
    @extend_schema(responses=VersionSerializer(many=True))
    @action(detail=True, permission_classes=[IsAuthenticated], filterset_class=None)
    def versions(self, request: Request, pk: str) -> Response:
        """The latest first."""
        page = self.paginate_queryset(self.own_deck().versions.all())
        return self.get_paginated_response(VersionSerializer(page, many=True).data)

    @extend_schema(
        parameters=[
            OpenApiParameter("from", int, description="A version. By default, the one before `to`."),
            OpenApiParameter("to", int, description="By default, the current one."),
        ],
        responses=DiffSerializer,
    )
    @action(detail=True, permission_classes=[IsAuthenticated])
    def diff(self, request: Request, pk: str) -> Response:
        deck, asked = self.own_deck(), request.query_params
        new = get_object_or_404(deck.versions.all(), number=asked.get("to", deck.version))
        old = get_object_or_404(deck.versions.all(), number=asked.get("from", max(1, new.number - 1)))
        return Response(DiffSerializer(diff(old.snapshot, new.snapshot)).data)

    @extend_schema(request=VersionSeenSerializer, responses=DeckSerializer)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Takes back the last change. Again takes back the one before."""
        deck = self.own_deck()
        editing.undo(deck=deck, **validated(VersionSeenSerializer, request))
        return self.answer(request, deck)

    @extend_schema(
        request=RestoringSerializer,
        responses=DeckSerializer,
        examples=[OpenApiExample("Back to version 12", {"number": 12, "version": 30}, request_only=True)],
    )
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: str) -> Response:
        deck = self.own_deck()
        editing.restore(deck=deck, **validated(RestoringSerializer, request))
        return self.answer(request, deck)
