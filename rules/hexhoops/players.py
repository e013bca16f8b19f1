"""Player profiles, the formula that makes one from a card's back, and the statuses that change it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.figures import SCALE, Figure, figure

ROSTER = 8
ON_COURT = 5
OFFENSIVE_STATS = ("shot", "pass", "dribble", "drive")
DEFENSIVE_STATS = ("steal", "contest", "rebound")
BBIQS = ("offensive_bbiq", "defensive_bbiq")
STAT_NAMES = {stat: stat.title() for stat in (*OFFENSIVE_STATS, *DEFENSIVE_STATS)} | {
    "offensive_bbiq": "Offensive BBIQ",
    "defensive_bbiq": "Defensive BBIQ",
    "move": "Move",
}


@dataclass(frozen=True, slots=True)
class Player:
    key: int  # of his card
    name: str
    stats: dict[str, int]


def seat_of(player: int) -> int:
    """Players are numbered across both rosters: seat 0 has 0 to 7, and seat 1 has 8 to 15."""
    return player // ROSTER


def roster_of(seat: int) -> range:
    return range(seat * ROSTER, (seat + 1) * ROSTER)


def tier_of(value: int) -> int:
    return 1 if value <= 8 else 2 if value <= 11 else 3


class Status(NamedTuple):
    name: str
    change: int
    stats: tuple[str, ...]
    what: str
    house: bool = False


STATUSES = {
    "on_fire": Status("On Fire", 2, OFFENSIVE_STATS, "every offensive stat"),
    "brick_wall": Status("Brick Wall", 2, DEFENSIVE_STATS, "every defensive stat"),
    "locked_in": Status("Locked In", 2, BBIQS, "both BBIQs"),
    "ice_cold": Status("Ice Cold", -2, OFFENSIVE_STATS, "every offensive stat"),
    "gassed": Status("Gassed", -2, DEFENSIVE_STATS, "every defensive stat", house=True),
    "distracted": Status("Distracted", -2, BBIQS, "both BBIQs"),
}


class Formula(NamedTuple):
    """A base plus so much for each figure on the back, rounded half up and kept within bounds."""

    base: str
    weights: dict[str, str]
    least: int = 5
    most: int = 14

    def __call__(self, back: Mapping[str, Figure]) -> int:
        total = figure(self.base) * SCALE + sum(figure(weight) * back[name] for name, weight in self.weights.items())
        return min(self.most, max(self.least, (total + SCALE**2 // 2) // SCALE**2))


FORMULAS = {
    "shot": Formula("0", {"points": "0.14", "free_throws": "8"}),
    "pass": Formula("7", {"assists": "0.65"}),
    "dribble": Formula("6", {"points": "0.08", "assists": "0.5", "steals": "1", "blocks": "-0.7"}),
    "drive": Formula("5", {"points": "0.17", "rebounds": "0.15"}),
    "steal": Formula("6", {"steals": "3.5"}),
    "contest": Formula("8", {"steals": "0.8", "blocks": "2.2"}),
    "rebound": Formula("5", {"rebounds": "0.75"}),
    "offensive_bbiq": Formula("8", {"points": "0.1", "assists": "0.35"}, 8, 15),
    "defensive_bbiq": Formula("9.5", {"rebounds": "0.12", "steals": "1.5", "blocks": "1.2"}, 8, 15),
    "move": Formula("5", {"assists": "0.17", "rebounds": "-0.1", "steals": "0.3", "blocks": "-0.3"}, 4, 6),
}
USUAL_FREE_THROWS = figure("0.7")


def profile(back: Mapping[str, Figure]) -> dict[str, int]:
    """From the five averages and, if the card has one, its free throw percentage."""
    figures = {"free_throws": USUAL_FREE_THROWS, **back}
    return {stat: formula(figures) for stat, formula in FORMULAS.items()}


def depth_chart(players: Sequence[Player]) -> list[Player]:
    """The five with the best stats, from the playmaker to the rebounder, and then the bench."""
    best = sorted(players, key=lambda player: -sum(player.stats.values()))
    starters = sorted(best[:ON_COURT], key=lambda it: it.stats["rebound"] - it.stats["pass"] - it.stats["dribble"])
    return starters + best[ON_COURT:]
