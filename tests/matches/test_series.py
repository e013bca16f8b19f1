import pytest
from django.db import IntegrityError

from cards import catalogue
from cards.models import Card, CardSet
from jobs.models import Job
from jobs.queue import cancel
from jobs.running import run_job
from matches import archive, simulation
from matches.models import Game, Matchup, Series, SeriesLog
from matches.recording import record
from rules.engine import replay
from rules.legends.game import LEGENDS
from tests.support.catalogue import copy_of_starter, run_jobs, starter


@pytest.fixture
def deck(owner):
    return copy_of_starter(owner.gm)


@pytest.fixture
def series(owner, deck):
    return simulation.start_exhibition(gm=owner.gm, decks=[deck, starter("Eighties Greats")])


def finished(series):
    run_jobs()
    return Series.objects.get(pk=series.pk)


def test_a_series_waits_for_its_job_and_keeps_its_seed_secret_until_then(owner, series):
    def all_that_is_shown():
        return owner.reads(series.get_absolute_url()) + owner.api.get(f"series/{series.pk}/").content.decode()

    assert "being played" in all_that_is_shown()
    assert str(series.seed) not in all_that_is_shown()
    run_jobs()
    assert str(series.seed) in all_that_is_shown()


def test_finishing_indexes_every_game_and_matchup(series):
    series = finished(series)
    result = archive.result_of(series)
    assert [seat.wins for seat in series.seats.all()] == list(result.score)
    assert list(series.games.values_list("points_0", "points_1")) == [game.points for game in result.games]
    assert Matchup.objects.count() == 5 * len(result.games)


def test_a_job_delivered_twice_records_one_series(series):
    run_job(series.job_id)
    games = list(Game.objects.values())
    Job.objects.update(status="queued", due=series.created)
    run_job(series.job_id)
    # A second worker that read the Series before the first had finished it.
    stored = Series.objects.get()
    assert not record(series, replay(LEGENDS, archive.setup_of(stored), stored.seed, stored.log.decisions))
    assert list(Game.objects.values()) == games


def test_no_change_to_a_card_or_a_deck_rewrites_a_series(owner, series, deck):
    before = archive.setup_of(series)
    Card.objects.update(ppg=1, name="Changed")
    catalogue.refresh(CardSet.objects.all())
    deck.delete()
    series = finished(series)
    assert archive.setup_of(series) == before
    assert "Kevin Garnett" in owner.reads(series.get_absolute_url())


def test_a_cancelled_series_is_stopped_and_says_so(owner, series):
    cancel(series.job)
    assert "counts for nobody. It was cancelled." in owner.reads(finished(series).get_absolute_url())


def test_a_series_started_under_other_rules_is_stopped(series):
    SeriesLog.objects.update(rules_version=0)
    assert "rules were upgraded" in finished(series).why_stopped


def test_the_database_refuses_a_finished_series_without_a_winner(series):
    with pytest.raises(IntegrityError):
        Series.objects.update(status="finished")


def test_decks_that_cannot_meet_get_a_message_and_nothing_is_saved(owner, deck):
    team = starter("Showtime Lakers").pk
    assert "Both decks must be of one format" in owner.submits("/play/", deck=deck.pk, against=team, bot="quick")
    owner.api.patch(f"decks/{deck.pk}/", {"cards": []})
    assert "Add 20 more" in owner.api.post("series/", {"decks": [deck.pk, starter().pk]}).json()["detail"]
    assert (Series.objects.count(), Job.objects.count()) == (0, 0)


def test_an_exhibition_is_in_its_own_gms_history_alone(owner, stranger, series):
    run_jobs()
    assert "Eighties Greats" in owner.reads("/history/", gm="Owner", kind="exhibition")
    assert "No Series here yet" in stranger.reads("/history/")
    assert owner.api.get("rivalries/owner/").json()["results"] == []
