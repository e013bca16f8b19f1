"""A deck for another game is a Team Mode roster with more besides. That game says here what the rest is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from decks.models import Deck
from rules.problems import Problem

# All that a deck holds besides its roster, as JSON, by what a GM calls each part.
Parts: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class DeckGame:
    label: str
    page: str  # the name of the route that shows one, by its id
    problems: Callable[[Deck], Sequence[Problem]]  # beyond the roster's
    parts: Callable[[Deck], Parts]
    store: Callable[[Deck, Parts], None]


OTHER_GAMES: dict[str, DeckGame] = {}


def other_problems(deck: Deck | None) -> Sequence[Problem]:
    return OTHER_GAMES[deck.game].problems(deck) if deck and deck.game in OTHER_GAMES else ()


def parts_of(deck: Deck) -> Parts:
    return OTHER_GAMES[deck.game].parts(deck) if deck.game in OTHER_GAMES else {}


def store_parts(deck: Deck, parts: Parts) -> None:
    if parts:
        OTHER_GAMES[deck.game].store(deck, parts)
