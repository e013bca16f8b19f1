from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from cards.hexhoops.store import action_cards, schemes
from rules.hexhoops.card_text import card_text
from rules.hexhoops.cards import Card


class ActionCardSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    type = serializers.CharField()
    side = serializers.CharField()
    tier = serializers.IntegerField()
    fundamental = serializers.BooleanField()
    text = serializers.SerializerMethodField()

    def get_text(self, card: Card) -> str:
        return card_text(card)


class SchemeSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    side = serializers.CharField()
    pace = serializers.IntegerField()
    spots = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))
    handler = serializers.IntegerField(help_text="On offense, the spot that starts with the ball, counted from 0.")
    text = serializers.CharField()


class ActionCardViewSet(viewsets.ViewSet):
    @extend_schema(responses=ActionCardSerializer(many=True))
    def list(self, _request: Request) -> Response:
        """Every Hex Hoops Action card."""
        return Response(ActionCardSerializer([*action_cards().values()], many=True).data)


class SchemeViewSet(viewsets.ViewSet):
    @extend_schema(responses=SchemeSerializer(many=True))
    def list(self, _request: Request) -> Response:
        """Every Hex Hoops Scheme. A spot is [q, r, facing]."""
        return Response(SchemeSerializer([*schemes().values()], many=True).data)
