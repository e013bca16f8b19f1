from typing import Any

from cardcourt.management.base import HomeCommand
from cards import catalogue
from cards.models import CardSet
from matches.records.keeping import rebuild_records


class Command(HomeCommand):
    help = "Works out every derived figure again: card faces, deck legality, records, ratings and brackets."

    def handle(self, *args: Any, **options: Any) -> None:
        sets = CardSet.objects.all()
        catalogue.refresh(sets)
        self.stdout.write(f"Rebuilt {len(sets)} sets and their decks.")
        self.stdout.write(f"Rebuilt the records of {rebuild_records():,} Series.")
