"""Chores that come round again. Any app registers its own, and each turn is an ordinary job."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from jobs import queue
from jobs.models import OPEN, Job

CHORES: dict[str, timedelta] = {}


def register(kind: str, chore: Callable[[], object], *, every: timedelta) -> None:
    """A chore must be short, and safe to do twice. It returns something true to be called again, for the next batch."""
    CHORES[kind] = every
    queue.register(
        kind, queue.Handler(lambda _job: queue.NextStep({}, 0) if chore() else None, Job.Priority.BACKGROUND)
    )


def enqueue_due_chores() -> None:
    for kind, every in CHORES.items():
        last = Job.objects.filter(kind=kind).first()
        if last is None or (last.status not in OPEN and last.created <= timezone.now() - every):
            queue.enqueue(kind, {})
