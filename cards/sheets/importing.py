"""An import from end to end. It is whole, or absent."""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cards import catalogue
from cards.models import CardSet, Import, StagedLine
from cards.sheets.meaning.sheet import Sheet
from cards.sheets.options import Options
from cards.sheets.report import Report
from cards.sheets.storing.bulk import hold_off_imports
from cards.sheets.storing.plan import Plan, stamp_of
from cards.sheets.storing.planning import plan_sheet, read_for
from cards.sheets.storing.publishing import clear_staging, publish, stage
from cards.sheets.storing.rehearsal import rehearse
from cards.sheets.storing.settling import settle


def import_sheet(content: bytes, filename: str, options: Options, *, dry_run: bool = False) -> Report:
    """Into the shared catalogue, in this process. Raises Refusal for a file that cannot be read."""
    sheet = read_for(None, content, filename, options)
    if sheet.question:
        raise sheet.question
    if dry_run:
        return preview(sheet, options, Import(shared=True))
    finish_interrupted()
    return save_sheet(sheet, options, Import(filename=filename[:255], shared=True, options=asdict(options)))


def preview(sheet: Sheet, options: Options, source: Import) -> Report:
    while True:
        report, plan = plan_sheet(sheet.copy(), options, source.serves)
        if rehearse(plan, report, gm=source.by, shared=source.shared):
            return report


def save_sheet(sheet: Sheet, options: Options, source: Import) -> Report:
    """`source` is not saved yet, and will not be if the sheet is refused."""
    try:
        while not source.published:
            report, plan = plan_sheet(sheet.copy(), options, source.serves)
            if report.refusal:
                return report
            source.report = report.as_json()
            source.save()
            stage(plan, source)
            publish_once(plan, source)
    finally:
        if source.pk and not source.published:
            # An interrupt may fall between the commit and the note of it.
            Import.objects.filter(pk=source.pk, published=None).delete()
    settle(sets_to_settle(source))
    finish(source)
    report.id, report.saved, report.sets = source.pk, True, source.report["sets"]
    return report


def finish_interrupted() -> None:
    """A command that was stopped after publishing has no job to carry on for it. Settling twice does no harm."""
    for source in Import.objects.filter(status=Import.Status.WAITING, job=None, published__isnull=False):
        StagedLine.objects.filter(source=source).delete()
        settle(sets_to_settle(source))
        finish(source)


def publish_once(plan: Plan, source: Import) -> None:
    """Sets `source.published`, unless the import was cancelled or the plan is out of date."""
    waiting = Import.objects.filter(pk=source.pk, status=Import.Status.WAITING, job=source.job_id, published=None)
    with transaction.atomic():
        hold_off_imports()
        current, now = plan.stamp == stamp_of(source.serves), timezone.now()
        # Of two workers only one finds the row unpublished, and neither does after a cancel.
        if not waiting.update(plan=b"", published=now if current else None):
            return
        if current:
            sets = {*source.report["sets"], *(card_set.pk for card_set in publish(plan, source))}
            source.report |= {"sets": sorted(sets), "saved": True, "changes_records": plan.changes_records}
            Import.objects.filter(pk=source.pk).update(report=source.report)
        else:
            clear_staging(source)
    if current:
        source.published = now
        clear_staging(source, keeping=plan.batch)


def sets_to_settle(source: Import) -> QuerySet[CardSet]:
    sets = catalogue.sets_served_by(source.serves).order_by("pk")
    return sets if source.report["changes_records"] else sets.none()


def finish(source: Import, status: Import.Status = Import.Status.DONE, **fields: Any) -> None:
    kept = {} if status == Import.Status.PREVIEW else {"content": b""}
    waiting = Import.objects.filter(pk=source.pk, status=Import.Status.WAITING, job=source.job_id)
    waiting.update(status=status, plan=b"", **kept, **fields)
