"""A deck, as the API shows it and takes it."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.current import current_gm
from cards.api.cards import CardSerializer
from cards.seasons import season_name
from decks.editing import MOST_CARDS
from decks.fielding import lacking
from decks.legality import Judge
from decks.lists import LONGEST_LIST, write_list
from decks.models import FORMATS, LONGEST_NOTES, Deck
from decks.plans import plan_of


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
    wins = serializers.IntegerField(help_text="Series won, exhibitions aside.")
    losses = serializers.IntegerField()

    class Meta:
        model = Deck
        fields = [
            "id", "name", "owner", "game", "format", "ruleset", "set", "team", "year", "star", "size", "legal",
            "visibility", "version", "updated", "wins", "losses",
        ]  # fmt: skip

    def get_year(self, deck: Deck) -> str | None:
        return None if deck.year is None else season_name(deck.year)


class DeckSerializer(DeckSummarySerializer):
    link = serializers.CharField(source="share_url", help_text="Its page. An unlisted deck's carries its `key`.")
    ruleset_key = serializers.CharField(source="ruleset.key")
    cards = serializers.SerializerMethodField()
    legality = serializers.SerializerMethodField()
    lacking = serializers.SerializerMethodField(help_text="The ids of its cards that are not in your collection.")
    list = serializers.SerializerMethodField()

    class Meta(DeckSummarySerializer.Meta):
        fields = [
            *DeckSummarySerializer.Meta.fields,
            "notes", "owned_only", "link", "ruleset_key", "cards", "legality", "lacking", "list",
        ]  # fmt: skip

    def to_representation(self, deck: Deck) -> dict[str, Any]:
        self._plan, self._judge = plan_of(deck), Judge()
        return super().to_representation(deck)

    @extend_schema_field(CardSerializer(many=True))
    def get_cards(self, _deck: Deck) -> Any:
        return CardSerializer(self._plan.cards, many=True, context={"tiers": self._judge.rules(self._plan).tiers}).data

    @extend_schema_field(LegalitySerializer)
    def get_legality(self, _deck: Deck) -> dict[str, Any]:
        return self._judge.check(self._plan).as_json()

    @extend_schema_field(serializers.ListField(child=serializers.IntegerField(), allow_null=True))
    def get_lacking(self, _deck: Deck) -> Any:
        gm = current_gm(self.context["request"])
        return gm and [card.pk for card in lacking(self._plan, gm)]

    def get_list(self, _deck: Deck) -> str:
        return write_list(self._plan)


class VersionSeenSerializer(serializers.Serializer):
    version = serializers.IntegerField(
        required=False, help_text="The version that you last read. If the deck has changed since, the answer is 409."
    )


class DeckFieldsSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=80, required=False)
    notes = serializers.CharField(max_length=LONGEST_NOTES, required=False, allow_blank=True)
    visibility = serializers.ChoiceField(Deck.Visibility.choices, required=False)
    owned_only = serializers.BooleanField(required=False, allow_null=True, help_text="Keeps its pool to your cards.")
    ruleset = serializers.IntegerField(required=False)
    ruleset_key = serializers.CharField(default="", help_text="To use another GM's ruleset.")
    cards = serializers.ListField(child=serializers.IntegerField(), max_length=MOST_CARDS, required=False)
    star = serializers.IntegerField(required=False, allow_null=True)


class DeckChangeSerializer(DeckFieldsSerializer, VersionSeenSerializer):
    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if fixed := [name for name in self.initial_data if name not in {*self.fields, "csrfmiddlewaretoken"}]:
            raise serializers.ValidationError(dict.fromkeys(fixed, "This cannot be changed. Make a new deck."))
        return given


class ChoiceSerializer(serializers.Serializer):
    line = serializers.IntegerField()
    card = serializers.IntegerField(allow_null=True, help_text="One of the line's candidates. Null leaves it out.")


class NewDeckSerializer(DeckFieldsSerializer):
    """Either a deck `list`, or a `format` with its `set` (or `team` and `year`) and the ids of its `cards`."""

    list = serializers.CharField(
        max_length=LONGEST_LIST, required=False, trim_whitespace=False, help_text="As text, CSV or JSON."
    )
    choices = ChoiceSerializer(many=True, required=False, help_text="Settles the list's doubts.")
    format = serializers.ChoiceField(FORMATS, required=False)
    set = serializers.IntegerField(required=False)
    new_set = serializers.CharField(max_length=120, required=False, help_text="Names a set to make, in place of `set`.")
    team = serializers.CharField(max_length=60, default="")
    year = serializers.CharField(max_length=20, default="", help_text="Such as 2003-04.")
