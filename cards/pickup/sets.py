"""Making, publishing and deleting a set. A Series keeps its own copy of the cards, so none of these touches one."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from django.db import transaction

from accounts import limits
from accounts.models import GM
from accounts.moderation import takedowns
from cards.names import name_key
from cards.pickup.models import LONGEST_NAME, PickupCard, PickupSet
from cards.pickup.sheets import Reading, read_sheet
from rules.errors import Refusal
from rules.pickup.cards import Card, check_deck
from rules.pickup.zones import show_zones

HOUSE_SET = "House cards"
MOST_SETS = 50


@dataclass(frozen=True)
class Imported:
    reading: Reading
    card_set: PickupSet | None  # None where rows have problems, and nothing was saved

    def as_json(self) -> dict[str, Any]:
        return {
            "set": self.card_set.pk if self.card_set else None,
            "cards": [card_json(card) for card in self.reading.cards],
            "problems": [remark._asdict() for remark in self.reading.problems],
            "notes": [remark._asdict() for remark in self.reading.notes],
        }


def card_json(card: Card) -> dict[str, Any]:
    return {
        "name": card.name,
        "value": card.value,
        "offense": card.offense,
        "defense": card.defense,
        "zones": show_zones(card.zones),
        "abilities": [ability.value for ability in card.abilities],
    }


def house_cards() -> list[Card]:
    return read_sheet((files("cards.pickup") / "house.csv").read_bytes()).cards


def load_house_set() -> None:
    _fill(PickupSet.objects.create(name=HOUSE_SET, key=name_key(HOUSE_SET), house=True), house_cards())


def import_cards(
    *, owner: GM | None, name: str, content: bytes | str, replace: bool = False, skip_bad_rows: bool = False
) -> Imported:
    """A set with no owner is shared by the whole site."""
    name = " ".join(name.split())
    if not name_key(name) or len(name) > LONGEST_NAME or not name.isprintable():
        raise Refusal(f"Give the set a name, of up to {LONGEST_NAME} characters.")
    limits.spend(limits.UPLOADS)
    reading = read_sheet(content)
    if reading.problems and not skip_bad_rows:
        return Imported(reading, None)
    check_deck(reading.cards)
    with transaction.atomic():
        sets = PickupSet.objects.filter(owner=owner)
        # The lock keeps two imports of one name from mixing their cards.
        card_set, new = sets.select_for_update().get_or_create(owner=owner, key=name_key(name), defaults={"name": name})
        if card_set.house:
            raise Refusal("The house cards cannot be replaced. Choose another name.")
        if not new and not replace:
            raise Refusal(
                f"There is already a set called {card_set.name}. Choose another name, or choose to replace it."
            )
        if new and owner and sets.count() > MOST_SETS:
            raise Refusal(f"You have {MOST_SETS} PICKUP sets. Delete one first.")
        card_set.cards.all().delete()
        _fill(card_set, reading.cards)
    return Imported(reading, card_set)


def _fill(card_set: PickupSet, cards: Sequence[Card]) -> None:
    PickupCard.objects.bulk_create(PickupCard(set=card_set, **card_json(card)) for card in cards)


def publish_set(*, card_set: PickupSet, gm: GM, published: bool) -> None:
    _require_say_over(card_set, gm)
    if published:
        takedowns.require_shareable(card_set)
    card_set.published = published
    card_set.save(update_fields=["published"])


def delete_set(*, card_set: PickupSet, gm: GM) -> None:
    _require_say_over(card_set, gm)
    card_set.delete()


def _require_say_over(card_set: PickupSet, gm: GM) -> None:
    if not card_set.editable_by(gm):
        raise Refusal("Only its owner changes a set, and nobody changes the house cards.")
