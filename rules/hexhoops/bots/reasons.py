"""Why `quick` gave an answer, in a sentence."""

from rules.hexhoops.attempts import Roll, bbiq_chance, skill_modifiers
from rules.hexhoops.cards import SHOT, SKILL
from rules.hexhoops.court import distance, points_from
from rules.hexhoops.positioning import on_the_ball, pressure_at
from rules.hexhoops.prompts import pose_in
from rules.hexhoops.view import View
from rules.prompts import Answer, Prompt

_FOR_DECLINING = {
    "lineup": "Nobody on the bench is better than the five who are on.",
    "defense": "Everyone is already where he should be.",
    "move": "Nobody else gains by moving.",
    "burst": "He is best off where he is.",
    "react": "No Reaction in reach would make the attempt enough harder.",
    "reaction": "No Reaction in reach would make the attempt enough harder.",
    "highlight": "No Highlight in hand is worth its second here.",
    "fast_break": "The defense is already back, and your Scheme is not built to run.",
}
_FOR_ACTING = {
    "schemes": "The other coach's Schemes are hidden, so any pair is as good as another.",
    "lineup": "With their statuses counted, these are your best five.",
    "reaction": "Of your Reactions, this one takes most from the attempt.",
    "highlight": "It is worth more than the second that it uses up.",
    "fast_break": "You have the pace or the numbers, and a break costs nothing on the shot clock.",
    "stumble": "That leaves him farthest from the hoop.",
}


def reason_for(prompt: Prompt, view: View, answer: Answer) -> str:
    if answer is None or answer is False:
        return _FOR_DECLINING[prompt.kind]
    if prompt.kind in _FOR_ACTING:
        return _FOR_ACTING[prompt.kind]
    if prompt.kind == "react":
        passes = bbiq_chance(view.bbiq(answer))
        return f"{view.name(answer)} can make the attempt harder, and Reacts in time {passes:.0%} of the time."
    if "card" in answer and view.kit.cards[answer["card"]].type == SKILL:
        return _for_a_skill(view, answer)
    return _for_a_move(view, answer, later=prompt.kind == "move")


def _for_a_skill(view: View, answer: Answer) -> str:
    floor, card, pose = view.floor, view.kit.cards[answer["card"]], pose_in(answer)
    roll = Roll(sum(skill_modifiers(view, card, pose).values()), pressure_at(floor, pose))
    odds = f"{roll.chances.success:.0%} {roll.pressure.title()}, before any hand check or Reaction"
    if card.skill == SHOT:
        return f"This is the best look that the clock promises: {points_from(pose, floor.offense)} points at {odds}."
    if "receiver" in answer:
        return f"{view.name(answer['receiver'])} should have a better look. The Pass is {odds}."
    return f"Beating his man leads to a better Shot. It is {odds}."


def _for_a_move(view: View, answer: Answer, later: bool) -> str:
    floor, player, pose = view.floor, answer["player"], pose_in(answer)
    name, defender = view.name(player), on_the_ball(floor)
    if player in floor.defenders:
        man = min(floor.attackers, key=lambda it: distance(floor.pose(it), pose))
        return f"{name} gets between {view.name(man)} and the hoop."
    if player == floor.handler:
        return f"{name} {'pushes the ball up the floor' if floor.actions else 'looks for a better Shot'}."
    if later and distance(pose, floor.pose(defender)) == 1:
        return f"{name} screens {view.name(defender)}, to make him late to the ball."
    return f"{name} gets into position for a Pass."
