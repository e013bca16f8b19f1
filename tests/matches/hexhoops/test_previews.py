"""What the court tells a coach before a choice."""

import json

import pytest

from cards.hexhoops.drawing import HALF_HEIGHT, centre
from matches.board.sitting import plain
from matches.games.hexhoops.controls import control
from matches.games.hexhoops.stage import Stage
from rules.engine import Sight
from rules.hexhoops.picture import Picture, draw
from rules.hexhoops.prompts import move_answer, play_answer
from tests.rules.hexhoops.rig import AWAY, GUARD, HANDLER, MATE, PASSES, Scene, out
from tests.rules.hexhoops.teams import SUBJECT
from tests.support.events import visible_to


def shown(scene, card, pose):
    """The tone and the number on the pose's hex, and the note for its facing."""
    picture = Picture(scene.kit, scene.floor, scene.state.hands, [])
    previews = json.loads(control(picture, plain(scene.prompts[0]), ["Ann", "Ben"]).details["previews"])
    table = previews["tables"][previews["plays"][card][0]["table"]]
    tone, chance, notes = next(row[3:] for row in table if row[:2] == [*pose[:2]])
    return tone, chance, previews["notes"][notes[pose[2]]]


@pytest.mark.parametrize(
    ("guard", "tone", "chance", "note"),
    [
        (out(9), "open", 55, "Open: 55% to score 2, 0% Mistake · 0 of 0 Move"),
        (out(1, AWAY), "guarded", 35, "Guarded: 35% to score 2, 20% Mistake · 0 of 0 Move"),
        (out(2, AWAY), "guarded", 19, "Guarded: 35% to score 2, 20% Mistake · a hand check to beat first (55%)"),
    ],
)
def test_a_hex_shows_the_pressure_and_the_chance_with_any_hand_check_counted_in(guard, tone, chance, note):
    *on_the_hex, words = shown(Scene({GUARD: guard}, stats={HANDLER: {"move": 0}}), "shot", out(3))
    assert (on_the_hex, words[: len(note)]) == ([tone, chance], note)


@pytest.mark.parametrize(
    ("skill", "reaction", "note"),
    [("shot", "contest", "Contested: 52.5% to score 2, 13.8% Mistake"), ("pass", "jump_the_lane", "30% stolen")],
)
def test_a_reaction_shows_what_it_leaves_the_attempt(skill, reaction, note):
    scene = Scene({GUARD: out(1, AWAY), MATE: out(3, row=3)}, [PASSES], ([], ["jump_the_lane"]))
    scene.plays(skill, receiver=MATE if skill == "pass" else None).says(GUARD)
    assert note in shown(scene, reaction, out(1, AWAY))[2]


def test_whatever_the_court_offers_is_legal():
    offered = 0
    for number, match in enumerate(SUBJECT.random_play(2)):
        for seat, prompt in match.pending.items() if number % 9 == 0 else ():
            picture = draw(match.setup, visible_to(match.events, seat), Sight.of(seat))
            details = control(picture, plain(prompt), ["Ann", "Ben"]).details
            previews = json.loads(details["previews"]) if details else {"plays": {}}
            for card, plays in previews["plays"].items():
                for one in plays:
                    for q, r, facing, *_ in previews["tables"][one["table"]][::5]:
                        extras = {"card": card or None, "receiver": one["receiver"]}
                        given = {name: value for name, value in extras.items() if value is not None}
                        prompt.check(move_answer(one["player"], (q, r, facing)) | given)
                        offered += 1
    assert offered > 100


def test_on_a_fast_break_the_court_shows_every_hex_that_a_player_could_run_back_to():
    scene = Scene({HANDLER: (1, 0, AWAY)}, actions=(3, 3))
    picture = Picture(scene.kit, scene.floor, scene.state.hands, [])
    asked = control(picture, plain(scene.prompts[0]), ["Ann", "Ben"])
    scene.prompts[0].check(play_answer("keep_possession", HANDLER, (-5, 0, AWAY)))
    _, top, _, height = map(float, Stage(scene.setup, picture, asked, 0).view_box.split())
    assert centre((-5, 0))[1] + HALF_HEIGHT <= top + height
