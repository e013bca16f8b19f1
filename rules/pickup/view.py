"""What one seat may know, built from an allow-list."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine import SEATS
from rules.pickup.cards import Card
from rules.pickup.court import Court
from rules.pickup.state import Setup, State


@dataclass(slots=True)
class View:
    seat: int | None
    cards: Sequence[Card]  # the whole deck, in its printed order, which both GMs know
    pile_size: int
    discards: Sequence[int]
    pool: Sequence[int]
    hands: Sequence[Sequence[int]]  # one that is face down to this seat is empty
    court: Court
    sparked: Sequence[int]
    points: Sequence[int]
    wins: Sequence[int]


def view(setup: Setup, state: State, seat: int | None) -> View:
    return View(
        seat=seat,
        cards=setup.cards,
        pile_size=len(state.pile),
        discards=tuple(state.discards),
        pool=tuple(state.pool),
        hands=[tuple(state.hands[one]) if one == seat or not state.dealt else () for one in SEATS],
        court=state.court,
        sparked=tuple(state.sparked),
        points=tuple(state.points),
        wins=tuple(state.wins),
    )
