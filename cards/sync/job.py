from dataclasses import asdict

from django.db import transaction

from accounts.models import GM
from cards.sync.steps import Download, step
from jobs.models import OPEN, Job
from jobs.queue import Handler, NextStep, enqueue
from rules.errors import Refusal

KIND = "sync_stats"


@transaction.atomic
def start_sync(*, gm: GM, download: Download) -> Job:
    if not gm.is_staff:
        raise Refusal("Only staff download into the shared catalogue.")
    if Job.objects.filter(kind=KIND, status__in=OPEN).exists():
        raise Refusal("A download is running already.")
    return enqueue(KIND, asdict(download), owner=gm)


def _run(job: Job) -> NextStep | None:
    download = Download(**job.payload)
    if step(download):
        return NextStep(asdict(download), download.progress)
    Job.objects.filter(pk=job.pk).update(payload={"doing": download.doing})
    return None


HANDLER = Handler(_run, Job.Priority.BACKGROUND)
