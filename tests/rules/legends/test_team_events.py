import pytest

from rules.errors import IllegalDecision
from rules.legends.formats import Format
from tests.rules.legends.rig import HOME, PG, SG, VISITOR, Rig, card


def discarded(rig):
    return [(event["event"], event["why"]) for event in rig.told("team_event_discarded")]


def test_trade_request_swaps_the_rolled_starter_for_one_of_two_free_agents():
    rig = Rig(team_events=["trade_request"], rolls=[3])
    assert rig.answer("sign", 9, VISITOR).options == [8, 9]
    assert (rig.visitor.lineup, sorted(rig.visitor.discards)) == ([0, 1, 9, 3, 4], [2, 8])


@pytest.mark.parametrize(
    ("event", "prompt", "chooser"),
    [("trade_request", "force_trade", HOME), ("load_management", "force_rest", HOME), ("injury", "injure", VISITOR)],
)
def test_on_a_six_the_card_says_who_chooses(event, prompt, chooser):
    rig = Rig(team_events=[event], rolls=[6])
    rig.answer(prompt, 4, chooser)
    rig.until("place_events")
    assert 4 not in rig.visitor.lineup


def test_ruling_20_trade_request_can_take_the_star_and_his_status():
    rig = Rig(team_events=["trade_request"], rolls=[1], visitor_team={"star": 0})
    rig.answer("sign", 8)
    assert rig.visitor.star is None


def test_ruling_20_team_mode_draws_again_before_a_timeout_is_offered():
    rig = Rig(format=Format.TEAM, team_events=["trade_request", "sixth_man"], home_team={"timeouts": 1})
    assert rig.until("cancel_team_event").about == (VISITOR, "sixth_man")


def test_ruling_18_trade_request_does_nothing_with_an_empty_market():
    rig = Rig(team_events=["trade_request"], visitor_team={"market": []})
    rig.until("place_events")
    assert discarded(rig) == [("Trade Request", "the Market is empty")]


@pytest.mark.parametrize("deck_format", [Format.SET, Format.TEAM])
def test_ruling_21_injury_costs_two_games_and_their_bench_contests(deck_format):
    rig = Rig(format=deck_format, team_events=["injury"], rolls=[2])
    rig.answer("promote", 6, VISITOR)
    assert rig.visitor.lineup == [0, 6, 2, 3, 4]
    assert rig.until("overtime_player", VISITOR).options == [5, 7]
    rig.play_to("game", 2)
    assert 1 not in rig.until("lineup", VISITOR).eligible
    rig.play_to("game", 3)
    assert 1 in rig.until("lineup", VISITOR).eligible


def test_ruling_21_a_second_injury_is_discarded():
    rig = Rig(team_events=["injury"], visitor_team={"injured": 7, "back_in_game": 2})
    rig.until("place_events")
    assert discarded(rig) == [("Injury", "a player is already injured")]


def test_ruling_22_a_rested_player_stays_out_of_the_lineup_but_may_enter_a_bench_contest():
    rig = Rig(team_events=["load_management", "all_star_break"], rolls=[1], visitor={0: card("9.0")})
    assert rig.answer("promote", 5, VISITOR).options == [5, 6, 7]
    assert 0 not in rig.until("rearrange", VISITOR).eligible
    assert 0 in rig.visitor.bench
    rig.play_to("game", 2)
    assert 0 in rig.until("lineup", VISITOR).eligible


@pytest.mark.parametrize("event", ["injury", "load_management"])
def test_ruling_19_a_card_that_would_leave_four_is_discarded_without_a_roll(event):
    rig = Rig(team_events=[event], visitor_team={"benched": [5, 6, 7]})
    rig.until("place_events")
    assert discarded(rig)[0][1] == "five players must remain"
    assert not rig.told("roll")


SCORERS = {2: card("25.0"), 6: card("30.0")}


def test_ruling_23_all_star_break_sits_the_top_two_of_all_eight_on_both_teams():
    rig = Rig(team_events=["all_star_break"], visitor=SCORERS, home={0: card("20.0"), 1: card("21.0")})
    with pytest.raises(IllegalDecision, match="Only the benched"):
        rig.answer("rearrange", [0, 1, 3, 5, 7], VISITOR)
    rig.answer("rearrange", [4, 3, 7, 1, 0], VISITOR)
    assert (rig.visitor.benched, rig.visitor.lineup) == ([6, 2], [4, 3, 7, 1, 0])
    assert rig.until("rearrange", HOME).must_start == [2, 3, 4]


def test_ruling_23_his_gm_breaks_a_tie():
    rig = Rig(team_events=["all_star_break"], visitor=SCORERS | {3: card("25.0")})
    assert rig.until("all_star", VISITOR).options == [2, 3]


def test_ruling_23_one_who_is_already_out_counts_as_one_of_the_two():
    rig = Rig(team_events=["all_star_break"], visitor=SCORERS, visitor_team={"injured": 6, "back_in_game": 2})
    rig.until("rearrange")
    assert rig.visitor.benched == [2]


def test_ruling_19_all_star_break_tries_the_higher_scorer_first():
    rig = Rig(team_events=["all_star_break"], visitor=SCORERS, visitor_team={"benched": [5, 7]})
    rig.until("rearrange")
    assert rig.visitor.benched == [5, 7, 6]


@pytest.mark.parametrize(
    ("pair", "lineup"), [(None, [0, 1, 2, 3, 4]), ([0, 4], [4, 1, 2, 3, 0]), ([6, 1], [0, 6, 2, 3, 4])]
)
def test_ruling_24_substitution_is_optional_and_swaps_starters_or_a_substitute(pair, lineup):
    rig = Rig(team_events=["substitution"])
    rig.answer("substitution", pair, VISITOR)
    assert rig.visitor.lineup == lineup


def test_ruling_24_pick_and_roll_is_compulsory_and_the_stats_stay_with_the_positions():
    rig = Rig(team_events=["pick_and_roll"])
    with pytest.raises(IllegalDecision):
        rig.answer("pick_and_roll", None, VISITOR)
    rig.answer("pick_and_roll", [0, 3], VISITOR)
    first = rig.play_to("matchup")
    assert (first["players"], first["stat"]) == ([0, 3], "assists")


@pytest.mark.parametrize(("stat", "points"), [("blocks", [1, 0]), ("steals", [0, 0]), ("points", [0, 0])])
def test_ruling_25_sixth_man_resolves_at_once_and_only_the_drawer_can_score(stat, points):
    rig = Rig(team_events=["sixth_man"], visitor={6: card(bpg="3.0", spg="0.1")})
    rig.answer("sixth_man", 6, VISITOR)
    assert rig.answer("sixth_man_reply", 5, HOME).about == 6
    rig.answer("name_stat", stat, VISITOR)
    assert [rig.visitor.points, rig.home.points] == points


def test_ruling_26_a_timeout_is_kept_for_a_later_game_and_cancels_before_any_roll():
    rig = Rig(team_events=["substitution", "timeout", "injury"])
    rig.play_to("game", 2)
    assert rig.match.view(VISITOR).teams[HOME].timeouts == 1
    rig.answer("cancel_team_event", True, HOME)
    assert (rig.home.timeouts, rig.home.injured, rig.told("roll")) == (0, None, [])


def test_ruling_26_the_visitor_is_asked_first_and_a_timeout_in_play_cannot_be_cancelled():
    rig = Rig(team_events=["timeout", "sixth_man"], both={"timeouts": 1})
    assert rig.answer("cancel_team_event", False).seat == VISITOR
    assert rig.answer("cancel_team_event", True).seat == HOME
    assert rig.visitor.timeouts == 1
    assert rig.until("cancel_team_event").about == (HOME, "sixth_man")


def test_ruling_26_several_timeouts_may_be_played_at_one_position_on_either_gms_cards():
    rig = Rig(player_events=["foul", "hot_hand", "poster_dunk"], visitor_team={"timeouts": 2})
    rig.answer("place_events", [SG, SG], VISITOR)
    rig.answer("place_events", [SG, None], HOME)
    rig.answer("cancel_player_event", 0, VISITOR)
    rig.answer("cancel_player_event", 1, VISITOR)
    assert rig.told("matchup")[SG]["events"] == [["Hot Hand"], []]


def test_ruling_28_a_timeout_comes_before_veteran_experience():
    rig = Rig(player_events=["veteran_experience", "poster_dunk"], home_team={"timeouts": 1})
    shown = rig.until("cancel_player_event").about[1]
    rig.answer("cancel_player_event", shown.index((VISITOR, "veteran_experience")))
    assert rig.told("matchup")[PG]["points"] == [1, 0]


def test_ruling_26_only_a_gm_who_holds_one_is_asked():
    rig = Rig(player_events=["foul"] * 4, home_team={"timeouts": 1})
    rig.play_to("game_won")
    assert {seat for kind, seat in rig.asked if kind.startswith("cancel")} == {HOME}
