"""The small figures that every kind of record is made of."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

Pair = tuple[int, int]
IN_ORDER, LATEST_FIRST = ("played_on", "series_id"), ("-played_on", "-series_id")


@dataclass(frozen=True)
class Split:
    name: str
    won: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def share(self) -> int:
        """Per cent won."""
        return round(100 * self.won / self.played) if self.played else 0


def splits(rows: Iterable[tuple[str, bool, int]], labels: Mapping[str, str] | None = None) -> list[Split]:
    """Adds up (name, whether won, how many), the most played first. A row without a name is left out."""
    tally: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for name, won, count in rows:
        if name:
            tally[(labels or {}).get(name, name)][not won] += count
    return sorted((Split(name, *pair) for name, pair in tally.items()), key=lambda one: (-one.played, one.name))


def won_lost(counts: Iterable[tuple[bool, int]]) -> Pair:
    totals = [0, 0]
    for won, count in counts:
        totals[not won] += count
    return totals[0], totals[1]


@dataclass(frozen=True)
class Streaks:
    current: int  # wins in a row; below zero, losses
    longest: Pair  # of wins, and of losses

    @property
    def length(self) -> int:
        return abs(self.current)


def streaks(wins: Sequence[bool]) -> Streaks:
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(wins)]
    return Streaks(runs[-1] if runs else 0, (max([0, *runs]), -min([0, *runs])))
