"""A fixture's page, and how a fixture keeps in step with its challenge and its result."""

from unittest.mock import patch

import pytest

from jobs.models import Job
from jobs.queue import retry
from matches.board.services import call_off
from matches.challenges.services import accept, rematch
from matches.leagues import services
from matches.leagues.playing import challenge_for
from matches.leagues.seasons import award_walkover, start_season
from matches.leagues.simulating import start_simulating
from matches.models import Challenge, Fixture, Series
from matches.results import changes
from matches.results.services import log_result
from rules.errors import Refusal
from tests.support.board import house_rules
from tests.support.catalogue import run_jobs, starter
from tests.support.results import card, league_of, open_fixture, play, season_of, settle


def challenge(season, gm, other):
    fixture = open_fixture(season, gm.name, other.name)
    return challenge_for(gm=gm, fixture=fixture, kind="simulated", pace="untimed", deck=starter())


def test_no_walkover_is_awarded_during_play(owner, friend):
    season = season_of(owner.gm, friend.gm)
    accept(challenge=challenge(season, owner.gm, friend.gm), gm=friend.gm, deck=starter())
    assert "Walkover" not in owner.reads(season.fixtures.get().get_absolute_url())
    with pytest.raises(Refusal, match="being played"):
        award_walkover(gm=owner.gm, fixture=season.fixtures.get(), winner=owner.gm)


@pytest.mark.parametrize(
    "deed",
    [
        lambda season, gm: settle(season, "owner 3-0 friend"),
        lambda season, gm: award_walkover(gm=gm, fixture=season.fixtures.get(), winner=gm),
        lambda season, gm: services.delete_league(gm=gm, league=season.league),
    ],
)
def test_a_challenge_is_withdrawn_when_its_fixture_no_longer_needs_it(owner, friend, deed):
    season = season_of(owner.gm, friend.gm)
    challenge(season, owner.gm, friend.gm)
    deed(season, owner.gm)
    assert Challenge.objects.get().status == "withdrawn"


def test_a_challenge_does_not_fix_the_seeds(owner, friend, stranger):
    season = season_of(owner.gm, friend.gm, stranger.gm, playoff_places=2)
    *_, last = play(season, "owner 3-0 friend, owner 3-0 stranger, friend 3-0 stranger")
    challenge(season, owner.gm, friend.gm)
    changes.correct(by=owner.gm, result=last, card=card("0-3"))
    assert str(season.fixtures.get(playoff=True)) == "owner against stranger"
    assert Challenge.objects.get().status == "withdrawn"


def test_an_old_season_that_a_dispute_reopens_is_announced_and_must_be_settled(owner, friend):
    first = season_of(owner.gm, friend.gm)
    _, final = play(first, "owner 3-0 friend, owner 3-0 friend")
    second = start_season(gm=owner.gm, league=first.league)
    changes.dispute(by=friend.gm, result=final)
    assert "Season 1 of Garage League has no champion until" in friend.reads("/inbox/")
    play(second, "owner 3-0 friend, owner 3-0 friend")
    with pytest.raises(Refusal, match="Season 1 has no champion"):
        start_season(gm=owner.gm, league=first.league)


def test_a_fixture_takes_only_the_leagues_format(owner):
    fixture = season_of(owner.gm, "Ann").fixtures.get()
    with pytest.raises(Refusal, match=r"Tier Mode, and .* Set Mode"):
        log_result(by=owner.gm, gms=(fixture.gm_0, fixture.gm_1), card=card(format="set"), fixture=fixture)
    result = settle(fixture.season, "owner 3-0 Ann")
    with pytest.raises(Refusal, match=r"Tier Mode, and .* Set Mode"):
        changes.correct(by=owner.gm, result=result, card=card(format="set"))


def test_a_season_says_which_result_it_waits_for(owner, friend, stranger):
    season = season_of(owner.gm, friend.gm)
    owner.api.patch(f"leagues/{season.league_id}/", {"public": True})
    fixture = season.fixtures.get()
    log_result(by=friend.gm, gms=(friend.gm, owner.gm), card=card("3-2"), fixture=fixture)
    page = season.get_absolute_url()
    assert "The playoffs wait until this result is settled. friend 3–2 owner waits for you" in owner.reads(page)
    assert "3–2" not in stranger.reads(page) + stranger.reads(fixture.get_absolute_url())
    assert "friend 3–2 owner waits for you to confirm it. Confirm" in owner.reads(fixture.get_absolute_url())


def test_a_fixtures_page_has_its_games_decks_and_scorers_and_the_season_a_crosstable(owner, friend):
    season = season_of(owner.gm, friend.gm)
    fixture = season.fixtures.get()
    assert "Head to head 0 won 0 won" in owner.reads(fixture.get_absolute_url())
    # The challenger has the first seat, and the fixture's second side.
    series = accept(challenge=challenge(season, friend.gm, owner.gm), gm=owner.gm, deck=starter("Eighties Greats"))
    run_jobs()
    page, first = owner.reads(Fixture.objects.get(series=series).get_absolute_url()), series.games.first()
    assert f"1 · {first.theme} {('friend', 'owner')[first.winner]} {first.points_1}–{first.points_0}" in page
    assert ("Deck Eighties Greats Class of 2004" in page, "Top scorers for friend" in page) == (True, True)
    theirs, own = (seat.wins for seat in series.seats.all())
    crosstable = owner.reads(season.get_absolute_url(), round="all").split("Crosstable")[1]
    assert (f"owner {own}–{theirs}" in crosstable, f"friend {theirs}–{own}" in crosstable) == (True, True)


def test_a_gm_who_left_during_a_series_gives_a_walkover_when_it_stops(owner, friend):
    season = season_of(owner.gm, friend.gm)
    sent = challenge_for(gm=owner.gm, fixture=season.fixtures.get(), kind="played", pace="untimed", deck=starter())
    series = accept(challenge=sent, gm=friend.gm, deck=starter())
    services.remove_member(gm=friend.gm, league=season.league, member=friend.gm)
    call_off(series=series, gm=owner.gm)
    season.refresh_from_db()
    assert season.champion == owner.gm


@pytest.mark.parametrize("leaves", [True, False])
def test_a_stopped_series_is_resumed_only_while_its_fixture_is_open(owner, friend, leaves):
    season = season_of(owner.gm, friend.gm)
    series = accept(challenge=challenge(season, owner.gm, friend.gm), gm=friend.gm, deck=starter())
    if leaves:
        services.remove_member(gm=friend.gm, league=season.league, member=friend.gm)
    with patch("matches.simulation.simulate", side_effect=Refusal("Not now.")):
        run_jobs()
    job = Job.objects.get(pk=series.job_id)
    if leaves:
        with pytest.raises(Refusal, match="fixture has been settled"):
            retry(job)
    else:
        retry(job)
    run_jobs()
    settled = season.fixtures.get(playoff=False)
    assert (settled.series, Series.objects.get().status) == ((None, "stopped") if leaves else (series, "finished"))


def simulated(gm, league):
    start_simulating(gm=gm, season=start_season(gm=gm, league=league))
    run_jobs()
    return Series.objects.get()


def test_a_rematch_of_a_simulated_fixture_is_on_the_league_s_terms(owner, friend):
    league = league_of(owner.gm, friend.gm, ruleset=house_rules(owner.gm), abilities=False)
    offer = rematch(series=simulated(owner.gm, league), gm=friend.gm)
    assert (offer.ruleset, offer.abilities, offer.kind) == (league.ruleset, False, "simulated")


def test_a_gm_who_has_left_is_not_shown_the_league_s_terms_by_a_rematch(owner, friend):
    league = league_of(owner.gm, friend.gm)
    series = simulated(owner.gm, league)
    services.remove_member(gm=owner.gm, league=league, member=friend.gm)
    with pytest.raises(Refusal, match="Send a new challenge"):
        rematch(series=series, gm=friend.gm)
