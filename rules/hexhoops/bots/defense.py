"""Defense: stay between the ball and the hoop, pick up whoever is most dangerous, and React when the odds say to."""

from collections.abc import Iterator, Sequence

from rules.hexhoops.attempts import Roll, contested, roll_in_play, skill_in_play
from rules.hexhoops.bots.values import Threats, ball_value, shot_value, skill_value
from rules.hexhoops.cards import REACTION, SHIFT, SHOT
from rules.hexhoops.court import Pose, ahead, distance, facing_towards, points_from, sees, step
from rules.hexhoops.movement import reach, safe_reach
from rules.hexhoops.plays import ends, movers, playable
from rules.hexhoops.positioning import guards
from rules.hexhoops.prompts import move_answer, play_answer
from rules.hexhoops.state import HAND
from rules.hexhoops.view import View
from rules.prompts import Answer

WORTH_MOVING = 0.3
WORTH_REACTING = 0.03
CLOSE_COVER = 2
SPOTS_WEIGHED = 10  # the hexes in reach that are nearest to where he should be


def choose_movement(view: View, keys: Sequence[str]) -> Answer:
    """The longest Movement when somebody is far from his man, and otherwise the Fundamental."""
    floor = view.floor
    cards = [card for key in keys if (card := view.kit.cards[key]).who != SHIFT]
    loose = sum(all(distance(floor.pose(it), floor.pose(man)) > 3 for it in floor.defenders) for man in floor.attackers)
    stretched = floor.actions or loose >= 2 or floor.hand_sizes[floor.defense] == HAND
    card = max(cards, key=lambda it: it.extra_move + it.movers) if stretched else cards[0]
    players = movers(view, floor.defense, card)
    move = choose_move(view, players, [view.allowance(player, card) for player in players])
    return move and {"card": card.key, **move}


def choose_move(view: View, players: Sequence[int], allowances: Sequence[int]) -> Answer:
    floor, allowance = view.floor, dict(zip(players, allowances, strict=True))
    for defender, man in _assignments(view):
        if defender in allowance:
            start, marked = floor.pose(defender), floor.pose(man)
            cover = _Cover(view, marked, on_ball=man == floor.handler)
            if cover(start) < cover.enough:
                safe = safe_reach(floor, defender, allowance[defender])
                poses = reach(floor, defender, allowance[defender])
                ends = poses.on(sorted(poses.hexes, key=lambda at: distance(at, cover.spot))[:SPOTS_WEIGHED])
                best = max(ends, key=lambda it: cover(it) - (it not in safe))
                if cover(best) - cover(start) > WORTH_MOVING:
                    return move_answer(defender, best)
    return None


def _assignments(view: View) -> Iterator[tuple[int, int]]:
    """Each attacker with the nearest defender left, starting with the ball and then by the danger that they pose."""
    floor, threats = view.floor, Threats(view)
    free = floor.able(floor.defense)
    for man in sorted(floor.attackers, key=lambda it: (it != floor.handler, -threats.of(it, floor.pose(it), False))):
        if free:
            spot = step(floor.pose(man), facing_towards(floor.pose(man), floor.hoop))
            defender = min(free, key=lambda it: distance(floor.pose(it), spot))
            free.remove(defender)
            yield defender, man


class _Cover:
    """Scores a pose as cover for one attacker."""

    def __init__(self, view: View, man: Pose, on_ball: bool) -> None:
        hoop = view.floor.hoop
        hexes = distance(man, hoop)
        # Nobody is worth meeting far from the hoop, and a man without the ball is left a step.
        gap = max(hexes - 8, 1 if on_ball or hexes <= 3 else CLOSE_COVER)
        self.spot = man[:2]
        for _ in range(gap):
            self.spot = step(self.spot, facing_towards(self.spot, hoop))
        self.man, self.front, self.tight = man, ahead(man), on_ball and hexes <= 9
        self.enough = 3.5 if self.tight else 0

    def __call__(self, pose: Pose) -> float:
        score = sees(pose, self.man) - distance(pose, self.spot)
        if self.tight and score >= -1:
            return score + 2 * guards(pose, self.man) + 1.5 * (pose[:2] == self.front)
        return score


def value_of(view: View, roll: Roll) -> float:
    """To the offense, of the Skill in play."""
    floor, card = view.floor, skill_in_play(view)
    later = ball_value(view, card.seconds)
    if card.skill == SHOT:
        return shot_value(roll, points_from(floor.pose(floor.handler), floor.offense), later)
    return skill_value(card, roll, later + 0.1 * card.sets_up, later)


def best_reaction(view: View, defender: int) -> tuple[float, Answer]:
    """The points that it saves, and the answer."""
    floor, roll = view.floor, roll_in_play(view)
    cards = [view.kit.cards[key] for key in playable(view, floor.defense, view.hand, REACTION)]
    saved = {
        card.key: value_of(view, roll) - value_of(view, contested(view, roll.bonus, defender, card)) for card in cards
    }
    for card in sorted(cards, key=lambda it: -saved[it.key]):
        if saved[card.key] > WORTH_REACTING and (poses := ends(view, card, defender)):
            safe = safe_reach(floor, defender, view.allowance(defender, card))
            pose = min(poses, key=lambda it: (it not in safe, distance(it, floor.hoop)))
            return saved[card.key], play_answer(card.key, defender, pose)
    return 0, None


def choose_reactor(view: View, defenders: Sequence[int]) -> int | None:
    saved = {defender: best_reaction(view, defender)[0] * view.bbiq(defender) for defender in defenders}
    best = max(saved, key=saved.__getitem__)
    # Against anything but a Shot, to React is to give up the Movement that would follow it.
    cost = 0 if skill_in_play(view).skill == SHOT else 1
    return best if saved[best] > cost else None
