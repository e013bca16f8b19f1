"""What a Series is played with, and how it stands. A card is known by its place in the setup's deck."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.pickup.cards import Card, check_card, check_deck
from rules.pickup.court import EMPTY, Court

WINS_NEEDED = 2


class Format(StrEnum):
    DEALT = "dealt"
    DRAFTED = "drafted"


@dataclass(frozen=True)
class Setup:
    set_name: str
    cards: tuple[Card, ...]
    format: Format
    abilities: bool
    # For whoever keeps the set: which one it is, and whether everyone could see it when the Series began.
    set_id: int | None = None
    set_was_public: bool = False


def new_setup(set_name: str, cards: Sequence[Card], format: Format = Format.DEALT, abilities: bool = True) -> Setup:
    """For practice, the cards go in without their abilities, so that nothing else need ask."""
    for card in cards:
        check_card(card)
    check_deck(cards)
    return Setup(
        set_name, tuple(card if abilities else replace(card, abilities=()) for card in cards), format, abilities
    )


@dataclass
class State:
    pile: list[int] = field(default_factory=list)  # its top is its end
    discards: list[int] = field(default_factory=list)
    deals: int = 0  # Games begun, with those that were tied
    shuffles: int = 0
    tied: bool = False
    wins: list[int] = field(default_factory=lambda: [0, 0])
    # The rest is of the Game under way.
    pool: list[int] = field(default_factory=list)
    hands: list[list[int]] = field(default_factory=lambda: [[], []])
    dealt: bool = False  # the hands are face down
    court: Court = EMPTY
    points: list[int] = field(default_factory=lambda: [0, 0])
    sparked: list[int] = field(default_factory=list)


def start(setup: Setup) -> State:
    """The cards begin as discards, so that the first deal shuffles them."""
    return State(discards=list(range(len(setup.cards))))


def is_over(state: State) -> bool:
    return WINS_NEEDED in state.wins
