import pytest

from accounts.models import GM
from jobs.running import run_job
from matches.challenges.services import accept
from matches.leagues import services
from matches.leagues.decks import decks_for
from matches.leagues.overview import overview
from matches.leagues.seasons import start_season
from matches.leagues.simulating import start_simulating
from matches.models import Challenge, League, Rating, Season, Series
from matches.results import changes
from matches.results.claiming import claim_guest
from rules.errors import Refusal
from tests.support.catalogue import copy_of_starter, run_jobs, starter
from tests.support.results import card, imported, league_of, open_fixture, play, record, season_of, settle


def table(season):
    return [(row.entry.gm.name, row.tie_break) for row in overview(season).standings]


def bracket(season):
    return [
        [" ".join(str(side.gm) for side in one.sides) for one in stage.meetings] for stage in overview(season).bracket
    ]


def champion(season):
    return str(Season.objects.get(pk=season.pk).champion)


def test_a_friend_joins_by_link_and_a_private_league_shows_nowhere_else(owner, friend, stranger, anonymous):
    owner.submits("/leagues/new/", name="Secret Garage", format="tier")
    league = owner.api.get("leagues/").json()["results"][0]
    link = f"/leagues/join/{league['invite']}/"
    assert "Joining lets owner log and import your results" in anonymous.reads(link)
    assert "The first season has not begun" in friend.submits(link)
    assert friend.api.get(f"leagues/{league['id']}/").json()["invite"] is None
    assert league["invite"] not in friend.get(f"/leagues/{league['id']}/").text
    owner.submits(f"/leagues/{league['id']}/seasons/", legs=1)
    result, _ = play(Season.objects.get(), "owner 3-0 friend, owner 3-1 friend")

    pages = [
        "/",
        "/leagues/",
        "/gms/owner/",
        "/gms/owner/vs/friend/",
        "/records/",
        "/history/",
        result.get_absolute_url(),
    ]
    for visitor in (stranger, anonymous):
        assert not any("Secret Garage" in visitor.reads(page) for page in pages)
        assert visitor.api.get("series/", {"league": league["id"]}).status_code == 400
    assert "Champion of Secret Garage" in friend.reads("/gms/owner/")

    owner.api.patch(f"leagues/{league['id']}/", {"public": True})
    assert "Champion of Season 1 owner" in anonymous.reads(f"/leagues/{league['id']}/")
    assert "Only owner, its organiser" in stranger.api.post(f"leagues/{league['id']}/seasons/").json()["detail"]
    owner.api.post(f"leagues/{league['id']}/renew-invite/")
    assert stranger.post(link).status_code == 404


def test_ties_are_broken_in_the_stated_order(owner):
    season = season_of(owner.gm, "Ann", "Ben", "Cy")
    play(season, "owner 3-2 Ann, Ann 3-0 Ben, Ann 3-0 Cy, owner 3-2 Ben, Cy 3-0 owner, Ben 3-2 Cy")
    assert table(season) == [(name, "Series between them") for name in ("owner", "Ann", "Ben", "Cy")]

    season = season_of(owner.gm, "Ann", "Ben")
    play(season, "owner 3-2 Ann, Ann 3-0 Ben, Ben 3-1 owner")
    # Once Ann is clear, the other two start again from their own Series.
    assert table(season) == [
        ("Ann", "Game difference"),
        ("Ben", "Series between them"),
        ("owner", "Series between them"),
    ]

    season = season_of(owner.gm, "Ann", "Ben")
    play(season, "owner 3-1 Ann, Ann 3-1 Ben, Ben 3-1 owner")
    assert table(season) == [(entry.gm.name, "lot") for entry in season.entries.order_by("lot")]


def test_a_season_runs_through_a_seeded_bracket_with_a_bye_to_a_champion(owner):
    season = season_of(owner.gm, "Ann", "Ben")
    play(season, "Ann 3-0 owner, Ann 3-0 Ben")
    assert bracket(season) == []
    play(season, "Ben 3-0 owner")
    assert bracket(season) == [["Ann None", "Ben owner"], ["Ann None"]]
    with pytest.raises(Refusal, match="no champion yet"):
        start_season(gm=owner.gm, league=season.league)
    play(season, "owner 3-2 Ben, owner 3-1 Ann")
    assert champion(season) == "owner"
    owner.submits(f"/leagues/{season.league_id}/seasons/", legs=2, playoff_places=2)
    page = owner.reads(season.league.get_absolute_url())
    assert ("Season 2 · Regular season" in page, "Season 1" in page, "has a bye" in page) == (True, True, True)


def test_the_bracket_follows_corrections_disputes_and_deletions(owner, friend):
    season = season_of(owner.gm, friend.gm, "Ann")
    *_, last = play(season, "Ann 3-0 owner, Ann 3-0 friend, friend 3-0 owner")
    changes.correct(by=owner.gm, result=last, card=card("0-3"))
    assert bracket(season)[0] == ["Ann None", "owner friend"]

    semifinal, _ = play(season, "owner 3-2 friend, owner 3-1 Ann")
    changes.dispute(by=friend.gm, result=semifinal)
    assert (champion(season), bracket(season)[1]) == ("None", ["Ann owner"])
    changes.confirm(by=friend.gm, result=semifinal)
    assert champion(season) == "owner"

    changes.correct(by=friend.gm, result=semifinal, card=card("2-3"))
    changes.confirm(by=owner.gm, result=semifinal)
    assert (champion(season), bracket(season)[1]) == ("None", ["Ann friend"])
    changes.delete(by=owner.gm, result=settle(season, "Ann 3-0 friend"))
    assert champion(season) == "None"
    assert open_fixture(season, "Ann", "friend")


def test_the_organiser_speaks_for_members_only_until_they_speak_or_leave(owner, friend, stranger):
    season = season_of(owner.gm, friend.gm, stranger.gm)
    result = settle(season, "friend 3-0 stranger")
    assert record(owner, friend.gm, stranger.gm) == [1, 0]
    assert "It counts unless you dispute it" in stranger.reads(result.get_absolute_url())
    stranger.api.post(f"results/{result.pk}/dispute/")
    assert owner.api.patch(f"results/{result.pk}/", {"score": [3, 1]}).json()["status"] == "unconfirmed"
    assert record(owner, friend.gm, stranger.gm) == [0, 0]

    stranger.api.post(f"leagues/{season.league_id}/leave/")
    again = {"gm": "friend", "opponent": "stranger", "score": [3, 2], "league": season.league_id}
    assert "only they can" in owner.api.post("results/", again).json()["detail"]
    assert [one.state for one in overview(season).meetings].count("walkover") == 1


def test_a_members_own_result_needs_the_opponent_and_a_walkover_ends_a_deadlock(owner, friend, stranger):
    season = season_of(owner.gm, friend.gm, stranger.gm)
    fixture = open_fixture(season, "friend", "stranger")
    form = {"played_on": "2024-03-14", "score": "3-1"}
    assert "only they can" in friend.submits(f"/fixtures/{open_fixture(season, 'owner', 'stranger').pk}/log/", **form)
    assert "It counts once it is confirmed" in friend.submits(f"/fixtures/{fixture.pk}/log/", **form)
    assert friend.api.get(f"fixtures/{fixture.pk}/").json()["state"] == "unconfirmed"
    assert "has a result already" in friend.submits(f"/fixtures/{fixture.pk}/log/", **form, another="1")
    assert friend.api.post(f"fixtures/{fixture.pk}/walkover/", {"winner": "friend"}).status_code == 400
    assert owner.api.post(f"fixtures/{fixture.pk}/walkover/", {"winner": "friend"}).json()["winner"] == "friend"
    assert (table(season)[0][0], record(owner, friend.gm, stranger.gm)) == ("friend", [0, 0])
    assert owner.api.post(f"fixtures/{fixture.pk}/walkover/", {"winner": None}).json()["state"] == "open"


def test_an_organiser_imports_members_results_into_the_fixtures(owner, friend, stranger):
    season = season_of(owner.gm, friend.gm, stranger.gm)
    sheet = "Date,GM,Opponent,Score\n2024-03-14,friend,stranger,3-1\n2024-03-15,friend,stranger,3-2"
    with pytest.raises(Refusal, match="its organiser"):
        imported(friend.gm, sheet, season.league)
    assert imported(owner.gm, sheet, season.league, fill_fixtures=True).unconfirmed == 0
    assert record(owner, friend.gm, stranger.gm) == [2, 0]
    assert [(row.won, row.games_lost) for row in overview(season).standings][0:1] == [(1, 1)]


def test_a_fixture_is_played_by_a_challenge_on_the_leagues_terms(owner, friend):
    season = start_season(gm=owner.gm, league=league_of(owner.gm, friend.gm, abilities=False))
    path = f"/fixtures/{season.fixtures.get().pk}/"
    assert (
        "not of the format"
        in friend.api.post(f"{path[1:]}challenge/", {"deck": starter("Old School").pk}).json()["detail"]
    )
    friend.submits(path, deck=starter().pk, kind="simulated", pace="untimed")
    challenge = Challenge.objects.get()
    assert (challenge.opponent, challenge.abilities) == (owner.gm, False)
    series = accept(challenge=challenge, gm=owner.gm, deck=starter())
    with pytest.raises(Refusal, match="being played"):
        settle(season, "owner 3-0 friend")
    run_jobs()
    assert season.fixtures.get(playoff=False).series == series
    assert len(bracket(season)) == 1


def test_a_round_and_then_the_season_are_simulated_in_steps_with_progress(owner, friend):
    season = season_of(owner.gm, friend.gm, "Ann", "Ben", "Cy", playoff_places=3)
    deck = copy_of_starter(friend.gm)
    friend.submits(f"/leagues/{season.league_id}/members/friend/", deck=deck.pk)
    assert friend.api.post(f"leagues/{season.league_id}/seasons/1/simulate/").status_code == 400
    owner.api.post(f"leagues/{season.league_id}/seasons/1/simulate/")
    assert "under way already" in owner.api.post(f"leagues/{season.league_id}/seasons/1/simulate/").json()["detail"]
    run_jobs()
    assert [one.done for one in overview(season).rounds] == [True, False, False, False, False]

    job, progress = start_simulating(gm=owner.gm, season=season, whole_season=True), []
    while job.status != "done":
        run_job(job.pk)
        job.refresh_from_db()
        progress.append(job.progress)
        if job.progress == 30:
            assert "Simulating… 30%" in friend.reads(season.get_absolute_url())
    assert progress == list(range(10, 101, 10))
    assert (Series.objects.counted().count(), champion(season) != "None") == (12, True)
    assert set(friend.gm.seats.values_list("deck", flat=True)) == {deck.pk}
    assert Rating.objects.count() == 2


def test_a_simulation_can_be_stopped_and_names_a_deck_that_has_turned_illegal(owner, friend):
    season, deck = season_of(owner.gm, friend.gm), copy_of_starter(friend.gm)
    path = f"/leagues/{season.league_id}/seasons/1/simulate/"
    owner.post(path)
    owner.post(path.replace("simulate", "stop"))
    run_jobs()
    services.enter_deck(gm=friend.gm, league=season.league, member=friend.gm, deck=deck)
    deck.slots.last().delete()
    owner.post(path)
    run_jobs()
    assert "friend's deck is not legal in this league" in owner.reads(season.get_absolute_url())
    assert not Series.objects.exists()


def test_whoever_claims_a_guest_takes_their_place_and_their_title(owner, friend, stranger):
    season = season_of(owner.gm, "Ann", stranger.gm, playoff_places=2)
    play(season, "Ann 3-0 owner, owner 3-0 stranger")
    token = GM.objects.get(name="Ann").claim_token
    with pytest.raises(Refusal, match="in one league season"):
        claim_guest(gm=stranger.gm, token=token)
    play(season, "Ann 3-0 stranger, Ann 3-2 owner")
    claim_guest(gm=friend.gm, token=token, leagues=[season.league_id])
    assert "Champion of Season 1 friend" in friend.reads(season.get_absolute_url())


@pytest.mark.parametrize(
    ("members", "options", "message"),
    [((), {}, "at least two"), (("Ann",), {"playoff_places": 3}, "from 2 to 2"), (("Ann",), {"legs": 9}, "1 to 4")],
)
def test_a_season_that_cannot_be_played_is_refused(owner, members, options, message):
    with pytest.raises(Refusal, match=message):
        season_of(owner.gm, *members, **options)


def test_the_terms_are_fixed_during_a_season_and_deleting_a_league_keeps_its_series(owner, friend):
    season = season_of(owner.gm, friend.gm)
    settle(season, "owner 3-0 friend")
    assert "only between seasons" in owner.submits(f"/leagues/{season.league_id}/settings/", name="New", format="set")
    owner.api.delete(f"leagues/{season.league_id}/")
    assert record(owner, owner.gm, friend.gm) == [1, 0]


def test_a_league_of_a_game_without_decks(owner, friend):
    league = league_of(owner.gm, game="pickup", format="drafted")
    assert "Deck" not in friend.reads(league.invite_url).split("invites you")[1]
    friend.post(league.invite_url)
    season = start_season(gm=owner.gm, league=league)
    start_simulating(gm=owner.gm, season=season, whole_season=True)
    run_jobs()
    assert champion(season) in ("owner", "friend")
    assert set(Series.objects.values_list("game", "format")) == {("pickup", "drafted")}


def test_a_league_fixes_each_option_of_its_game(owner, friend):
    form = owner.reads("/leagues/new/", game="hexhoops")
    assert ("Target score" in form, "Format" in form, "abilities" in form) == (True, False, False)
    assert "Play with Special Abilities" in owner.reads("/leagues/new/", game="pickup")
    assert "Hex Hoops · Target score: 5, a few possessions Hoops" in owner.submits(
        "/leagues/new/?game=hexhoops", name="Hoops", target="5"
    )
    league = League.objects.get()
    services.join(gm=friend.gm, invite=league.invite)
    fixture = start_season(gm=owner.gm, league=league).fixtures.get()
    assert "between seasons" in owner.api.patch(f"leagues/{league.pk}/", {"options": {"target": "11"}}).text
    friend.api.post(f"fixtures/{fixture.pk}/challenge/", {"deck": decks_for(league, friend.gm)[0].pk})
    assert Challenge.objects.get().options["target"] == "5"

    owner.api.post(f"fixtures/{fixture.pk}/simulate/")
    run_jobs()
    assert max(owner.api.get(f"fixtures/{fixture.pk}/").json()["score"]) in range(5, 11)


def test_a_league_without_decks_does_not_speak_of_them(owner):
    page = owner.reads(league_of(owner.gm, game="pickup", format="dealt").get_absolute_url())
    assert ("PICKUP Basketball · Dealt at random" in page, " deck" in page.split("Members")[1]) == (True, False)


def test_a_public_league_keeps_a_private_decks_name(owner, friend):
    league, deck = league_of(owner.gm, friend.gm, public=True), copy_of_starter(friend.gm)
    services.enter_deck(gm=friend.gm, league=league, member=friend.gm, deck=deck)
    for visitor, shown in ((owner, False), (friend, True)):
        assert (deck.name in visitor.reads(league.get_absolute_url())) == shown
        assert (visitor.api.get(f"leagues/{league.pk}/").json()["members"][1]["deck_name"] == deck.name) == shown


def test_a_removed_member_cannot_come_back_by_the_old_link_even_after_a_stale_save(owner, friend):
    stale = League.objects.get(pk=league_of(owner.gm, friend.gm).pk)
    link = stale.invite_url
    owner.api.post(f"leagues/{stale.pk}/remove/", {"gm": "friend"})
    terms = {"format": "tier", "ruleset": None, "abilities": True, "options": {}, "public": False}
    services.change_league(gm=owner.gm, league=stale, name="Attic League", **terms)
    assert friend.post(link).status_code == 404


def test_by_default_somebody_misses_the_playoffs(owner):
    assert season_of(owner.gm, "Ann", "Ben", "Cy", "Di").playoff_places == 4


def test_staff_can_delete_a_league_but_not_what_records_rest_on(owner, staff):
    season = season_of(owner.gm, "Ann")
    result = settle(season, "owner 3-0 Ann")
    for path in (f"series/{result.series_id}", f"loggedresult/{result.pk}"):
        assert staff.get(f"/admin/matches/{path}/change/").status_code == 200
        assert staff.post(f"/admin/matches/{path}/delete/", {"post": "yes"}).status_code == 403
    staff.post(f"/admin/matches/league/{season.league_id}/delete/", {"post": "yes"})
    assert (League.objects.count(), Series.objects.count()) == (0, 1)
