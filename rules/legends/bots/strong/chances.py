"""From figures to the chance of winning a Game.

A *lean* is a log-odds: what one matchup adds to that of the Game, or that of the matchup itself. The weights were
fitted by maximum likelihood to 45,000 Games between `quick` bots, half of whose lineups were set at random.
`scripts/benchmark fit_strong` fits the three sets of `Weights` afresh, and compares them with these.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.figures import Figure
from rules.legends.cards import PlayerCard, Stat
from rules.legends.matchup import higher


class Weights(NamedTuple):
    ahead: Sequence[float]  # for each of the five stats, of being ahead at all
    lead: Sequence[float]  # and of the size of the lead, which events must overturn
    class_gap: float  # of a very long lead
    scoring: float  # of the better PPG whatever the stat, for Hot Hand


# As lineups are assigned, when Team Events may yet move them; and once those are done.
ASSIGNED = Weights((0.1, 0.09, 0.31, 0.08, 0.12), (0.41, 0.41, 0.14, 0.43, 0.25), 0.16, 0.03)
SETTLED = Weights((0.3, 0.43, 0.89, 0.35, 0.54), (0.98, 0.86, 0.33, 0.97, 0.57), -0.19, 0.06)
# Of winning the matchup itself, before the Player Events.
MATCHUP = Weights((0.59, 0.77, 1.93, 0.73, 1.68), (1.31, 1.27, 0.02, 1.14, -0.68), 2.0, 0.11)
LONGER_CAREER, BETTER_SHOOTER = 0.14, 0.31
STAYS_TIED = 0.25
STAR_FACTOR = 1.3
HOME_LEAN = 0.43
# Home names the stat in overtime and wins a tie, so a tied matchup mostly serves Home.
HOME_WINS_OVERTIME = 0.98
TIE_LEAN = 0.08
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


def lean_of_the_back(stat: Stat, own: PlayerCard, other: PlayerCard) -> float:
    """What Veteran Experience and Free Throws add to a matchup, since either may be played on it."""
    signs = {0: 1, 1: -1, None: 0}
    lean = LONGER_CAREER * signs[higher(own.career.get(stat), other.career.get(stat))]
    if stat is Stat.POINTS:
        lean += BETTER_SHOOTER * signs[higher(own.back.get(Stat.FREE_THROWS), other.back.get(Stat.FREE_THROWS))]
    return lean


def chance_from(lean: float) -> float:
    """The logistic curve, with the first terms of the exponential's series."""
    size = abs(lean)
    odds = 1 + size * (1 + size / 2 * (1 + size / 3 * (1 + size / 4 * (1 + size / 5))))
    return (odds if lean > 0 else 1) / (odds + 1)


def matchup_from(lean: float, *, level: bool, points: int) -> Matchup:
    decided, won = 1 - STAYS_TIED * level, chance_from(lean)
    return Matchup(decided * won, decided * (1 - won), points)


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
