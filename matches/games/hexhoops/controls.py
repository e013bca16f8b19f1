"""A control for each of Hex Hoops' prompts."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cards.hexhoops.drawing import ARROWS, COMPASS, on_screen
from matches.games.art import Asked, Control, Group, Option
from matches.games.hexhoops.previews import Previews, odds, percent
from rules.hexhoops.attempts import bbiq_chance, roll_in_play, skill_in_play
from rules.hexhoops.card_text import card_text
from rules.hexhoops.cards import OFFENSE, SHIFT, SHIFT_HEXES, SIDES, SKILL
from rules.hexhoops.court import FACINGS
from rules.hexhoops.picture import Picture
from rules.hexhoops.plays import could_contest, movers
from rules.hexhoops.view import View
from rules.prompts import Answer, Choose


@dataclass
class CourtControl(Control):
    """Answered on the court, by the script, which starts from `filled` if there is one."""

    filled: str = ""

    def fill_in(self, answer: Answer) -> None:
        super().fill_in(answer)
        self.filled = json.dumps(answer)


class LineupControl(Control):
    def fill_in(self, answer: Answer) -> None:
        """None keeps the five who are already filled in."""
        if answer is not None:
            super().fill_in(answer)


def control(picture: Picture, prompt: Asked, _names: Sequence[str]) -> Control:
    return CONTROLS[prompt["kind"]](picture, prompt)


def offers_nothing(prompt: Choose, view: View) -> bool:
    """A coach is asked about Highlights and Reactions whatever the hand holds, or the silence would show it."""
    choices = prompt.options[1:]
    return not (could_contest(view, view.hand, choices) if prompt.kind == "react" else choices)


def _on_the_court(picture: Picture, question: str, confirm: str, decline: str, **details: Any) -> CourtControl:
    offense = picture.floor.offense
    facings = sorted(FACINGS, key=lambda facing: (on_screen(facing, offense) + 2) % 6)
    details["facings"] = [(it, ARROWS[on_screen(it, offense)], COMPASS[on_screen(it, offense)]) for it in facings]
    details["shift"] = SHIFT_HEXES
    details["hexes"] = details["previews"].hexes
    details["previews"] = json.dumps(details["previews"].as_json(), separators=(",", ":"))
    return CourtControl(
        question,
        groups=[Group([Option(None, "", on_board=True)])],
        confirm=confirm,
        buttons=[Option(None, decline)],
        template="matches/hexhoops/play.html",
        details=details,
    )


def _play(picture: Picture, prompt: Asked) -> Control:
    floor, seat, previews = picture.floor, prompt["seat"], Previews(picture)
    cards, hand = [picture.kit.cards[key] for key in prompt["cards"]], picture.hands[seat] or []
    for card in cards:
        if card.who != SHIFT:
            players = movers(picture, seat, card) if prompt["player"] is None else [prompt["player"]]
            previews.add(card.key, card, {player: picture.allowance(player, card) for player in players})
    offered: list[dict[str, Any]] = [
        {"card": card, "copies": hand.count(card.key), "usable": card.who == SHIFT or bool(previews.plays[card.key])}
        for card in cards
    ]
    offered.sort(key=lambda it: (not it["usable"], it["card"].type != SKILL, it["card"].who == SHIFT))
    if prompt["kind"] == "reaction":
        question, decline = f"{picture.name(prompt['player'])} may React", "No Reaction"
    elif prompt["kind"] == "defense":
        question, decline = "Move your defense", "Stand still"
    else:
        question, decline = f"{picture.name(floor.handler)} has the ball", "Set up" if floor.actions else "Wait"
    return _on_the_court(
        picture, question, "Play", decline, previews=previews, cards=offered, attacking=seat == floor.offense
    )


def _move(picture: Picture, prompt: Asked) -> Control:
    previews, card = Previews(picture), picture.kit.cards[prompt["card"]]
    previews.add("", None, dict(zip(prompt["players"], prompt["move"], strict=True)))
    question = f"{card.name}: {'go past your man' if prompt['kind'] == 'burst' else 'move another player'}"
    attacking = prompt["seat"] == picture.floor.offense
    return _on_the_court(picture, question, "Move", "No more moves", previews=previews, attacking=attacking)


def _in_play(picture: Picture, highlight: str | None = None) -> str:
    floor, played = picture.floor, [picture.kit.cards[highlight]] if highlight else []
    return odds(picture, skill_in_play(picture, played), floor.pose(floor.handler), roll_in_play(picture, played))


def _skill(picture: Picture) -> str:
    return f"{picture.name(picture.floor.handler)}, {skill_in_play(picture).name}. {_in_play(picture)}."


def _react(picture: Picture, prompt: Asked) -> Control:
    able = could_contest(picture, picture.hands[prompt["seat"]] or (), prompt["options"][1:])
    if not able:
        return Control("Nobody is near enough to React", _skill(picture), buttons=[Option(None, "Play on")])
    buttons = [Option(it, f"{picture.name(it)} ({percent(bbiq_chance(picture.bbiq(it)))})") for it in able]
    advice = "A defender who tries must pass a BBIQ roll, and you give up your Movement this second."
    return Control("Does a defender React?", f"{_skill(picture)} {advice}", buttons=[*buttons, Option(None, "Nobody")])


def _highlight(picture: Picture, prompt: Asked) -> Control:
    cards = [picture.kit.cards[key] for key in prompt["options"] if key]
    if not cards:
        return Control("Ready to roll", _skill(picture), buttons=[Option(None, "Roll")])
    options = [Option(card.key, card.name, f"{card_text(card)} {_in_play(picture, card.key)}.") for card in cards]
    return Control(
        "Play a Highlight?",
        f"{_skill(picture)} A Highlight uses up the next second.",
        groups=[Group(options)],
        confirm="Play it",
        buttons=[Option(None, "Roll without one")],
    )


def _fast_break(picture: Picture, prompt: Asked) -> Control:
    own, other = (picture.scheme(seat).pace for seat in (prompt["seat"], 1 - prompt["seat"]))
    advice = f"You get a D4 + {own} actions and they get a D4 + {other}, before the shot clock starts."
    return Control("Run the fast break?", advice, buttons=[Option(True, "Run"), Option(False, "Set up")])


def _stumble(picture: Picture, prompt: Asked) -> Control:
    ways = sorted((on_screen(direction, picture.floor.offense), direction) for direction in prompt["options"])
    buttons = [Option(direction, f"{ARROWS[way]} {COMPASS[way].capitalize()}") for way, direction in ways]
    return Control(f"Which way does {picture.name(picture.floor.handler)} stumble?", buttons=buttons)


def _schemes(picture: Picture, prompt: Asked) -> Control:
    def group(side: str) -> Group:
        schemes = [picture.kit.schemes[key] for key in prompt[side]]
        options = [Option(it.key, it.name, art=it, chosen=it is schemes[0]) for it in schemes]
        return Group(options, side.title(), look="hex-schemes")

    advice = "They are revealed together, and last the whole game."
    return Control("Choose your Schemes", advice, [*map(group, SIDES)], listed=True, confirm="Reveal")


def _lineup(picture: Picture, prompt: Asked) -> Control:
    floor = picture.floor
    groups = [
        Group([Option(it, picture.name(it), on_board=True, chosen=it == on) for it in prompt["players"]])
        for on in floor.lineups[prompt["seat"]]
    ]
    first, spot = floor.possession == 1, picture.kit.schemes[floor.schemes[prompt["seat"]][OFFENSE]].handler + 1
    return LineupControl(
        "Choose your starters" if first else "Dead ball: any substitutions?",
        f"Spot {spot} brings the ball up." if first else "A player who goes to the bench loses his statuses.",
        groups,
        listed=True,
        confirm="Play on",
        template="matches/hexhoops/lineup.html",
    )


CONTROLS: dict[str, Callable[[Picture, Asked], Control]] = {
    "schemes": _schemes,
    "lineup": _lineup,
    "fast_break": _fast_break,
    "offense": _play,
    "defense": _play,
    "reaction": _play,
    "move": _move,
    "burst": _move,
    "react": _react,
    "highlight": _highlight,
    "stumble": _stumble,
}
