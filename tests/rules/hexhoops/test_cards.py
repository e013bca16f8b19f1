"""Every Action card, played. The numbers are written out here, so that a change to a card is a change to a test."""

import pytest

from rules.errors import IllegalDecision
from rules.hexhoops.card_text import card_text
from rules.hexhoops.house import CARDS
from rules.hexhoops.plays import ends
from tests.rules.hexhoops.rig import AWAY, GUARD, HANDLER, MATE, PASSES, Scene, contested, out

STATS = {HANDLER: {"shot": 12, "drive": 13, "pass": 14, "dribble": 12}, GUARD: {"contest": 12, "steal": 13}}
# Whose card, who may start, how many move, and with how much of a Move of 6.
MOVEMENTS = {
    "off_ball_movement": (0, [1, 2, 3, 4], 2, 6),
    "keep_possession": (0, [0], 1, 6),
    "pick_and_roll": (0, [0, 1, 2, 3, 4], 2, 6),
    "backdoor_cut": (0, [1, 2, 3, 4], 1, 9),
    "motion": (0, [1, 2, 3, 4], 4, 4),
    "push_the_pace": (0, [0], 1, 9),
    "rotate": (1, [8, 9, 10, 11, 12], 3, 6),
    "sprint_back": (1, [8, 9, 10, 11, 12], 2, 8),
}
# The nearest and the farthest, and the stat plus the bonus.
SHOTS = {
    "shot": (1, 9, 12),
    "layup": (1, 2, 14),
    "dunk": (1, 1, 17),
    "pull_up_jumper": (3, 6, 14),
    "spot_up_three": (7, 9, 13),
    "step_back_three": (7, 8, 13),
}
# The farthest, the stat plus the bonus, and what it sets up.
PASSES_ = {"pass": (8, 22, 1), "bounce_pass": (6, 25, 2), "outlet_pass": (16, 23, 1), "no_look_pass": (9, 23, 3)}
# The stat plus the bonus, the Move gained, and what it sets up.
BURSTS = {"crossover": (17, 3, 2), "spin_move": (19, 4, 2), "drive_the_lane": (18, 4, 1), "blow_by": (19, 6, 2)}
# What it answers, the stat plus the bonus, how far he can come from, and whether it steals.
REACTIONS = {
    "contest": ("shot pass crossover drive_the_lane", 12, 5, False),
    "hand_in_the_face": ("shot", 15, 5, False),
    "block": ("shot", 18, 4, False),
    "help_defense": ("shot drive_the_lane", 14, 7, False),
    "strip": ("crossover drive_the_lane", 18, 4, True),
    "jump_the_lane": ("pass", 17, 5, True),
}
# Whose card, what it goes on, its modifier, and who gets which status on a success and on a failure.
HIGHLIGHTS = {
    "heat_check": (0, "shot", 1, (HANDLER, "on_fire"), None),
    "floor_general": (0, "pass", 3, (HANDLER, "locked_in"), None),
    "ankle_breaker": (0, "crossover drive_the_lane", 3, (GUARD, "gassed"), None),
    "stop_and_pop": (0, "crossover drive_the_lane", 4, None, None),
    "not_in_my_house": (1, "shot drive_the_lane", -3, None, (GUARD, "brick_wall")),
    "in_his_head": (1, "shot", -2, None, (HANDLER, "ice_cold")),
    "trash_talk": (1, "shot pass crossover drive_the_lane", -1, (HANDLER, "distracted"), (HANDLER, "distracted")),
}
ONE_OF_EACH = ("shot", "pass", "crossover", "drive_the_lane")


def holding(*keys):
    return [key for key in keys if not CARDS[key].fundamental]


def bonus_in(scene):
    parts = scene.last("attempt")["modifiers"]
    return parts["stat"] + parts.get("card", 0)


def attempts(skill, dice, hands=((), ()), guard=None, stats=STATS):
    placed = {HANDLER: out(8 if guard else 3), GUARD: guard or out(1, AWAY), MATE: out(3, row=3)}
    scene = Scene(placed, dice, ([*holding(skill), *hands[0]], hands[1]), stats)
    return scene.plays(skill, receiver=MATE if skill == "pass" else None)


def test_every_card_has_a_test():
    tested = {*MOVEMENTS, *SHOTS, *PASSES_, *BURSTS, *REACTIONS, *HIGHLIGHTS, "post_hook", "defensive_shift"}
    assert tested == {*CARDS}


@pytest.mark.parametrize("key", MOVEMENTS)
def test_a_movement(key):
    seat, players, count, move = MOVEMENTS[key]
    first, hands = players[0], [[], []]
    hands[seat] = holding(key)
    scene = Scene({HANDLER: out(3, row=4)} | {first: (1, 0, 0)}, hands=hands)
    if seat:
        scene.says(None)
    assert scene.prompts[0].players_for(key) == players
    with pytest.raises(IllegalDecision):
        scene.plays(key, (2 + move, 0, 0), first)
    scene.plays(key, (1 + move, 0, 0), first)
    if not seat:
        scene.says(None)
    while scene.asked == "move":
        player = scene.prompts[0].players[0]
        scene.moves(player, (*scene.floor.at(player), 1))
    assert (len(scene.all("move")), scene.floor.discards[seat]) == (count, tuple(holding(key)))


@pytest.mark.parametrize("key", SHOTS)
def test_a_shot(key):
    nearest, farthest, bonus = SHOTS[key]
    for hexes in range(1, 12):
        scene = Scene({HANDLER: out(hexes)}, [20], (holding(key), []), STATS)
        if nearest <= hexes <= farthest:
            assert (bonus_in(scene.plays(key).rest_of_second()), scene.ending.how) == (bonus, "basket")
        else:
            with pytest.raises(IllegalDecision, match="hexes away"):
                scene.plays(key)


def test_a_step_back_three_has_two_more_move_and_takes_two_seconds():
    scene = Scene({HANDLER: out(5)}, [10, 3, 6, 20], (["step_back_three"], []), STATS)
    assert scene.plays("step_back_three", out(7)).rest_of_second().floor.clock == 8


def test_ruling_12_a_skill_must_fit_on_the_clock():
    offered = ["step_back_three" in Scene(hands=(["step_back_three"], []), clock=n).prompts[0].cards for n in (2, 1)]
    assert offered == [True, False]


def test_a_post_hook_is_shot_blind_and_only_while_posting_up():
    scene = Scene({HANDLER: out(3, AWAY), GUARD: out(2, AWAY)}, [20], (["post_hook"], []), STATS)
    with pytest.raises(IllegalDecision, match="needs him to be Posting Up"):
        scene.plays("post_hook", out(3))
    assert bonus_in(scene.plays("post_hook")) == 16


@pytest.mark.parametrize("key", PASSES_)
def test_a_pass(key):
    farthest, bonus, sets_up = PASSES_[key]

    def to(hexes, facing=0):
        scene = Scene(
            {HANDLER: out(2 + hexes, facing), MATE: out(2)}, [20, 20], (holding(key), []), STATS, actions=(5, 5)
        )
        return scene.plays(key, receiver=MATE).rest_of_second()

    with pytest.raises(IllegalDecision, match="hexes away"):
        to(farthest + 1)
    if key == "no_look_pass":
        assert to(2, AWAY).floor.handler == MATE
    else:
        with pytest.raises(IllegalDecision, match="Field of Vision"):
            to(2, AWAY)
    scene = to(farthest)
    assert (bonus_in(scene), scene.floor.handler) == (bonus, MATE)
    assert scene.plays("shot", player=MATE).last("attempt")["modifiers"]["set_up"] == sets_up


def test_a_set_up_lasts_one_second():
    scene = attempts("pass", [20]).rest_of_second()
    assert (scene.floor.set_up, scene.says(None).rest_of_second().floor.set_up) == (1, 0)


@pytest.mark.parametrize("key", BURSTS)
def test_a_dribble_or_a_drive(key):
    bonus, burst, sets_up = BURSTS[key]
    scene = attempts(key, [20], guard=out(6, AWAY)).says(None)
    assert (bonus_in(scene), scene.asked, scene.prompts[0].move) == (bonus, "burst", [burst])
    scene.moves(HANDLER, out(8, row=3))
    assert GUARD not in scene.prompts[0].players_for("off_ball_movement")
    assert (scene.rest_of_second().floor.set_up, scene.floor.pose(HANDLER)) == (sets_up, out(8, row=3))


@pytest.mark.parametrize("key", REACTIONS)
def test_a_reaction(key):
    skills, bonus, farthest, steals = REACTIONS[key]
    for skill in ONE_OF_EACH:
        scene = attempts(skill, [PASSES], ([], holding(key))).says(GUARD)
        assert (key in scene.prompts[0].cards) == (skill in skills.split())
    skill = skills.split()[0]
    near, far = (attempts(skill, [PASSES], guard=out(8 - hexes, AWAY)) for hexes in (farthest, farthest + 1))
    assert (bool(ends(near, CARDS[key], GUARD)), ends(far, CARDS[key], GUARD)) == (True, [])
    scene = attempts(skill, [PASSES, 1, 20, 20], ([], holding(key))).reacts(key, out(2, AWAY))
    assert (scene.last("attempt")["contest"]["bonus"], scene.floor.handler == GUARD) == (bonus, steals)


def test_a_reaction_has_a_difficulty_too():
    scene = contested(
        20, 20, 6, 1, reaction="help_defense", hands=([], ["help_defense"]), stats={GUARD: {"contest": 8}}
    )
    assert scene.last("attempt")["contest"]["bonus"] == 8 + 2 - 1


@pytest.mark.parametrize("key", HIGHLIGHTS)
def test_a_highlight(key):
    seat, skills, modifier, on_success, on_failure = HIGHLIGHTS[key]
    hands = ([], [key]) if seat else ([key], [])
    for skill in ONE_OF_EACH:
        assert (key in attempts(skill, [], hands).says(None).prompts[0].options) == (skill in skills.split())
    for roll, status in ((20, on_success), (1, on_failure)):
        scene = attempts(skills.split()[0], [roll, *[1, 2] * 5], hands, stats={}).says(None).says(key)
        attempt = scene.last("attempt")
        assert (attempt["modifiers"]["highlights"], attempt["margin"] >= 0) == (modifier, roll == 20)
        assert [(it["player"], it["status"]) for it in scene.all("status")] == [status] * bool(status)


def test_stop_and_pop_turns_a_drive_into_a_shot_but_only_in_range():
    scene = attempts("drive_the_lane", [20], (["stop_and_pop"], [])).says(None).says("stop_and_pop")
    assert (scene.last("attempt")["skill"], scene.floor.points) == ("shot", [2, 0])
    too_far = Scene({HANDLER: out(10)}, hands=(["crossover", "stop_and_pop"], [])).plays("crossover")
    assert too_far.says(None).prompts[0].options == [None]


@pytest.mark.parametrize(("reaction", "pressure"), [("strip", "guarded"), ("help_defense", "contested")])
def test_ruling_22_a_reaction_lapses_if_the_skill_becomes_one_that_it_does_not_answer(reaction, pressure):
    scene = attempts("drive_the_lane", [PASSES, 1, 6, 6, 6], (["stop_and_pop"], [reaction]))
    attempt = scene.reacts(reaction, out(2, AWAY)).says("stop_and_pop").last("attempt")
    assert (attempt["pressure"], attempt["outcome"]) == (pressure, "rebound")


def test_ruling_29_a_set_up_waits_out_the_second_that_a_highlight_uses():
    floor = attempts("pass", [20], (["floor_general"], [])).says(None).says("floor_general").rest_of_second().floor
    assert (floor.clock, floor.set_up) == (8, 1)


def test_ruling_12_highlights_are_shown_together_and_use_up_one_more_second():
    scene = attempts("pass", [20], (["floor_general"], ["trash_talk"])).says(None)
    assert [prompt.seat for prompt in scene.prompts] == [0, 1]
    scene.says("floor_general", "trash_talk").rest_of_second()
    assert (scene.last("attempt")["modifiers"]["highlights"], scene.floor.clock) == (2, 8)


def test_ruling_12_there_is_no_highlight_in_the_last_second():
    assert Scene(dice=[20], hands=(["heat_check"], []), clock=1).plays("shot").ending.how == "basket"


def test_a_coach_with_no_highlight_is_asked_all_the_same():
    scene = Scene(hands=(["layup"], ["rotate"])).plays("shot")
    assert [(prompt.kind, prompt.options) for prompt in scene.prompts] == [("highlight", [None])] * 2


def test_a_cards_text_is_written_from_its_numbers():
    texts = {key: card_text(card) for key, card in CARDS.items()}
    assert texts["jump_the_lane"] == "Roll Steal +4 against a Pass. If his attempt fails, take the ball."
    assert texts["step_back_three"] == "Roll Shot +1, 7 to 8 hexes from the hoop. Half-Move +2. Takes 2 seconds."
    assert texts["in_his_head"] == "Against a Shot: the attempt has −2. If it fails, the ball handler is Ice Cold."
