from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cardcourt.backup.databases import database
from cardcourt.backup.saving import back_up, whereabouts
from cardcourt.management.base import HomeCommand


class Command(HomeCommand):
    help = "Writes the whole site to one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--json", action="store_true")

    def prepare(self) -> None:
        """A site is backed up as it is. An older release may still be running it."""
        if not database().migrations():
            super().prepare()

    def handle(self, *args: Any, file: str, json: bool, **options: Any) -> None:
        path = Path(file).expanduser()
        manifest = back_up(path=path)
        size = path.stat().st_size
        if json:
            self.write_json(
                {"file": str(path), "bytes": size, "made": manifest.made.isoformat(), "rows": manifest.rows}
            )
        else:
            self.stdout.write(f"Backed up {manifest.rows:,} rows to {path} ({size / 1e6:,.1f} MB). Keep it private.")
            self.stdout.write(f"They came from {whereabouts()}.")
