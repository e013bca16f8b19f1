from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand, read_file
from cards.pickup.sets import import_cards


class Command(HomeCommand):
    help = "Imports a sheet of PICKUP cards as a set that the whole site shares."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--set", help="its name; the file's by default")
        parser.add_argument("--replace", action="store_true", help="replace the set of this name")
        parser.add_argument("--skip-bad-rows", action="store_true", help="import the rows that have no problem")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: str, replace: bool, skip_bad_rows: bool, **given: Any) -> None:
        name, content = given["set"] or Path(file).stem, read_file(file)
        imported = import_cards(owner=None, name=name, content=content, replace=replace, skip_bad_rows=skip_bad_rows)
        reading = imported.reading
        if given["json"]:
            self.write_json(imported.as_json())
        elif imported.card_set:
            self.stdout.write(
                f"{len(reading.cards)} cards imported as set {imported.card_set.pk}, {imported.card_set}."
            )
            for row, message in reading.problems + reading.notes:
                self.stdout.write(f"  Row {row}: {message}")
        if not imported.card_set:
            problems = [f"  Row {row}: {message}" for row, message in reading.problems]
            self.refuse("\n".join(["Nothing was imported. Mend these rows, or pass --skip-bad-rows.", *problems]))
