"""Offense: take a Shot that beats what the clock still promises; otherwise pass, drive or get someone open."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from rules.chance import Stream
from rules.hexhoops.attempts import Roll, bbiq_chance, modifiers, range_modifier
from rules.hexhoops.bots.caution import Closer, closers
from rules.hexhoops.bots.screens import screen_for_the_ball
from rules.hexhoops.bots.values import Threats, ball_value, shot_value, skill_value
from rules.hexhoops.cards import MOVEMENT, PASS, SHOT, Card
from rules.hexhoops.court import Hex, Pose, ahead, distance, points_from, sees, within
from rules.hexhoops.movement import reach, safe_reach
from rules.hexhoops.plays import movers, receivers, why_not_from
from rules.hexhoops.positioning import is_posting_up, pressure_at
from rules.hexhoops.prompts import move_answer, play_answer
from rules.hexhoops.view import View
from rules.prompts import Answer

SECOND_THOUGHTS = 0.06  # plays that are this close in value are chosen between by chance
USE_IT_UP = 0.02  # a card from the hand will be replaced, so it is slightly preferred
WORTH_MOVING = 0.04
LOOK_LASTS = 0.85  # the share of a look that is left when the defense has had its move
SPOTS_WEIGHED = 12  # the best hexes in reach, for which each facing is looked at


class Idea(NamedTuple):
    value: float
    answer: Answer


class Stance(NamedTuple):
    pressure: str
    gets_off: float  # the chance of getting past any hand check
    closer: Closer | None


def choose_play(view: View, keys: Sequence[str], stream: Stream) -> Answer:
    ideas = list(_Planner(view).ideas([view.kit.cards[key] for key in keys]))
    return max(ideas, key=lambda idea: idea.value + SECOND_THOUGHTS * stream.random()).answer


def choose_move(view: View, players: Sequence[int], allowances: Sequence[int]) -> Answer:
    """A screen is left for a card's later moves, when the defender on the ball has made his own."""
    may_move = dict(zip(players, allowances, strict=True))
    if screen := screen_for_the_ball(view.floor, may_move):
        return move_answer(*screen)
    found = _Planner(view).best_move(may_move)
    return move_answer(*found[1:]) if found[0] > 0 else None


class _Planner:
    def __init__(self, view: View) -> None:
        self.view, self.floor = view, view.floor
        self.later = ball_value(view, 1)
        self._threats: dict[int, Threats] = {}
        self._stances: dict[int, dict[Pose, Stance]] = {}
        self._moves: dict[tuple[int, int], tuple[float, int, Pose]] = {}

    @cached_property
    def _closers(self) -> dict[Hex, Closer]:
        return closers(self.view)

    def threats(self, set_up: int = 0) -> Threats:
        if set_up not in self._threats:
            self._threats[set_up] = Threats(self.view, self.view.hand, set_up)
        return self._threats[set_up]

    def ideas(self, cards: Sequence[Card]) -> Iterator[Idea]:
        for card in cards:
            ideas = self._movements(card) if card.type == MOVEMENT else self._skills(card)
            if best := max(ideas, key=lambda idea: idea.value, default=None):
                yield Idea(best.value + USE_IT_UP * (not card.fundamental), best.answer)

    def _outlook(self, threat: float, seconds: int = 1) -> float:
        """Of having the ball next second with this look: a good one is taken, and even a poor one leads somewhere."""
        if self.floor.time_left(self.floor.offense) <= seconds:
            return ball_value(self.view, seconds)
        usual, threat = ball_value(self.view, seconds), threat * LOOK_LASTS
        return max(threat, usual + 0.3 * (threat - usual))

    def stances(self, allowance: int) -> dict[Pose, Stance]:
        if allowance not in self._stances:
            floor, player = self.floor, self.floor.handler
            safe, passes = safe_reach(floor, player, allowance), bbiq_chance(self.view.bbiq(player))
            checkers = {floor.at(defender) for defender in floor.defenders}
            self._stances[allowance] = {
                pose: Stance(
                    pressure_at(floor, pose),
                    1 if pose in safe and ahead(pose) not in checkers else passes,
                    self._closers.get(pose[:2]),
                )
                for pose in reach(floor, player, allowance)
            }
        return self._stances[allowance]

    def _skills(self, card: Card) -> Iterator[Idea]:
        view, floor, player = self.view, self.floor, self.floor.handler
        allowance, later = view.allowance(player, card), ball_value(view, card.seconds)
        bonus = sum(modifiers(view, player, card).values())
        held_up = self._outlook(self.threats().of(player, floor.pose(player)), card.seconds)
        for receiver in receivers(view, card):
            target = floor.hoop if receiver is None else floor.at(receiver)
            if card.farthest and distance(floor.pose(player), target) > card.farthest + allowance:
                continue
            best: tuple[float, Pose] | None = None
            weighed = set()
            for pose, stance in self.stances(allowance).items():
                # Two ways to end the move are worth the same if they have this in common.
                alike = stance, card.skill == PASS or distance(pose, floor.hoop)
                if alike in weighed or not (card.blind or sees(pose, target)):
                    continue
                if not why_not_from(view, card, pose, receiver):
                    weighed.add(alike)
                    value = self._attempt(card, bonus, pose, stance, receiver, later)
                    value = stance.gets_off * value + (1 - stance.gets_off) * held_up
                    if best is None or value > best[0]:
                        best = value, pose
            if best:
                yield Idea(best[0], play_answer(card.key, player, best[1], receiver))

    def _attempt(self, card: Card, bonus: int, pose: Pose, stance: Stance, receiver: int | None, later: float) -> float:
        floor = self.floor
        if card.skill == SHOT:
            bonus += range_modifier(distance(pose, floor.hoop)) + floor.set_up
            value_of = partial(shot_value, points=points_from(pose, floor.offense), later=later)
        else:
            gain = self._outlook(self._threat_after(card, pose, receiver), card.seconds)
            value_of = partial(skill_value, card, gain=gain, later=later)
        value = value_of(Roll(bonus, stance.pressure))
        if stance.closer is None:
            return value
        # The defense Reacts only where that helps it.
        chance, roll = stance.closer.reaction_to(card, bonus, floor.firm_contests)
        return value + chance * min(0, value_of(roll) - value)

    def _threat_after(self, card: Card, pose: Pose, receiver: int | None) -> float:
        floor, threats = self.floor, self.threats(card.sets_up)
        if receiver is not None:
            return threats.of(receiver, floor.pose(receiver))
        nearer = floor.hoop[0], floor.hoop[1] + max(1, distance(pose, floor.hoop) - card.burst + 1)
        return max(threats.of(floor.handler, at, covered=True) for at in (pose, nearer))

    def _movements(self, card: Card) -> Iterator[Idea]:
        view, floor = self.view, self.floor
        gain, player, pose = self.best_move({it: view.allowance(it, card) for it in movers(view, floor.offense, card)})
        now = self.threats().of(floor.handler, floor.pose(floor.handler), covered=True)
        if floor.actions:
            value = self.later + (0.1 + gain if player == floor.handler else -0.1)
        elif player == floor.handler:
            value = self._outlook(self.threats().of(player, pose, covered=True))
        else:
            # A cut pays only if there is time for the Pass and the Shot.
            value = self._outlook(now) + (min(0.3 * gain, 0.1) if floor.clock >= 3 else -0.05)
        yield Idea(value, play_answer(card.key, player, pose))

    def best_move(self, allowances: dict[int, int]) -> tuple[float, int, Pose]:
        """The gain, the player and where he goes. Only the two with most to gain are looked at closely."""
        floor, threats = self.floor, self.threats(1)
        under_the_hoop = floor.hoop[0], floor.hoop[1] + 2

        def room(player: int) -> float:
            return threats.of(player, under_the_hoop, covered=False) - threats.of(player, floor.pose(player))

        if floor.actions:
            likely = [min(allowances, key=lambda it: (it != floor.handler, distance(floor.pose(it), floor.hoop)))]
        else:
            likely = sorted(allowances, key=room, reverse=True)[:2]
        for player in likely:
            if (player, allowances[player]) not in self._moves:
                self._moves[player, allowances[player]] = self._best_spot(player, allowances[player])
        return max(self._moves[player, allowances[player]] for player in likely)

    def _best_spot(self, player: int, allowance: int) -> tuple[float, int, Pose]:
        floor, threats, hoop = self.floor, self.threats(1), self.floor.hoop
        crowded = {at for mate in floor.attackers if mate != player for at in within(floor.at(mate), 2)}
        in_touch = (
            floor.in_bounds if floor.actions else within(floor.at(floor.handler), self.view.kit.cards[PASS].farthest)
        )
        hooks = any(self.view.kit.cards[key].needs_post for key in self.view.hand)
        start, poses = floor.pose(player), reach(floor, player, allowance)
        by_hex = {
            at: threats.of(player, at) - 0.12 * (at in crowded) - 0.1 * (at not in in_touch) for at in poses.hexes
        }

        def worth(pose: Pose) -> float:
            ready = sees(pose, hoop) or (hooks and distance(pose, hoop) <= 3 and is_posting_up(floor, pose))
            return by_hex[pose[:2]] - 0.2 * (not ready)

        likely = sorted(by_hex, key=lambda at: (-by_hex[at], at))[:SPOTS_WEIGHED]
        best = max([start, *poses.on(likely)], key=lambda pose: (worth(pose), -poses[pose]))
        gain = worth(best) - worth(start)
        return (gain, player, best) if gain > (0 if floor.actions else WORTH_MOVING) else (0, player, start)
