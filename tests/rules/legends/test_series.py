from dataclasses import replace

import pytest

from rules.engine import simulate
from rules.errors import IllegalDecision, NotYourTurn, Refusal
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from rules.legends.standard import STANDARD
from tests.rules.legends.rig import HOME, VISITOR, Rig, card, random_setup

BETTER = card(*["20.0"] * 5)


@pytest.mark.parametrize(
    ("name", "stats", "copies"),
    [
        ("Lights Out Offense", "assists points points rebounds points", 3),
        ("Defensive Stand", "steals steals points blocks rebounds", 3),
        ("Team First", "assists assists points rebounds assists", 3),
        ("Run and Gun", "points points steals points assists", 3),
        ("Paint Domination", "assists steals rebounds points points", 2),
        ("Fast Break", "steals steals assists points rebounds", 2),
        ("Iso Game", "points points points assists blocks", 2),
        ("Board Battle", "points rebounds rebounds rebounds rebounds", 2),
        ("Total Lockdown", "steals blocks blocks steals blocks", 2),
        ("Triple Double Threat", "assists points assists points assists", 2),
    ],
)
def test_ruling_11_each_win_condition_names_its_stats_and_has_its_copies(name, stats, copies):
    rig = Rig(conditions=[name])
    rig.play_to("matchup", 5)
    assert [matchup["stat"] for matchup in rig.told("matchup")] == stats.split()
    assert [one.copies for one in STANDARD.win_conditions if one.name == name] == [copies]


def test_ruling_12_the_events_are_piles_of_twenty_and_forty():
    def pairs(pile):
        return {key for key, copies in pile.items() if copies == 2}

    assert (sum(STANDARD.team_events.values()), sum(STANDARD.player_events.values())) == (20, 40)
    assert pairs(STANDARD.team_events) == {"trade_request", "injury", "all_star_break", "timeout"}
    assert pairs(STANDARD.player_events) == {"veteran_experience", "free_throws"}


def test_ruling_12_a_ruleset_too_small_for_five_games_is_refused_with_every_fault():
    small = replace(STANDARD, team_events={"injury": 9, "trade_request": 9}, player_events={"foul": 21})
    with pytest.raises(Refusal, match=r"need 10 Team Events.*has 9.*need 22 Player Events.*has 21"):
        small.check()


@pytest.mark.parametrize(("deck_format", "market"), [(Format.SET, 12), (Format.TEAM, 0)])
def test_ruling_14_the_star_and_seven_others_are_the_team_and_the_rest_the_market(deck_format, market):
    setup = random_setup(deck_format, 1)
    setup = replace(setup, decks=tuple(replace(deck, star=5) for deck in setup.decks))
    match = simulate(LEGENDS, setup, 1, ["random", "random"])
    draft = next(event.data for event in match.events if event.kind == "draft")
    assert (draft["roster"][0], len(set(draft["roster"]))) == (5, 8)
    assert len(match.state.teams[0].market + match.state.teams[0].discards) == market


def test_ruling_16_the_visitor_assigns_then_home_and_only_then_the_win_condition_is_turned():
    rig = Rig()
    with pytest.raises(NotYourTurn):
        rig.match.decide(HOME, [0, 1, 2, 3, 4])
    rig.match.decide(VISITOR, [6, 5, 4, 3, 2])
    assert rig.match.view(HOME).teams[VISITOR].lineup == (6, 5, 4, 3, 2)
    assert rig.match.view(HOME).win_condition is None
    rig.match.decide(HOME, [0, 1, 2, 3, 4])
    assert rig.match.view(HOME).win_condition.name == "Lights Out Offense"


@pytest.mark.parametrize(("winner", "better"), [(VISITOR, {"visitor": {0: BETTER}}), (HOME, {"home": {0: BETTER}})])
def test_ruling_16_the_winner_visits_next(winner, better):
    assert Rig(**better).play_to("game", 2)["home"] == 1 - winner


@pytest.mark.parametrize("answer", [None, "01234", [0, 1, 2, 3], [0, 0, 1, 2, 3], [0, 1, 2, 3, 8], [0, True, 2, 3, 4]])
def test_a_bad_answer_is_refused_and_changes_nothing(answer):
    rig = Rig()
    with pytest.raises(IllegalDecision):
        rig.match.decide(VISITOR, answer)
    assert (rig.match.decisions, list(rig.match.pending)) == ([], [VISITOR])


@pytest.mark.parametrize(
    ("lineup", "fault"), [([6, 1, 7, 0, 3], "same player at SG"), ([1, 2, 3, 5, 0], "2 of the last Game's bench")]
)
def test_ruling_17_rotation_is_measured_against_the_final_lineup(lineup, fault):
    rig = Rig()
    rig.answer("substitution", [4, 5], VISITOR)
    rig.play_to("game", 2)
    with pytest.raises(IllegalDecision, match=fault):
        rig.answer("lineup", lineup, VISITOR)
    rig.answer("lineup", [4, 6, 0, 1, 2], VISITOR)


def test_ruling_17_a_team_event_is_free_of_rotation():
    rig = Rig(visitor_team={"last_lineup": [0, 1, 2, 3, 4]})
    rig.answer("lineup", [5, 6, 0, 1, 2], VISITOR)
    rig.answer("substitution", [5, 0], VISITOR)
    assert rig.visitor.lineup[0] == 0


def test_ruling_18_the_visitor_goes_first_and_both_free_agents_are_gone_either_way():
    rig = Rig()
    assert rig.answer("free_agency", None).seat == VISITOR
    assert (rig.visitor.discards, rig.visitor.market[-1]) == ([8, 9], 10)


def test_ruling_18_a_signing_takes_the_starters_place_for_rotation_but_not_his_stardom():
    rig = Rig(visitor_team={"star": 2})
    rig.answer("free_agency", [9, 2], VISITOR)
    assert (rig.until("lineup", VISITOR).previous, rig.visitor.star) == ([0, 1, 9, 3, 4], None)


def test_ruling_18_free_agency_follows_every_game_but_the_last():
    rig = Rig(visitor=dict.fromkeys(range(20), BETTER))
    assert rig.play_to("series_won") == {"seat": VISITOR, "score": [3, 0]}
    assert rig.asked.count(("free_agency", HOME)) == 2
    assert rig.match.over


def test_team_mode_has_no_free_agency():
    rig = Rig(format=Format.TEAM)
    rig.play_to("series_won")
    assert "free_agency" not in dict(rig.asked)


@pytest.mark.parametrize(("swap", "points"), [(None, [1, 0]), ([0, 1], [2, 0])])
def test_ruling_36_the_star_bonus_is_judged_on_final_positions(swap, points):
    rig = Rig(visitor={0: BETTER}, visitor_team={"star": 0}, home_team={"star": 1})
    rig.answer("substitution", swap, HOME)
    assert rig.play_to("game_won")["points"] == points


@pytest.mark.parametrize(("stat", "winner"), [("blocks", VISITOR), ("steals", HOME), ("points", HOME)])
def test_ruling_38_in_overtime_both_pick_at_once_and_home_names_the_stat_and_wins_a_tie(stat, winner):
    rig = Rig(visitor={6: card(bpg="2.0", spg="0.1")})
    rig.until("overtime_player")
    assert set(rig.match.pending) == {VISITOR, HOME}
    rig.answer("overtime_player", 6, VISITOR)
    rig.answer("name_stat", stat, HOME)
    won = rig.play_to("game_won")
    assert (won["seat"], won["points"], won["overtime"]) == (winner, [0, 0], True)


def test_ruling_37_bench_contests_use_printed_figures_and_a_player_may_enter_several():
    guru = next(ability for ability in STANDARD.abilities if ability.key == "defensive_guru")
    rig = Rig(team_events=["sixth_man"], visitor_team={"ability": guru})
    rig.answer("name_stat", "blocks", VISITOR)
    rig.answer("name_stat", "blocks", HOME)
    assert [(contest["players"], contest["winner"]) for contest in rig.told("contest")] == [([5, 5], None)] * 2
