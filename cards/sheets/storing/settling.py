"""After new seasons or names: links the cards that were waiting for them, and works out the faces again."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from cards import catalogue, turns
from cards.models import Card, CardSet
from cards.sheets.linking.cards import link_card
from cards.sheets.linking.people import Doubt, People
from cards.sheets.meaning.sheet import CardRow, Person


def row_of(card: Card) -> CardRow:
    of_set = {"set_name": card.set.name, "year": card.set.year, "league": card.set.league}
    return CardRow(0, Person(card.name), team=card.team, fields={"rookie": card.rookie}, **of_set)  # type: ignore[arg-type]


def settle(sets: Iterable[CardSet]) -> None:
    people_of = cache(People)
    for card_set in sets:
        links = {}
        for card in card_set.cards.filter(player=None).select_related("team"):
            with suppress(Doubt):
                links[card.pk] = link_card(row_of(card), people_of(card_set.owner_id), may_add=False).id
        with turns.in_turn():
            for pk, player in links.items():
                Card.objects.filter(pk=pk, player=None).update(player=player)
            catalogue.refresh([card_set])
