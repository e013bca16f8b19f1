"""What things are worth to the offense, in points. The constants are rough, and were settled by simulation."""

from functools import cache

from rules.hexhoops.attempts import Roll, modifiers, range_modifier
from rules.hexhoops.cards import PASS, SHOT, SKILL, Card
from rules.hexhoops.court import THREE_POINT_LINE, Hex, Pose, distance, within
from rules.hexhoops.positioning import GUARDED, GUARDING_RANGE, OPEN
from rules.hexhoops.state import Position

# The ball with this many seconds left, and no good look yet.
BALL = (0.0, 0.35, 0.55, 0.7, 0.8, 0.86, 0.9, 0.94, 0.97, 1.0, 1.0)
LUCKY_BOUNCE = 1 / 6
OFFENSIVE_REBOUND = 0.25
KEPT_LOOSE, KEPT_AFTER_MISTAKE = 0.45, 0.4
FOUL = 0.6
GIVEAWAY = 0.3  # what a turnover costs besides the possession
# How often a player who is covered, or one who is free, gets his Shot off Open.
OPEN_IF_COVERED, OPEN_IF_FREE = 0.45, 0.85
# A hex nearer is worth this to a player who is still out of range.
APPROACH = 0.02


def ball_value(position: Position, seconds: int) -> float:
    """After this many more seconds. A fast break that runs out still leaves a whole shot clock."""
    floor = position.floor
    return BALL[-1] if floor.actions else BALL[max(0, floor.clock - seconds)]


def shot_value(roll: Roll, points: int, later: float) -> float:
    success, near_miss, mistake, _stolen, foul = roll.chances
    off_the_rim = LUCKY_BOUNCE * points + OFFENSIVE_REBOUND * later
    return success * points + near_miss * off_the_rim + mistake * _at_risk(KEPT_AFTER_MISTAKE, later) + foul * FOUL


def skill_value(card: Card, roll: Roll, gain: float, later: float) -> float:
    """Of a Pass, Dribble or Drive whose success is worth `gain`."""
    success, near_miss, mistake, stolen, foul = roll.chances
    astray = near_miss * _at_risk(KEPT_LOOSE if card.skill == PASS else 1, later)
    return success * gain + astray + mistake * _at_risk(KEPT_AFTER_MISTAKE, later) - stolen * GIVEAWAY + foul * FOUL / 3


def _at_risk(kept: float, later: float) -> float:
    return kept * later - (1 - kept) * GIVEAWAY


class Threats:
    """What each attacker could do with the ball, from anywhere, in the second to come."""

    def __init__(self, position: Position, hand: tuple[str, ...] = (), set_up: int = 0) -> None:
        self.position, self.set_up = position, set_up
        floor, cards = position.floor, position.kit.cards
        at_hand = [cards[SHOT], *(cards[key] for key in sorted(set(hand)))]
        self._shots = [card for card in at_hand if card.type == SKILL and card.skill == SHOT]
        self._hoop, self._later = floor.hoop, ball_value(position, 2)
        able = floor.able(floor.defense)
        self._covered = {at for defender in able for at in within(floor.at(defender), GUARDING_RANGE)}
        self._bonuses: dict[int, dict[str, int]] = {}
        self._known: dict[tuple[int, int, bool], float] = {}

    def of(self, player: int, at: Hex | Pose, covered: bool | None = None) -> float:
        key = player, distance(at, self._hoop), at[:2] in self._covered if covered is None else covered
        if key not in self._known:
            self._known[key] = self._work_out(*key)
        return self._known[key]

    def _work_out(self, player: int, hexes: int, covered: bool) -> float:
        # His Half-Move can take him a hex nearer, and still leave him a pivot.
        return max(self._from(player, near, covered) for near in {hexes, max(1, hexes - 1)}) - APPROACH * hexes / 10

    def _from(self, player: int, hexes: int, covered: bool) -> float:
        cards = [card for card in self._shots if card.nearest <= hexes <= card.farthest]
        if not cards:
            return 0.4 - APPROACH * hexes
        if player not in self._bonuses:
            self._bonuses[player] = {it.key: sum(modifiers(self.position, player, it).values()) for it in self._shots}
        bonuses = self._bonuses[player]
        return _look(max([bonuses[card.key] for card in cards]) + self.set_up, hexes, covered, self._later)


@cache
def _look(bonus: int, hexes: int, covered: bool, later: float) -> float:
    points, share = 2 + (hexes >= THREE_POINT_LINE), OPEN_IF_COVERED if covered else OPEN_IF_FREE
    free, guarded = (shot_value(Roll(bonus + range_modifier(hexes), it), points, later) for it in (OPEN, GUARDED))
    return share * free + (1 - share) * guarded
