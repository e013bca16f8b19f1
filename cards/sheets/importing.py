"""An import from end to end, in one transaction: it is whole, or absent."""

from dataclasses import asdict

from django.db import transaction

from cards import catalogue
from cards.models import CardSet, Import, Team
from cards.sheets.cards import link_waiting_cards, store_cards
from cards.sheets.lines import Context, store_lines
from cards.sheets.linking import People
from cards.sheets.options import Options
from cards.sheets.report import Report
from cards.sheets.rows import Sheet, read_sheet
from cards.teams import TeamDirectory


def import_sheet(
    content: bytes, filename: str, options: Options, *, dry_run: bool = False, upload: Import | None = None
) -> Report:
    """Into the shared catalogue, unless an `upload` says otherwise. Raises Refusal for a file that cannot be read."""
    teams = TeamDirectory()
    sheet = read_sheet(content, options, teams)
    report = Report(sheet.kind, sheet.lines, sheet.problems)
    with transaction.atomic():
        # Two imports at once would each create the same new player; on PostgreSQL this row makes them take turns.
        Team.objects.select_for_update(no_key=True).first()
        source = upload or Import.objects.create(filename=filename[:255], shared=True, options=asdict(options))
        owner = None if source.shared else source.by_id
        _store(sheet, Context(owner, source, People(owner, source), teams, report))
        report.problems.sort(key=lambda note: note.row)
        report.refusal = _refusal(report, options)
        report.saved = not (dry_run or report.refusal)
        if report.saved:
            changed = catalogue.sets_served_by(owner) if sheet.lines else CardSet.objects.filter(pk__in=report.sets)
            catalogue.refresh(changed)
            finish(source, Import.Status.DONE, report.as_json())
        else:
            report.sets = []
            transaction.set_rollback(True)
    return report


def finish(source: Import, status: Import.Status, report: dict[str, object]) -> None:
    Import.objects.filter(pk=source.pk).update(status=status, report=report, content=b"")


def _store(sheet: Sheet, context: Context) -> None:
    if sheet.cards:
        store_cards(sheet.cards, context)
    if sheet.lines:
        store_lines(sheet.lines, context)
        link_waiting_cards(context)


def _refusal(report: Report, options: Options) -> str:
    if not report.problems or (options.skip_bad_rows and (report.line_counts or report.card_counts)):
        return ""
    first, others = report.problems[0], len(report.problems) - 1
    more = f" {others:,} more rows have problems." if others > 1 else " One more row has a problem." if others else ""
    return f"Nothing was imported. Row {first.row}: {first.message}{more} Mend the file, or skip the bad rows."
