from typing import Any

from django.core.management.base import CommandParser

from accounts.address import site_url
from accounts.gms import find_member
from accounts.mail.links import reset_path
from cardcourt.management.base import HomeCommand


class Command(HomeCommand):
    help = "Prints a link by which a GM chooses a new password. It works once, within a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("gm", metavar="GM")

    def handle(self, *args: Any, gm: str, **options: Any) -> None:
        user = find_member(gm).user
        assert user is not None
        self.stdout.write(site_url() + reset_path(user))
