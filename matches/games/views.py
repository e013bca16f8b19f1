"""The index of the hosted games, as a page and in the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import current_gm
from matches.games import HOSTED


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "matches/games.html")


class GameOptionSerializer(serializers.Serializer):
    key = serializers.CharField()
    choices = serializers.DictField(child=serializers.CharField(), help_text="Each value, and its label.")
    default = serializers.CharField()


class HostedGameSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    uses_decks = serializers.BooleanField()
    bots = serializers.ListField(child=serializers.CharField())
    options = GameOptionSerializer(many=True)


class HostedGameViewSet(viewsets.ViewSet):
    @extend_schema(responses=HostedGameSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The games, with the options that you may choose for a Series of each."""
        games = [
            {
                "key": key,
                "name": game.rules.name,
                "uses_decks": game.uses_decks,
                "bots": [*game.rules.bots],
                "options": game.options(current_gm(request)),
            }
            for key, game in HOSTED.items()
        ]
        return Response(HostedGameSerializer(games, many=True).data)
