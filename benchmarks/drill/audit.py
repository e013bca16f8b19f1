"""Runs inside a drill's site, to say what its database holds."""

import time
from typing import Any

from django.db.models import Sum
from django.utils import timezone

from benchmarks.drill.rigged_worker import HOPELESS
from cards.models import Import, SeasonLine, StagedLine
from jobs.models import OPEN, Job
from jobs.upkeep import CHORES
from matches import archive
from matches.models import Game, Matchup, Rating, Series


def audit() -> dict[str, Any]:
    finished = Series.objects.filter(status=Series.Status.FINISHED)
    # A chore may have come round just as the workers were stopped.
    jobs = Job.objects.exclude(kind__in=list(CHORES), status__in=OPEN)
    return {
        "series": [[series.pk, _is_recorded_once(series)] for series in Series.objects.all()],
        "finished": finished.count(),
        "rated": Rating.objects.aggregate(seats=Sum("played", default=0))["seats"] / 2,
        "import": Import.objects.get(by__isnull=False).status,
        "lines": SeasonLine.objects.filter(owner__isnull=False).count(),
        "staged": StagedLine.objects.count(),
        "unfinished": list(jobs.exclude(status=Job.Status.DONE).values("kind", "status", "error")),
    }


def _is_recorded_once(series: Series) -> bool:
    """Its rows must be those that its events imply: no more, and no fewer."""
    if not series.finished:
        return False
    result = archive.result_of(series)
    return (
        list(series.games.values_list("points_0", "points_1")) == [game.points for game in result.games]
        and Matchup.objects.filter(game__series=series).count() == sum(len(game.matchups) for game in result.games)
        and [seat.wins for seat in series.seats.all()] == list(result.score)
        and series.outcomes.count() == series.rating_steps.count() == 2
    )


def wait_for_the_jobs(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while Job.objects.filter(status__in=OPEN).exists() and time.monotonic() < deadline:
        time.sleep(0.5)


def enqueue_hopeless_jobs() -> None:
    Job.objects.bulk_create(Job(kind=kind) for kind in HOPELESS)


def sabotage() -> None:
    first = Series.objects.earliest("pk")
    Game.objects.create(series=first, number=9, winner=0, points_0=3, points_1=2)
    Rating.objects.all()[:1].get().delete()
    SeasonLine.objects.filter(owner__isnull=False)[:1].get().delete()
    Job.objects.create(kind="series", status=Job.Status.FAILED, finished=timezone.now())
