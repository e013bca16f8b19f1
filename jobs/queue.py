"""How the rest of the product asks for work, and says how it is done."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import GM
from jobs.models import OPEN, Job


@dataclass(frozen=True)
class NextStep:
    """Returned by a long job after each short step, so that more urgent jobs get their turn."""

    payload: dict[str, Any]
    progress: int


@dataclass(frozen=True)
class Handler:
    """`run` may be called again for a step that it has already done, and must then change nothing."""

    run: Callable[[Job], NextStep | None]
    priority: Job.Priority
    give_up: Callable[[Job, str], None] = lambda _job, _why: None


HANDLERS: dict[str, Handler] = {}


def register(kind: str, handler: Handler) -> None:
    HANDLERS[kind] = handler


def enqueue(kind: str, payload: dict[str, Any], *, owner: GM | None = None, due: datetime | None = None) -> Job:
    """Only writes a row, so the job commits or vanishes with the caller's transaction, and no broker can hang it."""
    priority = HANDLERS[kind].priority
    return Job.objects.create(kind=kind, payload=payload, owner=owner, priority=priority, due=due or timezone.now())


@transaction.atomic
def cancel(job: Job) -> None:
    if Job.objects.filter(pk=job.pk, status__in=OPEN).update(status=Job.Status.CANCELLED, finished=timezone.now()):
        HANDLERS[job.kind].give_up(job, "It was cancelled.")
