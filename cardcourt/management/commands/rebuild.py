from typing import Any

from cardcourt.management.base import HomeCommand
from cards import catalogue
from cards.models import CardSet


class Command(HomeCommand):
    help = "Works out every derived figure again: what each card plays with, and which decks are legal."

    def handle(self, *args: Any, **options: Any) -> None:
        sets = CardSet.objects.all()
        catalogue.refresh(sets)
        self.stdout.write(f"Rebuilt {len(sets)} sets and their decks.")
