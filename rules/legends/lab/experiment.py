"""What every experiment is: pieces of work that give counts, which add up the same in any order."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol, Self, TypeAlias

from rules.engine import Match, simulate
from rules.legends.game import LEGENDS
from rules.legends.ruleset import WINS_NEEDED
from rules.legends.state import Setup, State
from rules.legends.view import View

Counts: TypeAlias = Counter[str]
Played: TypeAlias = Match[Setup, State, View]

# Work is counted in Series between two `quick` bots. A piece is a few tenths of a second of it.
PIECE = 100
# What a bot adds to the CPU time of such a Series, in the same unit.
_EXTRA_EFFORT = {"strong": 21}


class Experiment(Protocol):
    """One round of an experiment, as a plain value that can be stored."""

    @property
    def series(self) -> int:
        """The most that it plays, over all its rounds."""

    @property
    def bots(self) -> tuple[str, str]: ...

    @property
    def pieces(self) -> int: ...

    def play(self, piece: int) -> Counts:
        """Depends on nothing but its arguments. `series` is among the counts."""

    def next_round(self, counts: Counts) -> Self | None: ...

    def findings(self, counts: Counts) -> object:
        """What this round's counts show so far."""


def effort(bots: Sequence[str]) -> int:
    """Of one Series between these bots."""
    return 1 + sum(_EXTRA_EFFORT.get(bot, 0) for bot in bots)


def cut_up(count: int, each: int) -> list[range]:
    """Things that each take so much effort, as pieces. The first is small, so that an estimate comes soon."""
    size = max(PIECE // each, 1)
    return [range(*ends) for ends in pairwise([0, *range(max(size // 4, 1), count, size), count])]


class OneRound:
    """An experiment that plays its Series, numbered from 0, and is done."""

    series: int
    bots: tuple[str, str]

    @property
    def pieces(self) -> int:
        return len(cut_up(self.series, effort(self.bots)))

    def numbers(self, piece: int) -> range:
        return cut_up(self.series, effort(self.bots))[piece]

    def next_round(self, counts: Counts) -> None:
        return None


def winner_of(match: Played) -> int:
    return int(match.state.teams[1].wins == WINS_NEEDED)


def first_seat_wins(setup: Setup, seed: int, bots: Sequence[str]) -> bool:
    return winner_of(simulate(LEGENDS, setup, seed, bots)) == 0
