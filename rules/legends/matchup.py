"""One position's comparison: a pure function that the Series and the bots share."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.figures import Figure
from rules.legends.cards import PlayerCard, Stat
from rules.legends.player_events import (
    FREE_THROWS,
    HOT_HAND,
    SWITCHING_DEFENSE,
    VETERAN_EXPERIENCE,
    PlayerEvent,
    next_figure_up,
)


class Side(NamedTuple):
    starters: Sequence[PlayerCard]
    events: Sequence[PlayerEvent] = ()
    blocks_bonus: Figure = 0


class Working(NamedTuple):
    """One side's arithmetic: `value = base * (1 + percent / 100) + flat`."""

    value: Figure
    base: Figure
    percent: int = 0
    flat: Figure = 0


class Comparison(NamedTuple):
    stat: Stat
    workings: tuple[Working, Working]
    decided_by: PlayerEvent | None = None  # the event that discarded all the others

    @property
    def values(self) -> tuple[Figure, Figure]:
        return self.workings[0].value, self.workings[1].value

    @property
    def winner(self) -> int | None:
        return higher(*self.values)


def higher(first: Figure | None, second: Figure | None) -> int | None:
    """The seat with the higher figure. A tie, or a missing figure, is nobody's."""
    if first is None or second is None or first == second:
        return None
    return 0 if first > second else 1


def compare(position: int, printed: Stat, first: Side, second: Side) -> Comparison:
    events = (*first.events, *second.events)
    one, other = first.starters[position], second.starters[position]
    if VETERAN_EXPERIENCE in events and printed in one.career and printed in other.career:
        return _outright(printed, one.career[printed], other.career[printed], VETERAN_EXPERIENCE)
    shooting = Stat.FREE_THROWS
    if FREE_THROWS in events and shooting in one.back and shooting in other.back:
        return _outright(shooting, one.back[shooting], other.back[shooting], FREE_THROWS)
    stat = Stat.POINTS if HOT_HAND in events else printed
    return Comparison(stat, (_work_out(position, stat, first), _work_out(position, stat, second)))


def _outright(stat: Stat, first: Figure, second: Figure, event: PlayerEvent) -> Comparison:
    return Comparison(stat, (Working(first, first), Working(second, second)), event)


def _work_out(position: int, stat: Stat, side: Side) -> Working:
    base = side.starters[position].back[stat]
    if SWITCHING_DEFENSE in side.events and stat in SWITCHING_DEFENSE.goes_on:
        base = next_figure_up(side.starters, position, stat) or base
    percent = 0
    flat = side.blocks_bonus if stat is Stat.BLOCKS else 0
    for event in side.events:
        percent += event.percent
        flat += event.flat.get(stat, 0)
    # Averages are whole tenths, so the division leaves nothing over.
    return Working(base * (100 + percent) // 100 + flat, base, percent, flat)
