from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from jobs import chores, upkeep
from jobs.models import Job
from jobs.running import due_jobs, run_job
from matches.models import Series
from tests.support.catalogue import starter

pytestmark = pytest.mark.django_db


def ago(**span):
    return timezone.now() - timedelta(**span)


def do_the_chores():
    upkeep.enqueue_due_chores()
    while job := due_jobs().first():
        run_job(job.pk)


def test_a_chore_comes_round_when_its_time_is_up_and_never_piles_up():
    turns = Job.objects.filter(kind="prune-jobs")
    upkeep.enqueue_due_chores()
    turns.update(created=ago(days=2))
    do_the_chores()
    assert turns.get().status == "done"
    do_the_chores()
    do_the_chores()
    assert turns.count() == 2


def test_old_jobs_go_in_batches_and_failed_ones_stay_longer(monkeypatch):
    monkeypatch.setattr(chores, "BATCH", 2)
    kept = [("done", 6), ("failed", 89)]
    for status, days in [*kept, *[("done", 8)] * 3, ("cancelled", 8), ("failed", 91)]:
        Job.objects.create(kind="old", status=status, finished=ago(days=days), attempts=days)
    do_the_chores()
    assert sorted(Job.objects.filter(kind="old").values_list("status", "attempts")) == kept


def test_a_series_outlives_its_job(owner):
    owner.api.post("series/", {"decks": [starter().pk] * 2})
    do_the_chores()
    Job.objects.update(finished=ago(days=8))
    chores.prune_jobs()
    series = Series.objects.get()
    assert (series.status, series.job, owner.get(series.get_absolute_url()).status_code) == ("finished", None, 200)


def test_only_expired_sessions_go():
    for key, days in (("expired", 1), ("current", -1)):
        Session.objects.create(session_key=key, expire_date=ago(days=days))
    do_the_chores()
    assert Session.objects.get().pk == "current"


def test_every_chore_runs():
    do_the_chores()
    assert set(Job.objects.values_list("kind", "status")) == {(kind, "done") for kind in upkeep.CHORES}
