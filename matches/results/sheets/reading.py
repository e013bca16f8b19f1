"""From a file to the rows of all its worksheets, with a word on each worksheet that is passed over."""

from matches.results.sheets.columns import Sheet, find_sheets
from matches.results.sheets.report import Note, Options, Report
from matches.results.sheets.rows import Row, RowReader
from rules.errors import Refusal

MOST_RESULTS = 5000


def read_file(content: bytes, options: Options, report: Report, me: str) -> list[Row]:
    sheets = find_sheets(content, options.columns)
    readable = [sheet for sheet in sheets if not sheet.missing]
    doubtful = [sheet for sheet in sheets if sheet.missing and sheet.seems_to_hold_results]
    if (size := sum(len(sheet.rows) for sheet in readable)) > MOST_RESULTS:
        raise Refusal(f"A file may hold up to {MOST_RESULTS:,} results, and this one has {size:,} rows. Split it.")
    shown = [*doubtful, *readable] or [min(sheets, key=lambda sheet: len(sheet.missing))]
    for column in (column for sheet in shown for column in sheet.columns()):
        if all(column.heading != other.heading for other in report.columns):
            report.columns.append(column)
    report.needs_columns = bool(doubtful or not readable)
    if not readable:
        report.refusal = f"{_lack(shown[0])} A sheet of results starts like Date,GM,Opponent,Score."
        return []
    for sheet in sheets:
        if sheet.missing:
            notes = report.problems if sheet.seems_to_hold_results else report.ignored
            notes.append(Note(sheet.number, f"This worksheet is not read. {_lack(sheet)}", sheet.name))
    return [row for sheet in readable for row in _in_order(list(RowReader(sheet, options, report, me).rows()))]


def _lack(sheet: Sheet) -> str:
    return f"No column is headed {' or '.join(sheet.missing)}."


def _in_order(rows: list[Row]) -> list[Row]:
    """A day's Series keep the sheet's order, which a sheet that runs backwards has reversed."""
    days = [row.card.played_on for row in rows]
    return rows[::-1] if days == sorted(days, reverse=True) and len(set(days)) > 1 else rows
