"""A study as jobs. Each round has a few lanes; a lane is a job that plays every nth piece, one to a step."""

from collections import Counter
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from jobs.models import OPEN, Job
from jobs.queue import Handler, NextStep, cancel, enqueue, may_be_retried
from matches.models import Study
from rules.errors import Refusal
from rules.legends.game import LEGENDS
from rules.legends.lab.experiment import Counts, Experiment

JOB = "study"
# There may be workers on other machines too.
FEWEST_LANES = 4
HEAD_START = timedelta(minutes=10)
# A design holds copies of other GMs' decks, which are kept no longer than they are needed.
_CLEARED: dict[str, object] = {"design": None, "counts": {}}


def begin_round(study: Study, experiment: Experiment) -> None:
    study.design, study.counts = msgspec.to_builtins(experiment), {}
    study.lanes = list(range(min(experiment.pieces, max(settings.WORKERS, FEWEST_LANES))))
    study.save()
    for lane in study.lanes:
        # A new study's first piece goes ahead of those under way, so that its first estimate does not wait for them.
        due = timezone.now() - HEAD_START if study.round == lane == 0 else None
        enqueue(JOB, {"study": study.pk, "round": study.round, "lane": lane}, owner=study.owner, due=due)


@transaction.atomic
def stop(study_id: int, why: str, *, for_good: bool = True) -> None:
    """Its findings are kept."""
    ending = {"status": Study.Status.STOPPED, "why_stopped": why, "finished": timezone.now()}
    running = Study.objects.filter(pk=study_id, status=Study.Status.RUNNING)
    if running.update(**ending, **(_CLEARED if for_good else {})):
        # A lane that is failing too holds its job and waits for the study, so to wait for that job would deadlock.
        lanes = Job.objects.filter(kind=JOB, status__in=OPEN, payload__study=study_id)
        for job in lanes.select_for_update(skip_locked=True):
            cancel(job)


def _give_up(job: Job, why: str) -> None:
    stop(job.payload["study"], why, for_good=not may_be_retried(job))


def _reopen(job: Job) -> None:
    stopped = Study.objects.filter(pk=job.payload["study"], status=Study.Status.STOPPED, why_stopped=job.error)
    if (study := stopped.select_for_update().first()) is None:
        raise Refusal("Its study has been deleted, or has ended in another way.")
    stopped.update(status=Study.Status.RUNNING, why_stopped="", finished=None)
    for lane in range(len(study.lanes)):
        if (payload := {"study": study.pk, "round": study.round, "lane": lane}) != job.payload:
            enqueue(JOB, payload, owner=study.owner)


def _step(job: Job) -> NextStep | None:
    lane = job.payload["lane"]
    this_round = Study.objects.filter(pk=job.payload["study"], round=job.payload["round"], status=Study.Status.RUNNING)
    study = this_round.first()
    if study is None:
        return None
    if study.rules_version != LEGENDS.version:
        raise Refusal("The rules were upgraded while it ran. Start it again.")
    experiment, piece = study.experiment(), study.lanes[lane]
    if piece >= experiment.pieces:
        return None
    counts = experiment.play(piece)
    with transaction.atomic():
        # Other lanes add their counts meanwhile; and a worker that seemed dead may have played this very piece.
        study = this_round.select_for_update().defer("design", "findings").first()
        if study is None:
            return None
        if study.lanes[lane] == piece:
            _add(study, experiment, lane, counts)
    following = piece + len(study.lanes)
    more = study.round == job.payload["round"] and following < experiment.pieces
    return NextStep(job.payload, 100 * following // experiment.pieces) if more else None


def _add(study: Study, experiment: Experiment, lane: int, counts: Counts) -> None:
    total = Counter(study.counts)
    total.update(counts)
    study.counts = dict(total)
    study.played += counts["series"]
    study.lanes[lane] += len(study.lanes)
    study.findings = msgspec.to_builtins(experiment.findings(total))
    if min(study.lanes) < experiment.pieces:
        study.save(update_fields=["counts", "played", "lanes", "findings"])
    elif following := experiment.next_round(total):
        study.round += 1
        begin_round(study, following)
    else:
        study.status, study.finished, study.design, study.counts = Study.Status.DONE, timezone.now(), None, {}
        study.save()


HANDLER = Handler(_step, Job.Priority.BACKGROUND, _give_up, _reopen)
