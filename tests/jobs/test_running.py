import signal
import time
from contextlib import suppress
from datetime import timedelta

import psycopg
import pytest
from django.db import OperationalError
from django.utils import timezone

from jobs import queue, running
from jobs.models import Job
from jobs.queue import Handler, NextStep, cancel, enqueue
from jobs.running import run_job, take_for_relay
from rules.errors import Refusal

pytestmark = pytest.mark.django_db


@pytest.fixture
def given_up():
    return []


@pytest.fixture
def job_that(monkeypatch, given_up):
    def make(run, priority=Job.Priority.BACKGROUND, **options):
        kind = f"test {len(queue.HANDLERS)}"
        monkeypatch.setitem(queue.HANDLERS, kind, Handler(run, priority, lambda _job, why: given_up.append(why)))
        return enqueue(kind, {}, **options)

    return make


def deliver(job, *, after_a_while=False):
    if after_a_while:
        Job.objects.update(due=timezone.now() - timedelta(seconds=1))
    run_job(job.pk)
    job.refresh_from_db()
    return job.status


def test_a_delivery_during_or_after_the_first_does_nothing(job_that):
    runs = []
    job = job_that(lambda job: runs.append(job.pk) or run_job(job.pk))
    assert [deliver(job), deliver(job, after_a_while=True), runs] == ["done", "done", [job.pk]]


def test_a_job_whose_worker_died_is_taken_again_when_its_lease_ends(job_that):
    job = job_that(lambda _job: None)
    Job.objects.update(status="running", attempts=1, due=timezone.now() + timedelta(hours=1))
    assert [deliver(job), deliver(job, after_a_while=True)] == ["running", "done"]


def test_a_job_that_always_fails_stops_after_three_tries_and_says_why(job_that, given_up):
    job = job_that(lambda _job: 1 / 0)
    assert [deliver(job, after_a_while=True) for _ in range(3)] == ["queued", "queued", "failed"]
    assert given_up == [job.error]
    assert "ZeroDivisionError" in job.error


def test_a_refusal_is_not_tried_again(job_that, given_up):
    def refuse(_job):
        raise Refusal("The file is empty.")

    assert (deliver(job_that(refuse)), given_up) == ("failed", ["The file is empty."])


def test_between_its_steps_a_long_job_gives_way_to_a_match(job_that):
    long = job_that(lambda job: None if job.payload else NextStep({"half": True}, 50))
    assert (deliver(long), long.progress) == ("queued", 50)
    match = job_that(lambda _job: None, Job.Priority.MATCH)
    assert [take_for_relay(), take_for_relay()] == [match.pk, long.pk]
    assert deliver(long) == "done"


def test_a_job_is_not_relayed_before_it_is_due_and_a_lost_message_is_sent_again(job_that):
    job = job_that(lambda _job: None, due=timezone.now() + timedelta(hours=1))
    assert take_for_relay() is None
    Job.objects.update(due=timezone.now(), relayed=timezone.now() - timedelta(minutes=1))
    assert take_for_relay() == job.pk


def test_a_job_that_is_cancelled_while_it_runs_stays_cancelled(job_that, given_up):
    assert (deliver(job_that(cancel)), given_up) == ("cancelled", ["It was cancelled."])


def test_a_step_that_hangs_is_interrupted_even_if_it_swallows_errors(job_that, settings):
    def hang(_job):
        assert 0 < signal.getitimer(signal.ITIMER_REAL)[0] <= settings.JOB_SECONDS
        signal.setitimer(signal.ITIMER_REAL, 0.001)
        while True:
            with suppress(Exception):
                time.sleep(1)

    job = job_that(hang)
    assert [deliver(job, after_a_while=True) for _ in range(3)] == ["queued", "queued", "failed"]
    assert ("it ran for over 600 s" in job.error, "in hang" in job.traceback) == (True, True)
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_a_job_fails_even_if_tidying_it_away_does(monkeypatch):
    monkeypatch.setitem(queue.HANDLERS, "bad", Handler(lambda _job: 1 / 0, Job.Priority.MATCH, lambda *_: 1 / 0))
    job = enqueue("bad", {})
    assert [deliver(job, after_a_while=True) for _ in range(3)] == ["queued", "queued", "failed"]


def meeting(cause):
    def run(_job):
        raise OperationalError(str(cause)) from cause

    return run


def test_a_job_waits_out_an_outage_without_using_a_try_and_staff_hear_of_a_long_one(job_that, given_up, staff):
    job = job_that(meeting(psycopg.errors.DiskFull("No space left")))
    before = timezone.now()
    assert [deliver(job, after_a_while=True) for _ in range(9)] == ["queued"] * 9
    assert (job.attempts, given_up, staff.gm.notices.count()) == (0, [], 0)
    assert job.due >= before + timedelta(minutes=1)
    deliver(job, after_a_while=True)
    notice = staff.gm.notices.get()
    assert "cannot use the database" in notice.text
    assert "No space left" in staff.reads(notice.url)


def test_a_job_that_never_meets_anything_but_an_outage_fails_in_the_end(job_that):
    job = job_that(meeting(psycopg.errors.OutOfMemory()))
    Job.objects.update(outages=running.MOST_OUTAGES - 1)
    assert [deliver(job, after_a_while=True) for _ in range(4)] == ["queued", "queued", "queued", "failed"]


def test_each_step_counts_its_own_outages(job_that):
    job = job_that(lambda _job: NextStep({}, 50))
    Job.objects.update(outages=5)
    assert (deliver(job), job.outages) == ("queued", 0)


def test_a_query_that_is_cancelled_for_taking_too_long_is_no_outage(job_that):
    job = job_that(meeting(psycopg.errors.QueryCanceled()))
    assert [deliver(job, after_a_while=True) for _ in range(3)] == ["queued", "queued", "failed"]
