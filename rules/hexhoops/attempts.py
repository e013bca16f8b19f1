"""Attempt rolls and the charts that they are read on. Pure functions, which the bots and the board share."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rules.hexhoops.cards import DRIBBLE, DRIVE, PASS, SHOT, Card
from rules.hexhoops.court import THREE_POINT_LINE, Hex, Pose, distance
from rules.hexhoops.players import tier_of
from rules.hexhoops.positioning import CONTESTED, GUARDED, OPEN, guards, pressure_at
from rules.hexhoops.state import Position

D20 = range(1, 21)
BBIQ_TARGET = 20
TARGETS = {OPEN: 20, GUARDED: 24}
BIG_MARGIN = 10
CLOSE_RANGE = 3
MID_RANGE, LONG_RANGE = -2, -6

SUCCESS, MISTAKE, STOLEN = "success", "mistake", "stolen"
NEAR_MISSES = {SHOT: "rebound", PASS: "loose_ball", DRIBBLE: "no_progress", DRIVE: "no_progress"}
# The highest roll of each row.
MISTAKE_CHART = {4: "foul", 9: "turnover", 14: "loose_ball", 18: "stumble", 20: "distracted"}


def mistake_on(roll: int) -> str:
    return next(result for highest, result in MISTAKE_CHART.items() if roll <= highest)


def bbiq_chance(bbiq: int) -> float:
    return sum(roll + bbiq >= BBIQ_TARGET for roll in D20) / len(D20)


def range_modifier(hexes: int) -> int:
    if hexes < THREE_POINT_LINE:
        return 0 if hexes <= CLOSE_RANGE else MID_RANGE
    return LONG_RANGE - (hexes - THREE_POINT_LINE)


def modifiers(position: Position, player: int, card: Card) -> dict[str, int]:
    """What a Skill or a Reaction adds to its D20, wherever it is played."""
    stat = position.stat(player, card.stat)
    return {"stat": stat, "card": card.bonus, "difficulty": min(0, tier_of(stat) - card.tier)}


def skill_modifiers(position: Position, card: Card, at: Hex | Pose, highlights: Sequence[Card] = ()) -> dict[str, int]:
    floor = position.floor
    parts = modifiers(position, floor.handler, card)
    if card.skill == SHOT:
        parts |= {"range": range_modifier(distance(at, floor.hoop)), "set_up": floor.set_up}
    return parts | {"highlights": sum(highlight.bonus for highlight in highlights)}


class Chances(NamedTuple):
    success: float
    near_miss: float
    mistake: float
    stolen: float
    foul: float  # by the defender; a part of `success`


class Roll(NamedTuple):
    """An attempt, all but its dice."""

    bonus: int
    pressure: str
    against: int = 0  # what a contesting defender adds to his own D20
    firm: bool = False
    steals: bool = False  # every failure gives the contesting defender the ball

    def target(self, defenders_roll: int) -> int:
        if self.pressure != CONTESTED:
            return TARGETS[self.pressure]
        score = defenders_roll + self.against
        return max(score, TARGETS[GUARDED]) if self.firm else score

    def outcome(self, skill: str, margin: int) -> str:
        if margin >= 0:
            return SUCCESS
        return STOLEN if self.steals else NEAR_MISSES[skill] if margin > -BIG_MARGIN else MISTAKE

    def is_foul(self, margin: int) -> bool:
        return self.pressure == CONTESTED and margin >= BIG_MARGIN

    @property
    def chances(self) -> Chances:
        return _chances(self)


@cache
def _chances(roll: Roll) -> Chances:
    margins = [own + roll.bonus - roll.target(other) for own in D20 for other in D20]
    outcomes = [roll.outcome(SHOT, margin) for margin in margins]
    counts = *map(outcomes.count, (SUCCESS, NEAR_MISSES[SHOT], MISTAKE, STOLEN)), sum(map(roll.is_foul, margins))
    return Chances(*(count / len(margins) for count in counts))


def contests(reaction: Card, defender: Pose, handler: Pose) -> bool:
    return guards(defender, handler) and distance(defender, handler) <= reaction.farthest


def skill_in_play(position: Position, highlights: Sequence[Card] = ()) -> Card:
    assert position.floor.attempt
    changed = (highlight.becomes for highlight in highlights if highlight.becomes)
    return position.kit.cards[next(changed, position.floor.attempt.card)]


def roll_in_play(position: Position, highlights: Sequence[Card] = ()) -> Roll:
    """The Skill that has been played, as things stand."""
    floor, attempt = position.floor, position.floor.attempt
    assert attempt
    handler, card = floor.pose(floor.handler), skill_in_play(position, highlights)
    bonus = sum(skill_modifiers(position, card, handler, highlights).values())
    if attempt.reaction and attempt.defender is not None:
        reaction = position.kit.cards[attempt.reaction]
        # A Highlight may have turned the Skill into one that the Reaction does not answer.
        if card.skill in reaction.skills and contests(reaction, floor.pose(attempt.defender), handler):
            return contested(position, bonus, attempt.defender, reaction)
    return Roll(bonus, pressure_at(floor, handler))


def contested(position: Position, bonus: int, defender: int, reaction: Card) -> Roll:
    against = sum(modifiers(position, defender, reaction).values())
    return Roll(bonus, CONTESTED, against, position.floor.firm_contests, reaction.steals)
