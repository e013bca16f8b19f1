from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate

from cardcourt.backup.upgrading import back_up_before_upgrade
from cardcourt.install import needs_migrating
from rules.errors import Refusal


class Command(migrate.Command):
    help = "Brings the tables up to date, after backing the site up. Every other command does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if not only_looking and (options["migration_name"] or needs_migrating()):
            try:
                path = back_up_before_upgrade()
            except Refusal as refusal:
                raise CommandError(str(refusal)) from refusal
            if path:
                self.stderr.write(f"Upgrading the site. It is backed up as it was in {path}.", style_func=str)
        super().handle(*args, **options)
