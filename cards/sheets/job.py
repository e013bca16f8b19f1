"""A worker's part in an import, in steps between which a match can be played: read and stage, publish, settle."""

import time
from collections.abc import Iterator

from cards.models import CardSet, Import
from cards.sheets.importing import finish, preview, publish_once, sets_to_settle
from cards.sheets.options import Options
from cards.sheets.report import CHANGED, NEW, Report
from cards.sheets.storing.plan import Plan
from cards.sheets.storing.planning import plan_sheet, read_for
from cards.sheets.storing.publishing import clear_staging, stage
from cards.sheets.storing.settling import settle
from jobs.models import Job
from jobs.queue import Handler, NextStep, may_be_retried
from rules.errors import Refusal

KIND = "import"
# Cards are written, with their faces, in the one transaction that publishes.
MOST_CARDS_WRITTEN = 20_000
_SECONDS_A_STEP = 0.5
_READ, _PLANNED, _STAGED, _PUBLISHED = 25, 45, 70, 85


def _upload_of(job: Job) -> Import | None:
    waiting = Import.objects.filter(pk=job.payload["import"], job=job, status=Import.Status.WAITING)
    # With its GM gone, a private import would have no owner, and so be shared.
    return waiting.exclude(shared=False, by=None).defer("content").first()


def _run(job: Job) -> NextStep | None:
    upload = _upload_of(job)
    if upload is None:
        return None
    if upload.published:
        return _settle_some(upload, job)
    if upload.plan:
        publish_once(Plan.unpacked(bytes(upload.plan)), upload)
        return NextStep(job.payload, _PUBLISHED if upload.published else 0)
    return _read(upload, job)


def _read(upload: Import, job: Job) -> NextStep | None:
    def show(progress: float) -> None:
        Job.objects.filter(pk=job.pk, claim=job.claim).update(progress=int(progress))

    options = Options(**upload.options)
    sheet = read_for(upload.serves, bytes(upload.content), upload.filename, options)
    show(_READ)
    if not upload.confirmed:
        finish(upload, Import.Status.PREVIEW, report=_within_limit(preview(sheet, options, upload)).as_json())
        return None
    report, plan = plan_sheet(sheet, options, upload.serves)
    if _within_limit(report).refusal:
        finish(upload, Import.Status.PREVIEW if upload.previewed else Import.Status.REFUSED, report=report.as_json())
        return None
    stage(plan, upload, lambda share: show(_PLANNED + share * (_STAGED - _PLANNED)))
    waiting = Import.objects.filter(pk=upload.pk, job=job, status=Import.Status.WAITING, published=None)
    if not waiting.update(plan=plan.packed(), report=report.as_json()):
        clear_staging(upload, only=plan.batch)
    return NextStep(job.payload, _STAGED)


def _within_limit(report: Report) -> Report:
    if report.card_counts[NEW] + report.card_counts[CHANGED] > MOST_CARDS_WRITTEN:
        report.refusal = f"One upload may add or change up to {MOST_CARDS_WRITTEN:,} cards. Split it by set."
    return report


def _settle_some(upload: Import, job: Job) -> NextStep | None:
    sets, last = sets_to_settle(upload), job.payload.get("settled", 0)

    def for_a_moment() -> Iterator[CardSet]:
        nonlocal last
        end = time.monotonic() + _SECONDS_A_STEP
        for card_set in sets.filter(pk__gt=last):
            yield card_set
            last = card_set.pk
            if time.monotonic() > end:
                return

    settle(for_a_moment())
    if left := sets.filter(pk__gt=last).count():
        return NextStep(job.payload | {"settled": last}, 99 - (99 - _PUBLISHED) * left // sets.count())
    finish(upload)
    return None


def _give_up(job: Job, why: str) -> None:
    if (upload := _upload_of(job)) is None:
        return
    unsaved = Import.objects.filter(pk=upload.pk, published=None)
    dropped = {} if may_be_retried(job) else {"content": b""}
    if unsaved.update(status=Import.Status.REFUSED, report={"refusal": why}, plan=b"", **dropped):
        clear_staging(upload)
    else:
        upload.refresh_from_db(fields=["report"])
        settle(sets_to_settle(upload))
        finish(upload)


def _reopen(job: Job) -> None:
    held = Import.objects.filter(pk=job.payload["import"], job=job, status=Import.Status.REFUSED).exclude(content=b"")
    if not held.update(status=Import.Status.WAITING, report={}):
        raise Refusal("Its sheet has since been saved, discarded or followed by another upload.")


HANDLER = Handler(_run, Job.Priority.IMPORT, _give_up, _reopen)
