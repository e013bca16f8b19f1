"""The court, moving on it, and what players do to each other by where they stand."""

import pytest

from rules.errors import IllegalDecision
from rules.hexhoops.court import COURT, FACINGS, HOOPS, distance, neighbours, points_from, sees, step, within
from rules.hexhoops.movement import ground_for, reach
from rules.hexhoops.positioning import GUARDED, OPEN, pressure_at
from tests.rules.hexhoops.rig import AWAY, FAILS, GUARD, HANDLER, HELPER, MATE, PASSES, Scene, out


def test_ruling_1_the_court_is_29_by_15_and_threes_start_at_seven_hexes():
    assert (sum(r == 0 for _, r in COURT), len({r for _, r in COURT})) == (29, 15)
    assert {(-q, -r) for q, r in COURT} == COURT
    assert [points_from(out(hexes), 0) for hexes in (1, 6, 7, 9)] == [2, 2, 3, 3]


def test_ruling_1_nobody_moves_onto_or_through_a_player_or_the_hoop():
    floor = Scene({HANDLER: out(3), MATE: out(2)}).floor
    hexes = {pose[:2]: cost for pose, cost in reach(floor, HANDLER, 6).items() if pose[2] == 0}
    assert not {out(2)[:2], HOOPS[0]} & {*hexes}
    assert hexes[out(1)[:2]] == 3


@pytest.mark.parametrize("facing", FACINGS)
def test_ruling_9_vision_is_the_cone_through_the_three_front_hexes(facing):
    pose = 0, 0, facing
    assert {at for at in neighbours(pose) if sees(pose, at)} == {step(pose, facing + turn) for turn in (-1, 0, 1)}
    assert sum(sees(pose, at) for at in within((0, 0), 4)) == 3 + 5 + 7 + 9
    assert sees(pose, step(pose, facing + 1, 9))
    assert not sees(pose, step(step(pose, facing + 1, 9), facing + 2))


def test_ruling_10_a_step_costs_one_ahead_and_two_elsewhere_and_a_pivot_one():
    start = out(6)
    found = reach(Scene({HANDLER: start}).floor, HANDLER, 3)
    assert [found[(*step(start, way), 0)] for way in FACINGS] == [1, 1, 2, 2, 2, 1]
    assert [found[out(6, facing)] for facing in FACINGS] == [0, 1, 2, 3, 2, 1]


def test_reach_agrees_with_a_plain_search_and_each_route_adds_up():
    floor = Scene({HANDLER: out(2, 1, row=1), MATE: out(3, row=1), GUARD: out(2, row=2)}).floor
    ground, costs = ground_for(floor, HANDLER), {floor.pose(HANDLER): 0}
    for spent in range(6):
        for q, r, facing in [pose for pose, cost in costs.items() if cost == spent]:
            ways = [((q, r, (facing + turn) % 6), 1) for turn in (1, -1)]
            ways += [((*step((q, r), way), facing), 2 - sees((q, r, facing), step((q, r), way))) for way in FACINGS]
            for pose, cost in ways:
                if ground.allows(pose[:2]) and spent + cost < costs.get(pose, 7):
                    costs[pose] = spent + cost
    found = reach(floor, HANDLER, 6)
    assert dict(found) == costs
    assert all(sum(cost for _, cost in found.steps_to(pose)) == costs[pose] for pose in costs)


def test_ruling_10_a_half_move_rounds_down():
    scene = Scene({HANDLER: out(6)}, [20], stats={HANDLER: {"move": 5}})
    with pytest.raises(IllegalDecision, match="P0 cannot get there, facing that way, with 2 Move"):
        scene.plays("shot", out(3))
    assert scene.plays("shot", out(4)).last("attempt")["hexes"] == 4


@pytest.mark.parametrize(
    ("defender", "pressure"),
    [
        (out(4, AWAY), GUARDED),
        (out(3, AWAY), GUARDED),
        (out(2, AWAY), OPEN),  # three hexes away
        (out(4), OPEN),  # with his back turned
        (out(6), GUARDED),  # unseen, but in the next hex
        (out(7), OPEN),  # unseen, and two hexes away
    ],
)
def test_pressure(defender, pressure):
    assert pressure_at(Scene({HANDLER: out(5), GUARD: defender}).floor, out(5)) == pressure


def screen(roll):
    scene = Scene({HANDLER: out(9), MATE: out(6, row=2), GUARD: out(6, facing=1)}, [roll])
    return scene.plays("off_ball_movement", out(6, row=1), MATE)


@pytest.mark.parametrize(("roll", "hexes"), [(PASSES, 6), (FAILS, 3)])
def test_ruling_11_a_defender_who_fails_against_a_screen_has_half_his_move(roll, hexes):
    scene = screen(roll).plays("off_ball_movement", out(6, 1, row=5), GUARD)
    assert [roll["test"] for roll in scene.all("bbiq")] == ["screen"]
    assert len(scene.last("move")["path"]) == hexes


def test_ruling_20_a_move_goes_round_a_screen_when_it_can():
    scene = screen(FAILS).plays("off_ball_movement", out(4, facing=1), GUARD)
    assert (scene.all("bbiq"), scene.floor.pose(GUARD)) == ([], out(4, facing=1))


def test_ruling_21_a_screen_is_set_without_the_ball_and_ends_when_either_man_leaves():
    scene = screen(FAILS)
    assert scene.floor.screens == ((MATE, GUARD),)
    assert scene.rest_of_second().floor.screens == ((MATE, GUARD),)
    assert scene.plays("off_ball_movement", out(4, row=3), MATE).floor.screens == ()
    assert Scene({HANDLER: out(6), GUARD: out(3)}).plays("keep_possession", out(4, 1)).floor.screens == ()


def test_a_defender_who_is_posted_up_can_neither_react_nor_step_round():
    scene = Scene({HANDLER: out(3, AWAY), GUARD: out(2, AWAY), HELPER: out(1, AWAY)}, hands=(["post_hook"], []))
    assert {pose[:2] for pose in reach(scene.floor, GUARD, 6)} & {*neighbours(out(3))} == {out(2)[:2]}
    assert scene.plays("post_hook").prompts[0].options == [None, HELPER]


@pytest.mark.parametrize(("roll", "attempts"), [(PASSES, 1), (FAILS, 0)])
def test_a_hand_check_must_be_beaten_before_a_skill(roll, attempts):
    scene = Scene({GUARD: out(2, AWAY)}, [roll, 20], hands=(["layup", "pull_up_jumper"], []))
    scene.plays("pull_up_jumper").rest_of_second()
    assert (len(scene.all("attempt")), scene.state.hands[0]) == (attempts, ["layup"])


def test_a_failed_hand_check_stops_a_move_forward_but_backing_off_needs_no_roll():
    scene = Scene({GUARD: out(2, AWAY)}, [FAILS], stats={HANDLER: {"move": 2}})
    assert scene.plays("keep_possession", out(3, row=2)).floor.pose(HANDLER) == out(3)
    assert scene.rest_of_second().plays("keep_possession", out(4)).floor.pose(HANDLER) == out(4)
    assert len(scene.all("bbiq")) == 1


def test_ruling_11_a_hand_check_is_rolled_once_a_second():
    scene = Scene({HANDLER: out(5), GUARD: out(4, AWAY), HELPER: out(4, AWAY, row=1)}, [PASSES, 20])
    scene.plays("shot", out(5, row=1)).rest_of_second()
    assert (len(scene.all("bbiq")), scene.floor.points) == (1, [2, 0])


def test_ruling_24_the_backcourt_is_closed_in_the_half_court_but_not_on_a_break():
    start = (1, 0, AWAY)
    assert (-1, 0, AWAY) not in reach(Scene({HANDLER: start}).floor, HANDLER, 2)
    assert (-1, 0, AWAY) in reach(Scene({HANDLER: start}, actions=(3, 3)).floor, HANDLER, 2)


def test_ruling_30_a_defensive_shift_slides_everyone_one_way_until_they_are_blocked():
    scene = Scene({HANDLER: out(8), GUARD: out(3), HELPER: out(2)}).says(None)
    before = scene.floor.copy()
    scene.says({"card": "defensive_shift", "direction": 0, "hexes": 2})
    assert [distance(before.pose(it), scene.floor.pose(it)) for it in scene.floor.defenders] == [1, 1, 2, 2, 2]


def test_ruling_19_the_coaches_take_turns_to_move():
    scene = Scene().plays("off_ball_movement", (1, 4, 0), MATE).plays("off_ball_movement", (4, -3, 0), GUARD)
    scene.moves(2, (0, 5, 0)).moves(HELPER, (4, -4, 0))
    assert [move["player"] for move in scene.all("move")] == [MATE, GUARD, 2, HELPER]
    assert (scene.asked, scene.floor.clock) == ("offense", 9)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"card": "dunk"}, "not a card that you can play"),
        ({"card": ["shot"]}, "not a card that you can play"),
        ({"player": MATE}, "cannot make this move"),
        ({"player": False}, "cannot make this move"),
        ({"to": [9.0, 0]}, "ends on a hex"),
        ({"to": [9]}, "ends on a hex"),
        ({"facing": 6}, "ends on a hex"),
        ({"facing": 3}, "hoop must be in his Field of Vision"),
        ({"receiver": 1}, "and nothing else"),
        ({"card": "pass", "receiver": GUARD}, "to a teammate"),
        ({"card": "pass", "receiver": MATE}, "P1 must be 1 to 8 hexes away"),
    ],
)
def test_an_illegal_play_is_refused_with_its_reason(change, why):
    with pytest.raises(IllegalDecision, match=why):
        Scene().says({"card": "shot", "player": HANDLER, "to": [9, 0], "facing": 0} | change)
