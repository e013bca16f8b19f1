from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from cards.seasons import NBA
from cards.sheets.api import AnswerField
from cards.sheets.meaning.years import season_of
from cards.sheets.options import START
from cards.shoebox.adding import own_set
from cards.shoebox.forms import FIGURES
from cards.shoebox.from_seasons import make_set
from cards.shoebox.typing_in import Typed, type_in


class TypedCardSerializer(serializers.Serializer):
    set = serializers.CharField(max_length=115, help_text="One of your own sets, which is made if it is missing.")
    name = serializers.CharField(max_length=100)
    number = serializers.CharField(max_length=20, default="", allow_blank=True)
    team = serializers.CharField(max_length=60, default="", allow_blank=True)
    rookie = serializers.BooleanField(default=False)
    player = AnswerField(words=("new",), default=None, help_text="An id, or `new`, where the name is not enough.")
    totals = serializers.BooleanField(default=False, help_text="Whole numbers in `ppg` to `bpg` are season totals.")
    sure = serializers.BooleanField(default=False, help_text="Saves figures that would be questioned.")
    figures = serializers.DictField(
        child=serializers.CharField(max_length=12, allow_blank=True), default=dict, help_text=", ".join(FIGURES)
    )

    def validate_figures(self, figures: dict[str, str]) -> dict[str, str]:
        if unknown := figures.keys() - {*FIGURES}:
            raise serializers.ValidationError(f"“{min(unknown)[:40]}” is not one of {', '.join(FIGURES)}.")
        return figures


class SeasonSetSerializer(serializers.Serializer):
    season = serializers.CharField(max_length=20)
    league = serializers.CharField(max_length=10, default=NBA)
    season_set = serializers.BooleanField(default=True, help_text="False makes real cards, of the season before.")
    brand = serializers.CharField(max_length=100, default="", allow_blank=True)


class MadeSerializer(serializers.Serializer):
    set = serializers.IntegerField()
    card = serializers.IntegerField(required=False)


class ShoeboxViewSet(viewsets.ViewSet):
    permission_classes = [IsAuthenticated]

    @extend_schema(request=TypedCardSerializer, responses={201: MadeSerializer})
    @action(detail=False, methods=["post"])
    def cards(self, request: Request) -> Response:
        """Types in one card."""
        gm, given = required_gm(request), validated(TypedCardSerializer, request)
        with transaction.atomic():
            card = type_in(gm=gm, card_set=own_set(gm=gm, name=given.pop("set")), typed=Typed(**given))
        return Response({"set": card.set_id, "card": card.pk}, status=201)

    @extend_schema(request=SeasonSetSerializer, responses={201: MadeSerializer})
    @action(detail=False, methods=["post"])
    def sets(self, request: Request) -> Response:
        """Makes a set of everyone who played in a season on record."""
        given = validated(SeasonSetSerializer, request)
        year = season_of(given.pop("season"), START)
        return Response({"set": make_set(gm=required_gm(request), year=year, **given).pk}, status=201)
