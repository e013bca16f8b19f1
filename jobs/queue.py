"""How the rest of the product asks for work, and says how it is done."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import GM
from jobs.models import OPEN, Job
from rules.errors import Refusal

# Between a step's tries. A mail server may be away for a while, and nobody is watching the job.
USUAL_WAITS = (timedelta(seconds=2), timedelta(seconds=4))
MAIL_WAITS = (timedelta(seconds=10), timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=30))


@dataclass(frozen=True)
class NextStep:
    """Returned by a long job after each short step, so that more urgent jobs get their turn."""

    payload: dict[str, Any]
    progress: int


@dataclass(frozen=True)
class Handler:
    """`run` may be called again for a step that it has already done, and must then change nothing.

    `give_up` closes whatever was waiting for the job. `reopen` undoes that for a retry, or raises Refusal; without it,
    a job that has a `give_up` cannot be retried.

    A job that `sends_mail` may have an address in its payload or its traceback.
    """

    run: Callable[[Job], NextStep | None]
    priority: Job.Priority
    give_up: Callable[[Job, str], None] | None = None
    reopen: Callable[[Job], None] | None = None
    waits: tuple[timedelta, ...] = USUAL_WAITS
    sends_mail: bool = False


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
        give_up(job, "It was cancelled.")


def give_up(job: Job, why: str) -> None:
    if (handler := HANDLERS.get(job.kind)) and handler.give_up:
        handler.give_up(job, why)


def may_be_retried(job: Job) -> bool:
    """Tells a `give_up` whether to keep what the job needs. A job that was cancelled is never retried."""
    return Job.objects.filter(pk=job.pk, status=Job.Status.FAILED).exists()


@transaction.atomic
def retry(job: Job) -> None:
    """Gives a failed job its tries again, from the step at which it failed."""
    afresh = {"attempts": 0, "outages": 0, "error": "", "relayed": None, "finished": None, "due": timezone.now()}
    if not Job.objects.filter(pk=job.pk, status=Job.Status.FAILED).update(status=Job.Status.QUEUED, **afresh):
        raise Refusal("It has not failed.")
    handler = HANDLERS.get(job.kind)
    if handler is None:
        raise Refusal("This version of Card Court has no such job.")
    if handler.reopen:
        handler.reopen(job)
    elif handler.give_up:
        raise Refusal("What it was working on has been closed, and its GM must start that again.")
