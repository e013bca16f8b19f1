from dataclasses import replace

import pytest

from matches import games
from matches.games.scoring import Scoring
from matches.results.scorecards import GameScore, checked
from rules.errors import Refusal
from tests.support.results import agreed, card, imported, record


@pytest.fixture
def other_games(monkeypatch):
    legends = games.hosted("legends")
    for key, scoring in (("short", Scoring(wins=2)), ("race", Scoring(least_winning_points=21))):
        game = replace(legends, rules=replace(legends.rules, key=key, name=key.title()), scoring=scoring, formats={})
        monkeypatch.setitem(games.HOSTED, key, game)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (card("3-3"), "not a possible score"),
        (card("2-1"), "ends when one GM has won 3 Games"),
        (card("4-1"), "not a possible score"),
        (card(day=400_000), "has not come yet"),
        (card(day=-30_000), "too long ago"),
        (card(format="draft"), "The formats are set, tier, team"),
        (card(games="3-2 3-2"), "has 4 Games, and points are given for 2"),
        (card(games="3-2 3-2 2-3 2-3"), "do not add up"),
        (card(games="3-2 3-2 3-2 2-3"), "would have been over"),
        (card(games="2-2 2-2 3-2 3-2"), "Game 1 ended level"),
        (card("3-0", games="30-2 3-2 3-2"), "Game 1 cannot end 30–2"),
        (card("3-0", games=(GameScore((3, 2), winner=1),) * 3), "fewer points"),
        (card(note="x" * 1001), "up to 1,000 characters"),
        (card("3-1", game="short"), "has won 2 Games"),
        (card("2-0", game="short", games="2-2 3-1"), "somebody must win"),
        (card("21-21", game="race"), "somebody must win"),
        (card("15-12", game="race"), "at least 21"),
    ],
)
def test_what_cannot_have_happened_is_refused(other_games, given, message):
    with pytest.raises(Refusal, match=message):
        checked(given)


def test_an_overtime_that_only_one_gm_can_have_won_is_not_asked_about():
    assert [game.winner for game in checked(card(games="3-2 2-2 4-1 3-2")).games] == [0, 1, 0, 0]


def test_each_game_has_its_own_scores_records_and_ratings(other_games, owner, friend):
    agreed(owner.gm, friend.gm, "2-1", game="short", games="1-4 3-2 3-2")
    page = owner.submits("/results/new/?game=race", opponent="friend", score="15-22", played_on="2024-03-14")
    assert "owner 15–22 friend" in page
    friend.api.post("results/answer-all/", {"logged_by": "owner"})

    assert [
        record(owner, owner.gm, friend.gm, game=key) for key in games.HOSTED if key in ("legends", "short", "race")
    ] == [[0, 0], [1, 0], [0, 1]]
    assert "Comebacks from 0–1 1 0" in owner.reads("/gms/owner/vs/friend/")
    race = owner.reads("/gms/owner/vs/friend/", game="race")
    assert "Points 15 22" in race
    assert "Sweeps" not in race
    leaders = [
        owner.api.get("ratings/", {"game": key, "provisional": 1}).json()["results"][0]["gm"]
        for key in ("short", "race")
    ]
    assert leaders == ["owner", "friend"]
    again = imported(owner.gm, owner.get("/history.csv").content)
    assert (again.new, again.already_logged) == (0, 2)
    assert imported(owner.gm, "Date,Opponent,Score\n2024-03-14,friend,16-22", game="race").new == 1
