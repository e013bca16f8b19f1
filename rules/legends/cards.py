"""Player cards, and the stats and positions by which they are compared."""

from dataclasses import dataclass
from enum import StrEnum

from rules.figures import Figure

POSITIONS = ("PG", "SG", "SF", "PF", "C")
STARTERS = len(POSITIONS)
TEAM_SIZE = 8
# Where a Free Throws marker lies when no position compares Points.
BENCH_SPOT = STARTERS


class Stat(StrEnum):
    POINTS = "points"
    ASSISTS = "assists"
    REBOUNDS = "rebounds"
    STEALS = "steals"
    BLOCKS = "blocks"
    FREE_THROWS = "free_throws"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


FIVE_STATS = (Stat.POINTS, Stat.ASSISTS, Stat.REBOUNDS, Stat.STEALS, Stat.BLOCKS)
STAT_NAMES = tuple(stat.value for stat in FIVE_STATS)


@dataclass(frozen=True, slots=True)
class PlayerCard:
    """A card as a Series sees it. A figure that the card lacks is absent, never zero."""

    key: int
    name: str
    back: dict[Stat, Figure]
    career: dict[Stat, Figure]
    number: str = ""
    set_name: str = ""
    team: str = ""
