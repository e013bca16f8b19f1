"""A deck for another game is a Team Mode roster with more besides. That game says here what the rest is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from decks.models import Deck
from rules.legends.formats import Problem


@dataclass(frozen=True)
class DeckGame:
    label: str
    page: str  # the name of the route that shows one, by its id
    problems: Callable[[Deck], Sequence[Problem]]  # beyond the roster's
    copy: Callable[[Deck, Deck], None]  # from the first to the second, which has its roster already


OTHER_GAMES: dict[str, DeckGame] = {}


def other_problems(deck: Deck | None) -> Sequence[Problem]:
    return OTHER_GAMES[deck.game].problems(deck) if deck and deck.game in OTHER_GAMES else ()
