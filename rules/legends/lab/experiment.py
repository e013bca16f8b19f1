"""What every experiment is: pieces of work that give counts, which add up the same in any order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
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
_EXTRA_EFFORT = {"strong": 12}
_Z_95 = 1.96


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


@dataclass(frozen=True, slots=True)
class Estimate:
    """A share, or a difference of shares, with its 95% confidence interval."""

    value: float
    low: float
    high: float
    trials: int


def share(hits: int, trials: int) -> Estimate:
    """With Wilson's interval, which holds near 0 and 1 and for few trials."""
    if not trials:
        return Estimate(0.5, 0, 1, 0)
    value, pull = hits / trials, _Z_95 * _Z_95 / trials
    middle = (value + pull / 2) / (1 + pull)
    reach = sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
    return _rounded(value, middle - reach, middle + reach, trials)


def paired_gain(better: int, worse: int, trials: int) -> Estimate:
    """Of one deck over another on the same seeds, from the seeds on which only one of them won."""
    if not trials:
        return Estimate(0, -1, 1, 0)
    value = (better - worse) / trials
    reach = _Z_95 * sqrt(max(better + worse - value * value * trials, 1)) / trials
    return _rounded(value, value - reach, value + reach, trials)


def above(estimate: Estimate, baseline: float) -> Estimate:
    return _rounded(estimate.value - baseline, estimate.low - baseline, estimate.high - baseline, estimate.trials)


def _rounded(value: float, low: float, high: float, trials: int) -> Estimate:
    return Estimate(round(value, 4), round(low, 4), round(high, 4), trials)
