"""How the apps above take part in an import, since `cards` never imports them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class DeckState:
    id: int
    name: str
    url: str
    owner: int
    public: bool
    legal: bool
    why_illegal: Callable[[], str]


@dataclass(frozen=True)
class DeckWatcher:
    sets_in_play: Callable[[], Collection[int]]  # those on which a legal deck depends
    decks_of: Callable[[Collection[int]], list[DeckState]]


DECK_WATCHERS: list[DeckWatcher] = []
