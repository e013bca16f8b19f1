"""Whether any worker is alive, and whether the workers keep up."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Min
from django.db.models.functions import Greatest
from django.utils import timezone

from jobs.models import Heartbeat
from jobs.running import due_jobs

EVERY = timedelta(seconds=5)
DOWN_AFTER = timedelta(seconds=30)
BEHIND_AFTER = timedelta(minutes=2)

# Each is called when a worker finds that none has reached the database for a while, before it takes a job.
AFTER_DOWNTIME: list[Callable[[], None]] = []


@dataclass(frozen=True)
class Pulse:
    state: str
    jobs_waiting: int
    longest_wait: timedelta


def beat() -> None:
    now = timezone.now()
    if Heartbeat.objects.filter(seen__gt=now - DOWN_AFTER).update(seen=now):
        return
    if Heartbeat.objects.exists():
        for listener in AFTER_DOWNTIME:
            listener()
    Heartbeat.objects.update_or_create(pk=1, defaults={"seen": timezone.now()})


def pulse() -> Pulse:
    now = timezone.now()
    # A job that is to go first may be given a due time from before it was made.
    waiting = due_jobs().aggregate(count=Count("pk"), since=Min(Greatest("due", "created")))
    longest = now - min(waiting["since"] or now, now)
    if not Heartbeat.objects.filter(seen__gt=now - DOWN_AFTER).exists():
        return Pulse("down", waiting["count"], longest)
    return Pulse("behind" if longest > BEHIND_AFTER else "up", waiting["count"], longest)
