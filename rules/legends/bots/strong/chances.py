"""From figures to the chance of winning a Game.

A *lean* is what one matchup adds to the log-odds of the Game. The weights are a logistic fit to Games between `quick`
bots: see `benchmarks/fit_leans.py`.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from rules.figures import Figure


class Weights(NamedTuple):
    ahead: Sequence[float]  # for each of the five stats, of being ahead at all
    lead: Sequence[float]  # and of the size of the lead, which events must overturn
    class_gap: float  # of a very long lead
    scoring: float  # of the better PPG whatever the stat, for Hot Hand


# As lineups are assigned, when Team Events may yet move them; and once those are done.
ASSIGNED = Weights((0.12, 0.14, 0.28, 0.09, 0.21), (0.45, 0.39, 0.21, 0.45, 0.16), 0.16, 0.1)
SETTLED = Weights((0.28, 0.48, 0.79, 0.34, 0.38), (0.85, 0.65, 0.32, 0.86, 0.66), -0.15, 0.22)
HOME_LEAN = 0.46
# Home names the stat in overtime and wins a tie, so a drawn matchup or a star's bonus point mostly serves Home.
HOME_WINS_OVERTIME = 0.98
TIE_LEAN = 0.08
STAR_LEAN = 0.12
# What a little more lean in a later Game adds to the chance of winning it.
CHANCE_PER_LEAN = 0.21


class Matchup(NamedTuple):
    won: float
    lost: float
    points: int = 1


def leans(ours: Sequence[Figure], theirs: Sequence[Figure], weights: Weights, tie: float) -> list[float]:
    """For each of the five stats."""
    scoring = weights.scoring * (ours[0] - theirs[0]) / (ours[0] + theirs[0] + 1)
    found = []
    for own, other, ahead, lead in zip(ours, theirs, weights.ahead, weights.lead, strict=True):
        gap = abs(own - other) / (own + other + 1)
        size = ahead + lead * gap / (gap + 0.1) + weights.class_gap * gap / (gap + 0.5)
        found.append(scoring + (size if own > other else -size if own < other else tie))
    return found


def chance_from(lean: float) -> float:
    """Close to the logistic curve."""
    return 0.5 + lean / (2 * sqrt(3.5 + lean * lean))


def matchup_from(lean: float, *, level: bool, points: int) -> Matchup:
    """A matchup before the Player Events, from its settled lean."""
    if level:
        return Matchup(0.25, 0.25, points)
    won = min(max(0.5 + 0.4 * lean, 0.03), 0.97)
    return Matchup(won, 1 - won, points)


def game_chance(matchups: Iterable[Matchup], lead: int, *, home: bool) -> float:
    """The chance of winning a Game from a lead in points, with these matchups still to play."""
    margins = {lead: 1.0}
    for won, lost, points in matchups:
        after: dict[int, float] = {}
        for step, likelihood in ((points, won), (-points, lost), (0, 1 - won - lost)):
            if likelihood > 1e-9:
                for margin, chance in margins.items():
                    after[margin + step] = after.get(margin + step, 0.0) + chance * likelihood
        margins = after
    total = margins.get(0, 0.0) * (HOME_WINS_OVERTIME if home else 1 - HOME_WINS_OVERTIME)
    for margin, chance in margins.items():
        if margin > 0:
            total += chance
    return total
