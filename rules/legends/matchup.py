"""One position's comparison: a pure function that the Series and the bots share."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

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

_SHOOTING = Stat.FREE_THROWS
_Side: TypeAlias = tuple[Sequence[PlayerCard], Sequence[PlayerEvent], Figure]  # starters, events, Blocks bonus
_Sum: TypeAlias = tuple[Figure, Figure, int, Figure]


class Working(NamedTuple):
    """One side's arithmetic: `value = base * (1 + percent / 100) + flat`."""

    value: Figure
    base: Figure
    percent: int = 0
    flat: Figure = 0


def higher(first: Figure | None, second: Figure | None) -> int | None:
    """The seat with the higher figure. A tie, or a missing figure, is nobody's."""
    if first is None or second is None or first == second:
        return None
    return 0 if first > second else 1


def settle(position: int, printed: Stat, first: _Side, second: _Side) -> tuple[Stat, _Sum, _Sum, PlayerEvent | None]:
    """The stat compared, each side's `Working`, and the event that discarded all the others, if one did.

    They are plain tuples, which are much quicker to make: bots call this some hundreds of times in a Series.
    """
    stat = printed
    if first[1] or second[1]:
        events = (*first[1], *second[1])
        one, other = first[0][position], second[0][position]
        if VETERAN_EXPERIENCE in events and stat in one.career and stat in other.career:
            return stat, _outright(one.career[stat]), _outright(other.career[stat]), VETERAN_EXPERIENCE
        if FREE_THROWS in events and _SHOOTING in one.back and _SHOOTING in other.back:
            return _SHOOTING, _outright(one.back[_SHOOTING]), _outright(other.back[_SHOOTING]), FREE_THROWS
        if HOT_HAND in events:
            stat = Stat.POINTS
    return stat, _work_out(position, stat, first), _work_out(position, stat, second), None


def _outright(value: Figure) -> _Sum:
    return value, value, 0, 0


def _work_out(position: int, stat: Stat, side: _Side) -> _Sum:
    starters, events, blocks_bonus = side
    base, percent = starters[position].back[stat], 0
    flat = blocks_bonus if blocks_bonus and stat is Stat.BLOCKS else 0
    if not events:
        return base + flat, base, percent, flat
    if SWITCHING_DEFENSE in events and stat in SWITCHING_DEFENSE.goes_on:
        base = next_figure_up(starters, position, stat) or base
    for event in events:
        percent += event.percent
        flat += event.flat.get(stat, 0)
    # Averages are whole tenths, so the division leaves nothing over.
    return base * (100 + percent) // 100 + flat, base, percent, flat
