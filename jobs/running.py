"""Claiming a Job row, running its handler, and writing down how that went."""

import logging
import traceback
from contextlib import suppress
from datetime import timedelta
from uuid import UUID, uuid4

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.inbox import active_staff, notify
from jobs.deadlines import Overdue, interrupt_after
from jobs.models import OPEN, Job
from jobs.outages import is_outage
from jobs.queue import HANDLERS, USUAL_WAITS, give_up
from rules.errors import Refusal

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=6)
RELAY_AGAIN_AFTER = timedelta(seconds=2)
LONGEST_OUTAGE_WAIT_SECONDS = 60
# About a day of them. After that an outage uses a try, since it may be the job itself that exhausts the database.
MOST_OUTAGES = 1440


def due_jobs() -> QuerySet[Job]:
    return Job.objects.filter(status__in=OPEN, due__lte=timezone.now())


def take_for_relay() -> int | None:
    """The most urgent due row that is not already on its way to a worker. A lost message is simply sent again."""
    now = timezone.now()
    waiting = due_jobs().filter(Q(relayed=None) | Q(relayed__lt=now - RELAY_AGAIN_AFTER))
    job_id = waiting.order_by("priority", "due", "id").values_list("pk", flat=True).first()
    return job_id if job_id and waiting.filter(pk=job_id).update(relayed=now) else None


def is_on_its_way(job_id: int) -> bool:
    """Whether the row has been relayed, and no worker has taken it."""
    return due_jobs().filter(pk=job_id, relayed__isnull=False).exists()


def renew_lease(job_id: int, claim: UUID) -> None:
    _held(job_id, claim).update(due=timezone.now() + LEASE)


def run_job(job_id: int, claim: UUID | None = None) -> None:
    claim = claim or uuid4()
    # Of two deliveries, only one finds the row still due.
    taken = due_jobs().filter(pk=job_id)
    if not taken.update(status=Job.Status.RUNNING, claim=claim, attempts=F("attempts") + 1, due=timezone.now() + LEASE):
        return
    job, held = Job.objects.get(pk=job_id), _held(job_id, claim)
    waits = HANDLERS[job.kind].waits if job.kind in HANDLERS else USUAL_WAITS
    tries = len(waits) + 1
    if job.attempts > tries:
        _fail(job, held, f"Its worker stopped {tries} times while running it.")
        return
    try:
        with interrupt_after(settings.JOB_SECONDS):
            step = HANDLERS[job.kind].run(job)
    except Refusal as refusal:
        _fail(job, held, str(refusal), tell_staff=False)
    except (Exception, Overdue) as error:
        log.exception("%s failed on attempt %d", job, job.attempts)
        if not connection.in_atomic_block:
            # It may be broken, or in the middle of the query that hung.
            connection.close()
        trace = traceback.format_exc().replace("\0", "").encode(errors="replace").decode()
        if is_outage(error) and job.outages < MOST_OUTAGES:
            _wait_for_the_database(job, held, trace)
            return
        held.update(traceback=trace)
        if job.attempts < tries:
            held.update(status=Job.Status.QUEUED, relayed=None, due=timezone.now() + waits[job.attempts - 1])
        else:
            cause = f"it ran for over {settings.JOB_SECONDS} s" if isinstance(error, Overdue) else type(error).__name__
            _fail(job, held, f"It failed {tries} times ({cause}). Staff can see more.")
    else:
        if step is None:
            held.update(status=Job.Status.DONE, progress=100, finished=timezone.now())
        else:
            onward = {"payload": step.payload, "progress": step.progress, "attempts": 0, "outages": 0}
            held.update(status=Job.Status.QUEUED, relayed=None, due=timezone.now(), **onward)


def _held(job_id: int, claim: UUID) -> QuerySet[Job]:
    """The row, unless it has been cancelled, or another worker took it when the lease ran out."""
    return Job.objects.filter(pk=job_id, claim=claim, status=Job.Status.RUNNING)


def _wait_for_the_database(job: Job, held: QuerySet[Job], trace: str) -> None:
    """Gives the try back. Staff are told at the tenth wait, and from then on about hourly."""
    outages = job.outages + 1
    due = timezone.now() + timedelta(seconds=min(2**outages, LONGEST_OUTAGE_WAIT_SECONDS))
    if held.update(status=Job.Status.QUEUED, attempts=job.attempts - 1, outages=outages, relayed=None, due=due):
        # A full database may have no room for these.
        with suppress(OperationalError):
            if outages % 60 == 10:
                text = f"A job is waiting, since it cannot use the database: {job.kind}. See why."
                _tell_staff(text, reverse("admin:jobs_job_change", args=[job.pk]))
            Job.objects.filter(pk=job.pk).update(traceback=trace)


@transaction.atomic
def _fail(job: Job, held: QuerySet[Job], why: str, *, tell_staff: bool = True) -> None:
    if held.update(status=Job.Status.FAILED, error=why, finished=timezone.now()):
        if tell_staff:
            failed = reverse("admin:jobs_job_changelist", query={"status__exact": "failed"})
            _tell_staff(f"A job has failed: {job.kind}. See why, and retry it.", failed)
        try:
            with transaction.atomic():
                give_up(job, why)
        except OperationalError:
            raise
        except Exception:
            # Otherwise the job would be taken, and given up, for ever.
            log.exception("%s could not be tidied away", job)


def _tell_staff(text: str, url: str) -> None:
    """One unread notice stands for every failure of its kind, so a mail server that is down floods no inbox."""
    for staff in active_staff():
        if not staff.notices.filter(text=text, read=False).exists():
            notify(gm=staff, text=text, url=url)
