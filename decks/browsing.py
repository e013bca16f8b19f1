"""Finding decks, the same on the page and in the API."""

from collections.abc import Callable
from typing import Any

import django_filters as filters
from django.db.models import Expression, F, QuerySet, Value

from cards.search import IdFilter
from cards.search.titles import titled
from decks.models import FORMATS, Deck, Slot

# Series belong to the app above, which registers here how to count a deck's: those won if passed True, else those lost.
SERIES_COUNTERS: list[Callable[[bool], Any]] = []

SORTS = {"updated": ("-updated", "-id"), "record": (F("losses") - F("wins"), "-wins", "-id"), "name": ("name", "id")}


def with_records(decks: QuerySet[Deck]) -> QuerySet[Deck]:
    def series(won: bool) -> Expression:
        return sum((counter(won) for counter in SERIES_COUNTERS), Value(0))

    return decks.annotate(wins=series(True), losses=series(False))


class DeckFilter(filters.FilterSet):
    """Takes decks `with_records`."""

    q = filters.CharFilter(
        method=lambda decks, _name, text: titled(decks, text), label="Words of its name", max_length=80
    )
    owner = filters.CharFilter(field_name="owner__slug", label="Its owner's slug")
    format = filters.ChoiceFilter(choices=FORMATS)
    set = IdFilter(field_name="set")
    team = filters.CharFilter(field_name="team__team", label="A franchise's key, such as LAL")
    ruleset = IdFilter(field_name="ruleset")
    card = IdFilter(method="holding", label="The id of a card that it holds")
    min_wins = IdFilter(field_name="wins", lookup_expr="gte", label="Series won, at least")
    sort = filters.ChoiceFilter(
        method="sorted_by",
        choices=[("updated", "Latest"), ("record", "Best record"), ("name", "Name")],
        label="`record` is Series won less Series lost",
    )

    class Meta:
        model = Deck
        fields = ["game", "legal", "visibility"]

    def holding(self, decks: QuerySet[Deck], _name: str, card: int) -> QuerySet[Deck]:
        return decks.filter(pk__in=Slot.objects.filter(card=card).values("deck"))

    def sorted_by(self, decks: QuerySet[Deck], _name: str, sort: str) -> QuerySet[Deck]:
        return decks.order_by(*SORTS[sort])
