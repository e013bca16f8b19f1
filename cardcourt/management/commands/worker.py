from typing import Any

from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand, whole_number
from jobs.processes import exit_with_parent
from jobs.worker import run_worker


class Command(HomeCommand):
    help = "Runs one more Celery worker for this site's jobs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--parent", type=int, help="exit when the parent process, which has this id, does")
        parser.add_argument("--leave-when-idle", type=whole_number(1, 86_400), metavar="SECONDS")

    def handle(self, *args: Any, parent: int | None, **options: Any) -> None:
        if parent:
            exit_with_parent(parent)
        run_worker(options["leave_when_idle"])
