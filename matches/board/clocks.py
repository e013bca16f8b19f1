"""Turn clocks. A timed Series has one job waiting, which wakes no later than its next deadline."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from jobs.models import Job
from jobs.queue import Handler, enqueue
from matches.board.errors import Overtaken
from matches.board.sitting import Sitting, locked
from matches.models import Seat, Series

JOB = "clock"
LONGEST_ALLOWANCE = timedelta(hours=1)
AFTER_A_FAILURE = timedelta(minutes=5)


def wind(sitting: Sitting) -> None:
    series = sitting.series
    if series.turn_seconds and series.running:
        # No prompt that opens from now on can run out sooner than one whole turn from now.
        soonest = timezone.now() + timedelta(seconds=series.turn_seconds)
        due = min([soonest, *(seat.deadline for seat in sitting.seats if seat.deadline)])
        series.job = enqueue(JOB, {"series": series.pk}, due=due)
        series.save(update_fields=["job"])


def call_time(sitting: Sitting) -> bool:
    """Ends the Series if a clock has run out, and says whether one had."""
    now = timezone.now()
    late = [seat for seat in sitting.seats if seat.deadline and seat.deadline <= now]
    if not late:
        return False
    if len(late) == 2:
        sitting.stop("Both clocks ran out.")
    elif late[0].prompt_number == 1:
        sitting.stop(f"{late[0]} made no first move in time.")
    else:
        sitting.concede(late[0].number, Series.Ending.FORFEITED)
    return True


def allow_for_downtime() -> None:
    """As the site starts: nobody could move while it was down, so each clock gets a whole turn, or an hour."""
    now = timezone.now()
    for seat in Seat.objects.filter(prompt__isnull=False, deadline__isnull=False).select_related("series"):
        at_least = now + min(timedelta(seconds=seat.series.turn_seconds or 0), LONGEST_ALLOWANCE)
        if Seat.objects.filter(pk=seat.pk, deadline__lt=at_least).update(deadline=at_least):
            Series.objects.filter(pk=seat.series_id).update(version=F("version") + 1)


def _run(job: Job) -> None:
    with suppress(Overtaken, Series.DoesNotExist), locked(job.payload["series"]) as sitting:
        # A job that is delivered again has already named its successor.
        if sitting.series.job_id == job.pk and not call_time(sitting):
            wind(sitting)


def _try_later(job: Job, _why: str) -> None:
    """Only a job that succeeds names its successor, and without one a GM who has left could never be forfeited."""
    series = Series.objects.filter(pk=job.payload["series"], job=job, status=Series.Status.RUNNING)
    if series.exists():
        series.update(job=enqueue(JOB, job.payload, due=timezone.now() + AFTER_A_FAILURE))


HANDLER = Handler(_run, Job.Priority.MATCH, _try_later)
