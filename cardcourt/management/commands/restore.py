from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from cardcourt.backup.restoring import restore
from cardcourt.management.base import HomeCommand


class Command(HomeCommand):
    help = "Makes this site what a backup holds, on SQLite or PostgreSQL. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="replace a site that has data, after backing it up")
        parser.add_argument("--json", action="store_true")

    def prepare(self) -> None:
        """The backup brings its own tables, and the ones that are here may be damaged."""

    def handle(self, *args: Any, file: str, replace: bool, json: bool, **options: Any) -> None:
        done = restore(path=Path(file).expanduser(), replace=replace)
        made, rows = done.manifest.made, done.manifest.rows
        if done.left_out:
            self.stderr.write(f"These tables are not Card Court's, and were left out: {', '.join(done.left_out)}.")
        if json:
            self.write_json({"made": made.isoformat(), "rows": rows, "replaced": done.replaced and str(done.replaced)})
            return
        self.stdout.write(f"Restored {rows:,} rows, as they were at {timezone.localtime(made):%Y-%m-%d %H:%M %Z}.")
        self.stdout.write("Passwords, API tokens, suspensions and deleted accounts are as they were then, too.")
        if done.replaced:
            self.stdout.write(f"The site that was here is kept in {done.replaced}.")
