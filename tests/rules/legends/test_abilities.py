from dataclasses import replace

import pytest

from rules.chance import Seeded
from rules.engine import Match, simulate
from rules.errors import IllegalDecision
from rules.figures import figure
from rules.legends import abilities
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from tests.rules.legends.rig import HOME, PG, SF, SG, VISITOR, C, Rig, random_setup
from tests.support.events import visible_to


def test_ruling_13_each_gm_is_dealt_two_and_keeps_one_face_up():
    match = Match(LEGENDS, random_setup(Format.SET, 1), Seeded(1))
    hands = [match.pending[seat].options for seat in (0, 1)]
    assert len({*hands[0], *hands[1]}) == 4
    match.decide(0, hands[0][1])
    match.decide(1, hands[1][0])
    assert [team.ability.key for team in match.view(None).teams] == [hands[0][1], hands[1][0]]


def test_ruling_13_a_series_may_be_played_without_them():
    match = simulate(LEGENDS, replace(random_setup(Format.SET, 1), abilities=False), 1, ["random", "random"])
    assert match.result().details["abilities"] == [None, None]


def test_film_room_shows_the_win_condition_once_and_to_its_gm_alone():
    rig = Rig(conditions=["Iso Game"], visitor_team={"ability": abilities.FILM_ROOM})
    rig.answer("film_room", True)
    assert rig.match.view(VISITOR).win_condition.name == "Iso Game"
    assert rig.match.view(HOME).win_condition is None
    assert [event.kind for event in visible_to(rig.match.events, HOME)] == ["game", "ability_used"]
    rig.play_to("series_won")
    assert ("film_room", VISITOR) not in rig.asked


def test_advance_scout_places_after_seeing_the_opponents_cards():
    rig = Rig(player_events=["foul", "foul", "hot_hand", "turnover"], visitor_team={"ability": abilities.ADVANCE_SCOUT})
    rig.until("place_events")
    assert list(rig.match.pending) == [HOME]
    rig.match.decide(HOME, [C, SG])
    assert rig.match.view(VISITOR).teams[HOME].markers == [(SG, "turnover"), (C, "hot_hand")]
    assert rig.match.view(None).teams[HOME].markers == [(SG, None), (C, None)]


def test_tactician_swaps_two_starters_once_after_the_team_events():
    rig = Rig(home_team={"ability": abilities.TACTICIAN})
    rig.answer("tactician", [0, 4], HOME)
    assert (len(rig.told("team_event")), rig.home.lineup) == (2, [4, 1, 2, 3, 0])
    rig.play_to("series_won")
    assert ("tactician", HOME) not in rig.asked


def test_tactician_is_not_for_the_visitor():
    rig = Rig(visitor_team={"ability": abilities.TACTICIAN})
    rig.play_to("game_won")
    assert "tactician" not in dict(rig.asked)


def test_players_coach_needs_no_bench_players_and_lets_two_stay():
    rig = Rig(visitor_team={"ability": abilities.PLAYERS_COACH, "last_lineup": [0, 1, 2, 3, 4]})
    with pytest.raises(IllegalDecision, match="only 2 starters may keep"):
        rig.answer("lineup", [0, 1, 2, 4, 3])
    rig.answer("lineup", [0, 1, 3, 4, 2])
    assert rig.visitor.lineup == [0, 1, 3, 4, 2]


def test_defensive_guru_adds_to_blocks_but_not_to_steals_or_careers():
    rig = Rig(
        conditions=["Total Lockdown"],
        player_events=["veteran_experience"] + ["turnover"] * 3,
        home_team={"ability": replace(abilities.DEFENSIVE_GURU, amount=figure("0.2"))},
    )
    rig.answer("place_events", [SF, None], VISITOR)
    rig.play_to("game_won")
    values = [matchup["workings"][HOME][0] for matchup in rig.told("matchup")]
    assert [values[PG], values[SG], values[SF]] == [figure("1.0"), figure("0.7"), figure(1000)]


def test_analyst_redraws_twice_a_series():
    pile = ["foul", "turnover", "foul", "foul", "hot_hand", "poster_dunk"]
    rig = Rig(player_events=pile, visitor_team={"ability": abilities.ANALYST})
    rig.answer("analyst", 0)
    rig.answer("analyst", 1)
    assert rig.visitor.hand == ["hot_hand", "poster_dunk"]
    rig.play_to("series_won")
    assert ("analyst", VISITOR) not in rig.asked
