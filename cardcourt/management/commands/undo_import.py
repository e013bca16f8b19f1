from typing import Any

from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand, whole_number
from cards.models import Import
from cards.sheets.undo import undo_import
from rules.errors import Refusal


class Command(HomeCommand):
    help = "Takes an import into the shared catalogue back, but for what is in use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=whole_number(1, 10**18), help="as import_sheet printed it")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **given: Any) -> None:
        upload = Import.objects.filter(pk=given["id"], shared=True).first()
        if upload is None:
            raise Refusal(f"The shared catalogue has no import with the id {given['id']}.")
        undo_import(upload=upload, gm=None)
        if given["json"]:
            self.write_json(upload.report["undone"])
        else:
            self.stdout.write(upload.report["undone"]["summary"])
