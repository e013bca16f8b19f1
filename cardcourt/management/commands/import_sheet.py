from argparse import ArgumentTypeError, BooleanOptionalAction
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand, read_file
from cards.sheets.importing import import_sheet
from cards.sheets.meaning.sheet import Question
from cards.sheets.options import END, KINDS, START, Options
from cards.sheets.report import Report

_FLAGS = {"columns": "--column HEADER=ROLE", "season": "--season, or --set"}
_MOST_LISTED = 50


def _column(text: str) -> tuple[str, str]:
    header, _, role = text.rpartition("=")
    if not header:
        raise ArgumentTypeError(f"“{text}” is not like PTS=points")
    return header, role


class Command(HomeCommand):
    help = "Imports a season sheet, a career page, a checklist or a card sheet into the shared catalogue."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file")
        add("--season", default="", help="such as 2003-04, where the sheet does not say")
        add("--set", default="", help='such as "2003-04 Bowman", where the sheet does not say')
        add("--player", default="", help="whose seasons these are, where the sheet has no names")
        add("--kind", default="", choices=KINDS, help="where the sheet is taken for another kind")
        add("--league", default="", help="such as WNBA or NCAA, where the sheet does not show it")
        add("--bare-year", default="", choices=[START, END], help="whether 2004 is 2004-05 or 2003-04")
        add("--complete", action=BooleanOptionalAction, help="whether it holds the whole league, career or set")
        add("--column", action="append", default=[], type=_column, metavar="HEADER=ROLE", help="such as PTS=ppg")
        add("--worksheet", default="", help="of a workbook with several")
        add("--subset", default="", help="of a maker's checklist, in place of the base set")
        add("--replace-cards", action="store_true", help="let a card's number pass to another player")
        add("--skip-bad-rows", action="store_true", help="import the rows that have no problem")
        add("--dry-run", action="store_true", help="report, and save nothing")
        add("--json", action="store_true")

    def handle(self, *args: Any, file: str, dry_run: bool, **given: Any) -> None:
        said = {field.name: given[field.name] for field in fields(Options) if field.name in given}
        options = Options(**said, columns=dict(given["column"]))
        try:
            report = import_sheet(read_file(file), Path(file).name, options, dry_run=dry_run)
        except Question as question:
            flag = _FLAGS.get(question.option, f"--{question.option}")
            self.refuse(f"{question} ({flag})" if question.hint else str(question))
        if given["json"]:
            self.write_json(report.as_json(with_lines=True) | {"id": report.id})
        else:
            self.describe(report)
        if report.refusal and not (dry_run and report.problems):
            self.refuse(report.refusal)

    def describe(self, report: Report) -> None:
        outcome = f"Saved as import {report.id}." if report.saved else "Nothing was saved."
        self.stdout.write("\n".join([f"{report.summary} {outcome}", *report.sheet.notes]))
        lists = {
            "Passed over": [f"{why}: {len(rows):,}" for why, rows in report.sheet.skipped.items()],
            "Changes": [f"Row {note.row}: {note.message}" for note in report.changes],
            "Problems": [f"Row {note.row}: {note.message}" for note in report.problems],
            "For review on the site": [f"Row {note.row}: {note.message}" for note in report.unlinked],
            "Decks that would become illegal": [f"{deck['name']}: {deck['why']}" for deck in report.decks],
        }
        for title, items in lists.items():
            more = [f"… and {len(items) - _MOST_LISTED:,} more"] if len(items) > _MOST_LISTED else []
            if items:
                self.stdout.write("\n  ".join([f"{title}:", *items[:_MOST_LISTED], *more]))
