"""The upkeep of the database itself."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone

from jobs.models import OPEN, Job

KEEP_JOBS, KEEP_FAILED_JOBS = timedelta(days=7), timedelta(days=90)
BATCH = 500


def prune_jobs() -> bool:
    now = timezone.now()
    old = Job.objects.exclude(status__in=OPEN).filter(finished__lt=now - KEEP_JOBS).order_by("id")
    return _delete_some(old.filter(~Q(status=Job.Status.FAILED) | Q(finished__lt=now - KEEP_FAILED_JOBS)))


def prune_sessions() -> bool:
    return _delete_some(Session.objects.filter(expire_date__lt=timezone.now()))


def _delete_some(rows: QuerySet[Any]) -> bool:
    """Returns whether there may be more."""
    batch = list(rows.values_list("pk", flat=True)[:BATCH])
    rows.filter(pk__in=batch).delete()
    return len(batch) == BATCH
