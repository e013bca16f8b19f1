from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand, read_file
from cards.sheets.importing import import_sheet
from cards.sheets.options import Options
from cards.sheets.report import Report


class Command(HomeCommand):
    help = "Imports a season sheet, a checklist or a card sheet into the shared catalogue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--season", default="", help="such as 2003-04, where the sheet does not say")
        parser.add_argument("--set", default="", help='such as "2003-04 Bowman", where the sheet does not say')
        parser.add_argument("--player", default="", help="whose seasons these are, where the sheet has no names")
        parser.add_argument("--skip-bad-rows", action="store_true", help="import the rows that have no problem")
        parser.add_argument("--dry-run", action="store_true", help="report, and save nothing")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: str, dry_run: bool, **given: Any) -> None:
        options = Options(given["season"], given["set"], given["player"], given["skip_bad_rows"])
        report = import_sheet(read_file(file), Path(file).name, options, dry_run=dry_run)
        if given["json"]:
            self.write_json(report.as_json(with_lines=True))
        else:
            self.describe(report)
        if report.refusal and not dry_run:
            self.refuse(report.refusal)

    def describe(self, report: Report) -> None:
        self.stdout.write(report.summary)
        for title, notes in (("Problems", report.problems), ("Not linked to a player", report.unlinked)):
            if notes:
                self.stdout.write(f"{title}:")
            for note in notes:
                self.stdout.write(f"  Row {note.row}: {note.message}")
