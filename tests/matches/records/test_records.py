from datetime import date

import pytest
from django.core.management import call_command

from cards.sheets.reader import read_table
from matches.challenges.services import accept, challenge_bot, send_challenge
from matches.models import Outcome, Rating, Series
from matches.ratings import replay
from matches.results import changes, services
from matches.results.scorecards import GameScore
from matches.simulation import start_exhibition
from tests.support.catalogue import run_jobs, starter
from tests.support.results import agreed, card, imported, logged


def simulated(one, other):
    challenge = send_challenge(gm=one.gm, opponent=other.gm, deck=starter())
    series = accept(challenge=challenge, gm=other.gm, deck=starter("Eighties Greats"))
    run_jobs()
    return series


@pytest.fixture
def history(owner, friend):
    """From the owner's side: W W W L W, of which the friend logged the loss."""
    comeback = [((1, 4), None, 0, "Iso Game"), ((2, 2), 1, 1, "Iso Game"), ((3, 2), None, 0, "Team First")]
    comeback += [((2, 2), 0, 1, "Iso Game"), ((5, 0), None, 1, "")]
    agreed(owner.gm, friend.gm, "3-0", day=0, format="tier", decks=("Kings", "Heat"))
    agreed(owner.gm, friend.gm, "3-2", day=1, format="tier", games=tuple(GameScore(*game) for game in comeback))
    agreed(owner.gm, friend.gm, "3-1", day=4, format="set", decks=("Kings", ""))
    agreed(friend.gm, owner.gm, "3-2", day=3, decks=("Heat", "Kings"))
    agreed(owner.gm, friend.gm, "3-0", day=2)
    logged(owner.gm, friend.gm, "3-0", day=5)


def split(name, won, lost):
    return {"name": name, "won": won, "lost": lost}


def test_a_rivalry_has_every_figure(history, stranger):
    assert stranger.api.get("rivalries/owner/friend/").json() == {
        "gm": "owner",
        "opponent": "friend",
        "series": [4, 1],
        "games": [14, 6],
        "points": [13, 10],
        "streaks": {"current": 1, "longest": [3, 1]},
        "sweeps": [2, 0],
        "comebacks": [1, 0],
        "deciders": [1, 1],
        "overtimes": [1, 1],
        "home": [1, 1],
        "away": [2, 1],
        "by_kind": [split("Logged", 4, 1)],
        "by_format": [split("Tier Mode", 2, 0), split("Set Mode", 1, 0)],
        "by_deck": [split("Kings", 2, 1)],
        "by_opponent_deck": [split("Heat", 1, 1)],
        "by_theme": [split("Iso Game", 1, 2), split("Team First", 1, 0)],
        "players": [],
        "opponent_players": [],
        "leads": [1, 2, 3, 2, 3],
    }
    page = stranger.get("/gms/friend/vs/owner/").text
    assert "friend has led by up to 0, and owner by up to 3" in page
    assert "Games won at home 1 1 Games won away 1 2" in stranger.reads("/gms/friend/vs/owner/")


def test_series_played_here_show_their_players_replays_and_a_rematch(history, owner, friend):
    results = [
        owner.api.get(f"series/{simulated(*pair).pk}/").json()["result"] for pair in ((owner, friend), (friend, owner))
    ]
    scored = {}
    for seat, result in enumerate(results):
        for matchup in (matchup for game in result["games"] for matchup in game["matchups"]):
            scored[matchup["players"][seat]] = scored.get(matchup["players"][seat], 0) + matchup["points"][seat]

    shown = owner.api.get("rivalries/owner/friend/", {"kind": "simulated"}).json()
    assert sum(shown["series"]) == 2
    assert [player["points"] for player in shown["players"]] == sorted(scored.values(), reverse=True)[:5]
    assert all(scored[player["name"]] == player["points"] for player in shown["players"])
    assert shown["players"] == friend.api.get("rivalries/friend/owner/").json()["opponent_players"]
    page = owner.get("/gms/owner/vs/friend/").text
    assert (page.count(">Replay</a>"), page.count("/rematch/")) == (2, 1)


def test_decks_and_cards_have_records_that_leave_exhibitions_out(owner, friend):
    result = owner.api.get(f"series/{simulated(owner, friend).pk}/").json()["result"]
    start_exhibition(gm=owner.gm, decks=[starter(), starter()])
    run_jobs()
    assert owner.api.get(f"records/decks/{starter().pk}/").json()["games"] == result["score"]
    assert "Against other decks" in owner.reads(f"/records/decks/{starter().pk}/panel/")

    matchups = [matchup for game in result["games"] for matchup in game["matchups"]]
    name = matchups[0]["players"][0]
    points = [matchup["points"] for matchup in matchups if matchup["players"][0] == name]
    pk = starter().slots.get(card__name=name).card_id
    shown = owner.api.get(f"records/cards/{pk}/").json()
    assert shown["matchups"] == [sum(own > other for own, other in points), sum(own < other for own, other in points)]
    assert (shown["points"], sum(shown["games"])) == (sum(own for own, _ in points), len(points))
    assert "Games started" in owner.reads(f"/records/cards/{pk}/panel/")


def test_a_gms_page_has_form_a_nemesis_a_favourite_opponent_and_a_rating_chart(history, owner, stranger):
    for day in (6, 7):
        agreed(owner.gm, "Ben", "1-3", day=day)
    page = stranger.reads("/gms/owner/")
    for text in (
        "Series 4–3",
        "Lost 2 Best: 3 in a row",
        "Nemesis Ben 0–2",
        "Favourite opponent friend 4–1",
        "W W W L W L L",
    ):
        assert text in page
    assert "The rating over 5 Series" in stranger.get("/gms/owner/").text
    assert "No played Series" in stranger.reads("/gms/owner/", kind="played")
    assert stranger.get("/gms/owner/?kind=exhibition").status_code == 400


def test_the_record_book(history, stranger):
    book = {
        one["key"]: (one["marks"][0]["holder"], one["marks"][0]["value"]) for one in stranger.api.get("records/").json()
    }
    assert book == {
        "wins": ("owner", 4),
        "streak": ("owner", 3),
        "sweeps": ("owner", 2),
        "comebacks": ("owner", 1),
        "deciders": ("owner", 1),
        "rivalries": ("owner and friend", 5),
        "margin": ("owner", 5),
    }
    assert "5–0 against friend" in stranger.reads("/records/")


def test_a_rating_is_provisional_until_it_settles(owner, friend, anonymous):
    agreed(owner.gm, friend.gm)
    assert anonymous.api.get("ratings/").json()["results"] == []
    assert "owner 1605?" in anonymous.reads("/leaderboard/")
    for day in range(1, 12):
        agreed(owner.gm, friend.gm, "3-1" if day % 3 else "1-3", day=day)
    assert [one["gm"] for one in anonymous.api.get("ratings/").json()["results"]] == ["owner", "friend"]
    assert "2nd on the leaderboard" in anonymous.reads("/gms/friend/")
    assert anonymous.api.get("ratings/owner/steps/").json()["count"] == 12


def test_exhibitions_bots_guests_and_own_figures_are_never_rated(owner, friend, monkeypatch):
    challenge_bot(gm=owner.gm, deck=starter())
    agreed(owner.gm, "Ben")
    for module in ("matches.recording", "matches.results.storing"):
        monkeypatch.setattr(f"{module}.cards_with_own_figures", lambda plan: plan.cards[:1])
    agreed(owner.gm, friend.gm, decks=(starter().name, ""))
    simulated(owner, friend)
    assert (owner.gm.outcomes.count(), Rating.objects.count()) == (3, 0)


def test_a_change_far_back_is_rated_again_by_a_job_and_equals_a_rebuild(history, owner, friend, monkeypatch):
    monkeypatch.setattr(replay, "AT_ONCE", 1)
    monkeypatch.setattr(replay, "IN_A_STEP", 2)
    before = Rating.objects.get(gm=owner.gm).mu
    agreed(owner.gm, friend.gm, "0-3", day=-1)
    assert "being worked out again" in owner.reads("/leaderboard/")
    assert Rating.objects.get(gm=owner.gm).mu == before
    services.log_result(by=owner.gm, gms=(owner.gm, friend.gm), card=card(day=9))
    changes.answer_all(by=friend.gm, logged_by=owner.gm, agree=True)
    run_jobs()
    assert "being worked out again" not in owner.reads("/leaderboard/")

    held = owner.api.get("records/gms/owner/").json()
    assert (held["rating"]["won"], held["rating"]["lost"]) == (6, 2)
    Outcome.objects.update(won=False)
    call_command("rebuild")
    assert owner.api.get("records/gms/owner/").json() == held


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ({}, 5),
        ({"gm": "FRIEND", "result": "won"}, 1),
        ({"gm": "friend", "result": "lost", "format": "tier"}, 2),
        ({"gm": "owner", "opponent": "stranger"}, 0),
        ({"deck": "king", "since": "2024-03-15"}, 2),
        ({"until": "2024-03-15", "kind": "logged"}, 2),
    ],
)
def test_the_history_is_filtered_alike_in_the_page_the_api_and_the_export(history, stranger, query, count):
    assert stranger.api.get("series/", query).json()["count"] == count
    assert (f"{count} Series Export" if count else "No Series fits") in stranger.reads("/history/", **query)
    assert len(read_table(stranger.get("/history.csv", query).content)) == count + 1


@pytest.mark.parametrize("file_type", ["csv", "xlsx"])
def test_an_export_has_the_score_in_two_columns_and_reads_back(owner, friend, stranger, file_type):
    agreed(owner.gm, "=1+1", "1-3", format="tier")
    simulated(owner, friend)
    content = owner.get(f"/history.{file_type}", {"gm": "owner"}).content
    header, first, _ = read_table(content).to_numpy().tolist()
    assert header[:5] == ["Date", "GM", "Opponent", "GM wins", "Opponent wins"]
    assert first[:6] == ["2024-03-14", "owner", "=1+1", "1", "3", "=1+1"]
    assert b",=1+1" not in content
    assert imported(owner.gm, content).new == 0
    assert imported(stranger.gm, content, names={"owner": "me"}).new == 1
    assert Series.objects.of(stranger.gm).get().played_on == date(2024, 3, 14)
    assert "“since” cannot be used" in owner.api.get(f"series/export.{file_type}", {"since": "soon"}).json()["detail"]
