from typing import Any

from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand, whole_number
from cards.sync.steps import new_download, save_fetched, step


class Command(HomeCommand):
    help = "Downloads seasons from NBA.com into the shared catalogue. Run it again to carry on where it stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--from", dest="first", default="", help="the first season; 1996-97 by default")
        parser.add_argument("--to", dest="last", default="", help="the last season; the present one by default")
        parser.add_argument("--no-careers", action="store_true", help="leave out the seasons before the first")
        parser.add_argument("--pause", type=whole_number(1, 600), help="seconds between requests; 1 by default")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, first: str, last: str, no_careers: bool, pause: int | None, **given: Any) -> None:
        download = new_download(first=first, last=last, careers=not no_careers, pause=pause)
        said = download.doing
        try:
            while step(download):
                if said != (said := download.doing):
                    self.stderr.write(f"{download.progress:3}%  {said}", str)
        except KeyboardInterrupt:
            save_fetched(download)
            self.refuse("Stopped. Run it again to carry on from here.")
        if given["json"]:
            self.write_json({"requests": download.done, "unreadable": download.unreadable, "summary": download.outcome})
        else:
            self.stdout.write(download.outcome)
