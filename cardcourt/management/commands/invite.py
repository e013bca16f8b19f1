from typing import Any

from django.core.management.base import CommandParser

from accounts.address import site_url
from accounts.invitations.services import MOST_DAYS, MOST_PLACES, USUAL_DAYS, invite
from cardcourt.management.base import HomeCommand, whole_number


class Command(HomeCommand):
    help = "Prints a link that lets people sign up where sign-up is by invitation."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--places", type=whole_number(1, MOST_PLACES), default=1, help="how many may use it")
        parser.add_argument("--days", type=whole_number(1, MOST_DAYS), default=USUAL_DAYS, help="how long it lasts")

    def handle(self, *args: Any, places: int, days: int, **options: Any) -> None:
        self.stdout.write(site_url() + invite(places=places, days=days).get_absolute_url())
