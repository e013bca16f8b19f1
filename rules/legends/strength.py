"""How good a card is: how often it would win a matchup against a card drawn from a field."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypeAlias

from rules.figures import Figure
from rules.legends.cards import FIVE_STATS, POSITIONS, Stat
from rules.legends.win_conditions import WinCondition

Back: TypeAlias = Mapping[Stat, Figure]

# A team of eight seldom has more than its best three to choose from at a position.
DEPTH = 3


class Yardstick:
    """Every measure is a share, from 0 to 1. They advise a GM, and decide no result."""

    def __init__(self, field: Iterable[Back], win_conditions: Sequence[WinCondition]) -> None:
        backs = list(field)
        self._field = {stat: sorted(back[stat] for back in backs) for stat in FIVE_STATS}
        copies = [card.stats for card in win_conditions for _ in range(card.copies)]
        # At each position, the share of the Win Condition deck that compares each stat.
        self.asked = [
            {stat: count / len(copies) for stat, count in Counter(stats[position] for stats in copies).most_common()}
            for position in range(len(POSITIONS))
        ]

    def beats(self, stat: Stat, value: Figure) -> float:
        """The share of the field that this figure beats, counting a tie as half."""
        field = self._field[stat]
        return (bisect_left(field, value) + bisect_right(field, value)) / (2 * len(field)) if field else 0.5

    def at_positions(self, back: Back) -> list[float]:
        wins = {stat: self.beats(stat, back[stat]) for stat in FIVE_STATS}
        return [sum(share * wins[stat] for stat, share in asked.items()) for asked in self.asked]

    def strength(self, back: Back) -> float:
        """The mean of its two best positions, because rotation lets nobody keep one."""
        return fmean(sorted(self.at_positions(back))[-2:])


@dataclass(frozen=True, slots=True)
class PositionCover:
    position: str
    asked: dict[Stat, float]
    rating: float
    best: list[int]  # places in the deck, the best first


@dataclass(frozen=True, slots=True)
class StatCover:
    stat: Stat
    weight: float  # its share of all matchups
    average: Figure
    rating: float


def position_cover(backs: Sequence[Back], yardstick: Yardstick) -> list[PositionCover]:
    ratings, covers = [yardstick.at_positions(back) for back in backs], []
    for number, position in enumerate(POSITIONS):
        here = [rating[number] for rating in ratings]
        best = sorted(range(len(backs)), key=here.__getitem__, reverse=True)[:DEPTH]
        covers.append(PositionCover(position, yardstick.asked[number], fmean(here[place] for place in best), best))
    return covers


def stat_cover(backs: Sequence[Back], yardstick: Yardstick) -> list[StatCover]:
    return [
        StatCover(
            stat,
            fmean(asked.get(stat, 0) for asked in yardstick.asked),
            sum(back[stat] for back in backs) // len(backs),
            fmean(yardstick.beats(stat, back[stat]) for back in backs),
        )
        for stat in FIVE_STATS
    ]
