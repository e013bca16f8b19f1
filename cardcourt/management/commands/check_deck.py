import sys
from typing import Any

from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand, read_deck
from decks.legality import Legality, check


class Command(HomeCommand):
    help = "Checks a deck. Exits 0 if it is legal, else 1."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("deck", help="a deck list's path, or a stored deck's id")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, deck: str, json: bool, **options: Any) -> None:
        legality = check(read_deck(deck))
        if json:
            self.write_json(legality.as_json())
        else:
            self.describe(legality)
        if not legality.legal:
            sys.exit(1)

    def describe(self, legality: Legality) -> None:
        self.stdout.write("Legal." if legality.legal else "Not legal.")
        for problem in legality.problems:
            self.stdout.write(f"- {problem.message}")
        for tier in legality.tiers:
            self.stdout.write(f"Tier {tier.name}: {tier.used}" + ("" if tier.limit is None else f" of {tier.limit}"))
        for note in legality.notes:
            self.stdout.write(note)
