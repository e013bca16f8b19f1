from dataclasses import asdict
from typing import Any

from rest_framework import serializers

from matches.challenges.terms import TURNS, disclosure
from matches.games import DEFAULT_GAME
from matches.models import Challenge, Pace, Series


class ChallengeSummarySerializer(serializers.ModelSerializer):
    challenger = serializers.CharField(source="challenger.slug")
    opponent = serializers.CharField(source="opponent.slug", allow_null=True)
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Challenge
        fields = [
            "id", "url", "challenger", "opponent", "audience", "game", "format", "ruleset", "kind", "pace",
            "turn_seconds", "abilities", "suggestions", "options", "shared_only", "status", "series", "created",
        ]  # fmt: skip


class ChallengeSerializer(ChallengeSummarySerializer):
    brings = serializers.SerializerMethodField(
        help_text="The challenger's `sets`, how many cards have `own_figures`, and a `digest` of both."
    )

    class Meta(ChallengeSummarySerializer.Meta):
        fields = [*ChallengeSummarySerializer.Meta.fields, "brings"]

    def get_brings(self, challenge: Challenge) -> dict[str, Any] | None:
        if challenge.status != Challenge.Status.OPEN:
            return None
        shown = disclosure(challenge)
        return asdict(shown) | {"digest": shown.digest}


class _BringingSerializer(serializers.Serializer):
    deck = serializers.IntegerField(required=False)
    shared_only = serializers.BooleanField(default=False, help_text="Refuse any card with a GM's own figures.")


class AcceptanceSerializer(_BringingSerializer):
    shown = serializers.CharField(max_length=16, required=False, help_text="The `digest` that you read in `brings`.")


class NewChallengeSerializer(_BringingSerializer):
    opponent = serializers.CharField(max_length=160, required=False, help_text="A GM's slug or name.")
    listed = serializers.BooleanField(default=False, help_text="With no opponent: for anyone, and not only by link.")
    bot = serializers.CharField(max_length=20, required=False, help_text="In place of an opponent. It accepts at once.")
    bot_deck = serializers.IntegerField(required=False)
    kind = serializers.ChoiceField(["played", "simulated"])
    pace = serializers.ChoiceField(Pace.values, required=False, help_text="Of a played Series. Untimed by default.")
    turn_seconds = serializers.IntegerField(min_value=1, required=False)
    ruleset = serializers.IntegerField(required=False)
    abilities = serializers.BooleanField(default=True)
    suggestions = serializers.BooleanField(default=True, help_text="The GMs may ask what a bot would do.")
    game = serializers.CharField(max_length=50, default=DEFAULT_GAME, help_text="For a game without decks.")
    options = serializers.DictField(child=serializers.CharField(), required=False, help_text="As `games/` lists them.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if given["kind"] == Series.Kind.SIMULATED and "pace" in given:
            raise serializers.ValidationError({"pace": "A simulated Series has no pace."})
        if "turn_seconds" in given and given.get("pace") not in TURNS:
            raise serializers.ValidationError({"turn_seconds": "Only a live or correspondence Series has a clock."})
        return given
