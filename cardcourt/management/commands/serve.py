from typing import Any

from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand, whole_number
from cardcourt.server import serve


class Command(HomeCommand):
    help = "Runs the site and a worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000)
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--host", default="127.0.0.1")
        where.add_argument("--lan", action="store_true", help="let phones on this network in, and print a QR code")
        parser.add_argument("--web-processes", type=whole_number(1, 64), default=1, metavar="N")
        parser.add_argument("--no-worker", action="store_true", help="leave the jobs to `cardcourt worker`")

    def handle(self, *args: Any, host: str, port: int, lan: bool, **options: Any) -> None:
        serve(
            host="0.0.0.0" if lan else host,
            port=port,
            announce=lambda line: print(line, flush=True),
            lan=lan,
            web_processes=options["web_processes"],
            with_worker=not options["no_worker"],
        )
