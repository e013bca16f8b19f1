"""Attempt rolls, every row of the charts, loose balls, fouls and statuses."""

from statistics import mean

import pytest

from rules.errors import IllegalDecision
from rules.hexhoops.attempts import Roll
from rules.hexhoops.flow.loose_balls import loose_ball, rebound
from rules.hexhoops.players import STAT_NAMES
from rules.hexhoops.positioning import CONTESTED, GUARDED, OPEN
from rules.hexhoops.state import DEAD_BALL, INBOUND, LIVE_BALL
from tests.rules.hexhoops.rig import (
    AWAY,
    FAILS,
    GUARD,
    HANDLER,
    HELPER,
    MATE,
    PASSES,
    Rolled,
    Scene,
    contested,
    out,
    shoots,
)

GUARDING = {GUARD: out(1, AWAY)}
LUCKY = (6, 1)


@pytest.mark.parametrize(("pressure", "rate"), [(OPEN, 0.55), (GUARDED, 0.35), (CONTESTED, 0.525)])
def test_ruling_17_measured_rates_agree_with_the_dice_at_stat_10(pressure, rate):
    placed, made = {} if pressure == OPEN else GUARDING, []
    for seed in range(1200):
        # The guard's BBIQ cannot fail, so that every trial is Contested that should be.
        scene = Rolled(seed, placed, stats={GUARD: {"defensive_bbiq": 19}}).plays("shot")
        if pressure != OPEN:
            scene.reacts("contest") if pressure == CONTESTED else scene.says(None)
        assert scene.last("attempt")["pressure"] == pressure
        made.append(scene.last("attempt")["outcome"] == "success")
    assert mean(made) == pytest.approx(rate, abs=0.03)
    assert Roll(10, pressure, 10).chances.success == rate


def test_ruling_17_a_firm_contest_is_never_easier_than_guarded():
    assert contested(13, 1, *LUCKY, firm=True).last("attempt")["margin"] == -1
    assert contested(20, 19, firm=True).last("attempt")["target"] == 29
    assert Roll(10, CONTESTED, 10, firm=True).chances.success < 0.35


@pytest.mark.parametrize(("hexes", "points"), [(6, 2), (7, 3)])
def test_ruling_2_a_basket_counts_two_or_three_and_the_other_team_inbounds(hexes, points):
    scene = shoots(20, placed={HANDLER: out(hexes)})
    assert (scene.floor.points, scene.ending) == ([points, 0], ("basket", INBOUND, 1))


@pytest.mark.parametrize(("hexes", "modifier"), [(3, 0), (4, -2), (6, -2), (7, -6), (8, -7), (9, -8)])
def test_ruling_18_a_shot_is_harder_from_farther_out(hexes, modifier):
    assert shoots(20, placed={HANDLER: out(hexes)}).last("attempt")["margin"] == 10 + modifier


@pytest.mark.parametrize(("stat", "difficulty"), [(8, -2), (9, -1), (11, -1), (12, 0)])
def test_ruling_3_difficulty_is_the_difference_in_tiers(stat, difficulty):
    scene = Scene({HANDLER: out(1)}, [20], hands=(["dunk"], []), stats={HANDLER: {"drive": stat}}).plays("dunk")
    assert scene.last("attempt")["modifiers"].get("difficulty", 0) == difficulty


@pytest.mark.parametrize(("roll", "outcome"), [(14, "success"), (13, "rebound"), (5, "rebound"), (4, "mistake")])
def test_ruling_6_the_chart_for_a_shot(roll, outcome):
    assert shoots(roll, *LUCKY, placed=GUARDING).last("attempt")["outcome"] == outcome


@pytest.mark.parametrize(
    ("card", "margin", "outcome"),
    [
        (card, margin, {0: "success", -10: "mistake"}.get(margin, near_miss))
        for card, near_miss in (("pass", "loose_ball"), ("crossover", "no_progress"), ("drive_the_lane", "no_progress"))
        for margin in (0, -1, -9, -10)
    ],
)
def test_ruling_6_the_charts_for_a_pass_a_dribble_and_a_drive(card, margin, outcome):
    own = 2 if card == "pass" else 5
    dice = own, 10 - margin, *((1, 1, 20) if outcome == "loose_ball" else (20,))
    scene = contested(*dice, card=card, hands=([card] * (card != "pass"), []))
    assert (scene.last("attempt")["margin"], scene.last("attempt")["outcome"]) == (margin, outcome)
    assert (scene.floor.handler == HANDLER) == (card != "pass" or outcome == "mistake")


def test_ruling_6_and_25_a_defender_beaten_by_ten_fouls_and_the_basket_counts():
    assert contested(19, 10).all("foul") == []
    scene = contested(20, 10, 9)
    assert (scene.floor.points, scene.floor.fouls[GUARD], scene.ending) == ([3, 0], 1, ("foul", DEAD_BALL, 1))
    assert contested(20, 10, 8).floor.points == [2, 0]


def test_a_foul_on_a_drive_is_a_free_throw_and_on_a_pass_only_a_dead_ball():
    assert contested(20, 1, 9, card="drive_the_lane", hands=(["drive_the_lane"], [])).floor.points == [1, 0]
    assert contested(20, 1, card="pass").ending == ("foul", DEAD_BALL, 0)


@pytest.mark.parametrize(("before", "throws"), [(4, 0), (5, 2), (9, 2)])
def test_ruling_16_a_sixth_team_foul_gives_two_free_throws_and_nobody_fouls_out(before, throws):
    scene = contested(20, 1, 9, 9, card="pass", fouls=[0] * GUARD + [before] + [0] * 7)
    assert (scene.floor.points, GUARD in scene.floor.lineups[1]) == ([throws, 0], True)
    scene = shoots(1, 1, 9, 9, placed=GUARDING, fouls=[0, before] + [0] * 14)
    assert scene.floor.points == [0, throws]


def test_ruling_25_an_offensive_foul_costs_the_ball_even_when_it_gives_free_throws():
    scene = shoots(1, 1, 9, 9, placed=GUARDING, fouls=[0, 5] + [0] * 14)
    assert (len(scene.all("free_throw")), scene.ending) == (2, ("offensive_foul", DEAD_BALL, 1))


def test_no_free_throw_is_taken_once_the_game_is_won():
    assert contested(20, 1, points=[19, 0]).floor.points == [21, 0]


def mistake(*dice):
    return Scene(GUARDING, [1, *dice]).plays("shot").says(None)


@pytest.mark.parametrize("roll", [1, 4])
def test_ruling_7_a_mistake_of_1_to_4_is_a_foul(roll):
    scene = mistake(roll)
    assert (scene.floor.fouls[HANDLER], scene.ending) == (1, ("offensive_foul", DEAD_BALL, 1))


@pytest.mark.parametrize("roll", [5, 9])
def test_ruling_7_a_mistake_of_5_to_9_is_a_turnover(roll):
    scene = mistake(roll)
    assert (scene.floor.handler, scene.ending) == (GUARD, ("turnover", LIVE_BALL, 1))


@pytest.mark.parametrize("roll", [10, 14])
def test_ruling_7_a_mistake_of_10_to_14_is_a_loose_ball(roll):
    assert mistake(roll, 4, 1).last("loose_ball")["rebound"] is False


@pytest.mark.parametrize("roll", [15, 18])
def test_ruling_7_on_a_mistake_of_15_to_18_the_other_coach_moves_him(roll):
    scene = mistake(roll)
    assert (scene.asked, scene.prompts[0].seat) == ("stumble", 1)
    assert scene.says(AWAY).floor.pose(HANDLER) == out(4)


@pytest.mark.parametrize("roll", [19, 20])
def test_ruling_7_a_mistake_of_19_or_20_distracts_him(roll):
    assert mistake(roll).floor.statuses[HANDLER] == ("distracted",)


def test_ruling_11_a_defender_who_fails_to_react_keeps_the_card_and_loses_the_second():
    scene = Scene(GUARDING | {MATE: out(3, row=3)}, [FAILS, 20], hands=([], ["jump_the_lane"]))
    scene.plays("pass", receiver=MATE).says(GUARD).says(None)
    assert (scene.last("attempt")["pressure"], scene.state.hands[1]) == (GUARDED, ["jump_the_lane"])
    assert scene.asked == "offense"


def test_a_defender_who_failed_his_bbiq_is_not_given_a_turnover():
    scene = Scene(GUARDING | {HELPER: out(6)}, [FAILS, 1, 5]).plays("shot").says(GUARD)
    assert (scene.floor.handler, scene.ending) == (HELPER, ("turnover", LIVE_BALL, 1))


def test_ruling_19_a_movement_answers_a_skill_after_the_roll():
    scene = Scene(GUARDING | {MATE: out(3, row=3)}, [20]).plays("pass", receiver=MATE).says(None)
    assert (scene.floor.handler, scene.asked) == (MATE, "defense")


def test_ruling_22_a_reaction_must_leave_him_guarded_and_a_screen_can_stop_it_short():
    placed = {HANDLER: out(6), GUARD: out(1, AWAY), MATE: out(1, row=-1)}
    scene = Scene(placed, [PASSES, FAILS, 20], screens=((MATE, GUARD),)).plays("shot").says(GUARD)
    with pytest.raises(IllegalDecision, match="must leave the ball handler Guarded"):
        scene.plays("contest", out(3, AWAY), GUARD)
    scene.plays("contest", out(4, AWAY), GUARD)
    assert (scene.floor.pose(GUARD), scene.last("attempt")["pressure"]) == (out(2, AWAY), OPEN)


def bounces(step, placed, *dice, **scene):
    def flow(table):
        return step(table)
        yield

    return Scene(placed, dice, flow=flow, **scene)


@pytest.mark.parametrize(("die", "to"), [(1, [6, 2]), (2, [4, 2]), (3, [4, 0]), (6, [8, 0])])
def test_a_loose_ball_is_counted_clockwise_from_the_way_he_faces(die, to):
    assert bounces(loose_ball, {HANDLER: out(6, facing=1)}, die, 2, 1, 2, 1, 2).last("bounce")["to"] == to


def test_ruling_15_a_six_on_the_direction_die_drops_in():
    scene = shoots(1, 6, 3, placed={HANDLER: out(2)})
    assert (scene.floor.points, scene.last("basket")["lucky"]) == ([2, 0], True)
    assert shoots(1, 3, 6, 20, placed={HANDLER: out(2)}).floor.points == [0, 0]


def test_ruling_15_out_of_bounds_goes_against_the_last_holder():
    assert bounces(rebound, {}, 1, 5).ending == ("missed_out", DEAD_BALL, 1)


def test_ruling_24_a_ball_in_the_backcourt_is_out():
    assert bounces(loose_ball, {HANDLER: (1, 0, AWAY)}, 1, 2).ending == ("out_of_bounds", DEAD_BALL, 1)


def test_ruling_15_an_offensive_rebound_does_not_reset_the_clock():
    scene = shoots(5, 3, 2, 10, clock=4)
    assert (scene.last("ball"), scene.floor.clock) == ({"player": HANDLER, "by": "rebound"}, 3)


@pytest.mark.parametrize(("own", "other", "winner"), [(3, 2, MATE), (2, 3, GUARD), (2, 2, HELPER)])
def test_ruling_23_of_two_opponents_the_higher_score_has_it_and_a_tie_lets_it_run(own, other, winner):
    placed = {HANDLER: out(9), MATE: out(1, row=1), GUARD: out(1, row=-1), HELPER: out(5)}
    assert bounces(rebound, placed, 3, 4, own, other, 10).floor.handler == winner


def test_ruling_23_a_rebound_takes_rebound_and_a_loose_ball_the_best_hands():
    placed, stats = {HANDLER: out(6), GUARD: out(2, row=1)}, {GUARD: {"rebound": 6, "steal": 13}}
    assert bounces(rebound, placed, 3, 2, 14, stats=stats).last("grab")["tries"][0]["bonus"] == 6
    assert bounces(loose_ball, placed, 1, 4, 7, stats=stats).ending == ("turnover", LIVE_BALL, 1)


def test_a_player_who_failed_his_bbiq_does_not_run_for_the_ball():
    scene = bounces(rebound, {HANDLER: out(6, row=4), GUARD: out(2, row=-3)}, 3, 2, stopped=(GUARD,))
    assert (scene.floor.handler, scene.floor.pose(GUARD)) == (HANDLER, out(2, row=-3))


def test_ruling_23_he_who_lost_the_ball_cannot_grab_it_but_may_run_for_it():
    scene = bounces(loose_ball, {HANDLER: out(6)}, 1, 1)
    assert (scene.all("grab"), scene.last("ball")["player"]) == ([], HANDLER)


def test_ruling_23_at_rest_the_nearest_player_runs_first_and_bbiq_breaks_a_tie():
    assert bounces(rebound, {HANDLER: out(6, row=4), GUARD: out(2, row=-3)}, 3, 2).ending == ("rebound", LIVE_BALL, 1)
    level = {HANDLER: out(2, row=3), GUARD: out(2, row=-3)}
    assert [bounces(rebound, level, 3, 2, *dice).floor.handler for dice in ((9, 8), (8, 8, 8, 9))] == [HANDLER, GUARD]


@pytest.mark.parametrize(
    ("status", "change", "stats"),
    [
        ("on_fire", 2, "shot pass dribble drive"),
        ("ice_cold", -2, "shot pass dribble drive"),
        ("brick_wall", 2, "steal contest rebound"),
        ("gassed", -2, "steal contest rebound"),
        ("locked_in", 2, "offensive_bbiq defensive_bbiq"),
        ("distracted", -2, "offensive_bbiq defensive_bbiq"),
    ],
)
def test_ruling_8_and_26_each_status_changes_its_stats_and_does_not_stack(status, change, stats):
    scene = Scene()
    scene.give_status(HANDLER, status)
    scene.give_status(HANDLER, status)
    changed = {stat: scene.stat(HANDLER, stat) - scene.stat(MATE, stat) for stat in STAT_NAMES}
    assert {stat: by for stat, by in changed.items() if by} == dict.fromkeys(stats.split(), change)


def test_ruling_26_a_status_can_change_a_tier():
    scene = shoots(20, statuses=[("ice_cold",)] + [()] * 15)
    assert scene.last("attempt")["modifiers"] == {"stat": 8, "difficulty": -1}


def test_a_player_rolls_the_bbiq_of_his_end_of_the_floor():
    split = {"offensive_bbiq": 15, "defensive_bbiq": 8}
    scene = Scene(stats={HANDLER: split, GUARD: split})
    assert (scene.bbiq(HANDLER), scene.bbiq(GUARD)) == (15, 8)
