"""The shapes that records share in the API. Each pair is [won, lost], from the first GM's side."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

from matches.records.scope import KINDS

GAME = OpenApiParameter("game", str, description="By default, the first game that has any such Series.")
SCOPE = [GAME, OpenApiParameter("kind", str, enum=list(map(str, KINDS)))]


def pair(help_text: str = "[won, lost]", **options: Any) -> serializers.ListField:
    number = serializers.IntegerField(min_value=0, max_value=9999) if options else serializers.IntegerField()
    return serializers.ListField(child=number, min_length=2, max_length=2, help_text=help_text, **options)


class SplitSerializer(serializers.Serializer):
    name = serializers.CharField()
    won = serializers.IntegerField()
    lost = serializers.IntegerField()


class PlayerRecordSerializer(SplitSerializer):
    card = serializers.IntegerField(allow_null=True)
    points = serializers.IntegerField()
    deciding_points = serializers.IntegerField()


class StreaksSerializer(serializers.Serializer):
    current = serializers.IntegerField(help_text="Wins in a row; below zero, losses.")
    longest = pair()


class RecordSerializer(serializers.Serializer):
    opponent = serializers.CharField(source="opponent.slug")
    series = pair()
    games = pair()


class FeatsSerializer(serializers.Serializer):
    streaks = StreaksSerializer()
    sweeps = pair()
    comebacks = pair()
    deciders = pair()
    by_kind = SplitSerializer(many=True)
    by_format = SplitSerializer(many=True)
    by_deck = SplitSerializer(many=True)
