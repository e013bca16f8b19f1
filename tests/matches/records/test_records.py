from collections import Counter
from datetime import date

import pytest
from django.core.management import call_command
from django.db.models import F

from cards.models import CardSet
from cards.sheets.reader import read_table
from decks.models import Deck
from matches.board.services import resign
from matches.challenges.services import accept, challenge_bot, send_challenge
from matches.challenges.terms import Terms
from matches.models import Matchup, Outcome, Rating, Series, Tally
from matches.ratings import replay
from matches.records.keeping import recount, rename_decks
from matches.results import changes, services
from matches.results.claiming import claim_guest
from matches.results.scorecards import GameScore
from matches.rivalries.finding import find_rivals
from matches.simulation import start_exhibition
from rules.errors import Refusal
from tests.support.catalogue import copy_of_starter, run_jobs, starter
from tests.support.results import agreed, card, deck_with_own_figures, imported, league_of, logged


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
        "with_points": 1,
        "with_home": 1,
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
    assert "Games won at home from 1 of 5 Series 1 1 Games won away from 1 of 5 Series 1 2" in stranger.reads(
        "/gms/friend/vs/owner/"
    )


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
    assert page.count(">Replay</a>") == 2
    assert f'href="/cards/{shown["players"][0]["card"]}/"' in page
    form = owner.get(owner.get("/gms/owner/vs/friend/").context["rematch_url"]).context["form"]
    assert [form[name].value() for name in ("opponent", "kind", "deck")] == [
        "friend",
        "simulated",
        str(starter("Eighties Greats").pk),
    ]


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
    once = agreed(owner.gm, "Cy", day=-1).gms[1]
    assert "Nemesis" not in stranger.reads(once.get_absolute_url())
    for day in (6, 7, 8):
        agreed(owner.gm, "Ben", "1-3", day=day)
    page = stranger.reads("/gms/owner/")
    for text in (
        "Series 5–4",
        "Lost 3 Best: 4 in a row",
        "Nemesis Ben 0–3",
        "Favourite opponent friend 4–1",
        "W W W W L W L L L",
    ):
        assert text in page
    assert "The rating over 5 Series" in stranger.get("/gms/owner/").text
    assert "No played Series" in stranger.reads("/gms/owner/", kind="played")
    assert stranger.get("/gms/owner/?kind=exhibition").status_code == 400


def test_the_record_book_takes_nobodys_own_word(history, owner, stranger):
    for _ in range(5):
        agreed(stranger.gm, "Nobody", "3-0", games="7-0 7-0 7-0", decks=(starter().name, ""))
    assert stranger.api.get(f"records/decks/{starter().pk}/").json()["series"] == [0, 0]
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


def test_exhibitions_bots_guests_and_own_figures_are_never_rated(owner, friend):
    challenge_bot(gm=owner.gm, deck=starter())
    resign(series=challenge_bot(gm=owner.gm, deck=starter(), terms=Terms("played")), gm=owner.gm)
    agreed(owner.gm, "Ben")
    run_jobs()
    deck = deck_with_own_figures(owner.gm)
    agreed(owner.gm, friend.gm, decks=(deck.name, ""))
    accept(
        challenge=send_challenge(gm=owner.gm, opponent=friend.gm, deck=deck),
        gm=friend.gm,
        deck=starter("Eighties Greats"),
    )
    run_jobs()
    assert sorted(owner.gm.outcomes.values_list("kind", flat=True)) == ["logged", "logged", "played", "simulated"]
    assert not Rating.objects.exists()
    book = {one["key"]: one["marks"] for one in owner.api.get("records/").json()}
    assert ("cards" in book, "House" in str(book)) == (False, False)


def test_the_book_names_cards_and_decks_only_while_they_are_public(owner, friend, anonymous):
    def holders(key):
        return [
            mark["holder"] for one in anonymous.api.get("records/").json() if one["key"] == key for mark in one["marks"]
        ]

    series, deck = simulated(owner, friend), copy_of_starter(owner.gm, visibility="public")
    matchups = Matchup.objects.filter(game__series=series).exclude(points_0=F("points_1"))
    wins = Counter(one.player_0 if one.points_0 > one.points_1 else one.player_1 for one in matchups)
    assert [wins[name] for name in holders("cards")] == sorted(wins.values(), reverse=True)[:5]
    agreed(owner.gm, friend.gm, decks=(deck.name, ""))
    assert deck.name in holders("decks")
    Deck.objects.filter(pk=deck.pk).update(visibility="private")
    CardSet.objects.update(owner=owner.gm, published=False)
    assert (deck.name in holders("decks"), holders("cards")) == (False, [])


def test_counting_a_series_again_or_no_longer_leaves_the_totals_right(owner, friend):
    def totals():
        return sorted(row[1:] for row in Tally.objects.values_list())

    simulated(owner, friend)
    alone, second = totals(), simulated(friend, owner)
    both = totals()
    recount([second.pk])
    assert totals() == both != alone
    Series.objects.filter(pk=second.pk).update(status="disputed")
    recount([second.pk])
    assert totals() == alone


def test_links_and_redirects_keep_the_game_and_follow_a_claim(owner, friend):
    ben = agreed(owner.gm, "Ben", "2-1", game="pickup").gms[1]
    claim_guest(gm=friend.gm, token=ben.claim_token)
    assert owner.get(f"/gms/{ben.slug}/?game=hexhoops").url == "/gms/friend/?game=hexhoops"
    assert owner.get(f"/gms/owner/vs/{ben.slug}/?game=hexhoops").url == "/gms/owner/vs/friend/?game=hexhoops"
    for page in ("/gms/friend/", "/gms/owner/vs/friend/"):
        assert "/challenges/new/?opponent=friend&amp;game=pickup" in owner.get(page).text
    assert owner.api.get(f"rivalries/OWNER/{ben.slug}/").json()["series"] == [1, 0]
    assert owner.api.get(f"records/gms/{ben.slug}/").json()["series"] == [0, 1]
    with pytest.raises(Refusal, match="Did you mean friend"):
        find_rivals("owner", "freind")


def test_a_chart_is_labelled_by_series_and_in_each_gms_colour(history, stranger):
    chart = stranger.get("/gms/owner/vs/friend/").context["chart"]
    assert [(mark.across, mark.label) for mark in chart.marks] == [(20, "Series 1"), (100, "Series 5")]
    assert [rule[1:] for rule in chart.rules[:3]] == [("+1", "second"), ("Level", ""), ("+1", "first")]


def test_an_export_holds_what_counts_with_its_games_and_only_what_its_reader_may_see(owner, friend, stranger):
    def ends(visitor, **query):
        return [row[-3:] for row in read_table(visitor.get("/history.csv", query).content).to_numpy().tolist()[1:]]

    played = card("3-0", games="3-2 2-2 4-1", note="Pizza")
    services.log_result(by=owner.gm, gms=(owner.gm, friend.gm), card=played, league=league_of(owner.gm, friend.gm))
    logged(owner.gm, stranger.gm)
    assert ends(owner) == [["Garage League", "3–2, 2–2 (owner), 4–1", "Pizza"]]
    assert ends(stranger, gm="friend") == [["", "2–3, 2–2 (owner), 1–4", ""]]
    assert len(ends(owner, status="unconfirmed")) == 1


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


def test_exports_are_limited_by_the_hour(anonymous, settings):
    settings.LIMITS = {"history-exports": 1}
    assert [anonymous.get(path).status_code for path in ("/history.csv", "/api/v1/series/export.csv")] == [200, 429]


def test_no_total_keeps_the_name_of_a_deck_that_is_renamed_or_outlives_its_deck(owner, friend):
    own, theirs = copy_of_starter(owner.gm), copy_of_starter(friend.gm)
    result = agreed(owner.gm, friend.gm, decks=(own.name, theirs.name))
    rename_decks({result.series.seats.get(gm=friend.gm).pk: "Deck 1"})
    assert owner.api.get(f"records/decks/{own.pk}/").json()["against_decks"] == [split("Deck 1", 1, 0)]
    own.delete()
    assert not Tally.objects.filter(name="Deck 1").exists()
