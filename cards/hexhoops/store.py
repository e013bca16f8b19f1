"""Between the database and the rules' own cards."""

from dataclasses import asdict
from typing import Any

import msgspec

from cards.faces import player_card
from cards.models import Card, HexHoopsAction, HexHoopsScheme
from rules.hexhoops import cards, house
from rules.hexhoops.players import Player, profile

COLUMNS = ("key", "name", "type", "side", "tier", "fundamental")


def load_house_content() -> None:
    for card in house.CARDS.values():
        numbers = asdict(card)
        HexHoopsAction.objects.create(**{column: numbers.pop(column) for column in COLUMNS}, numbers=numbers)
    HexHoopsScheme.objects.bulk_create(HexHoopsScheme(**asdict(scheme)) for scheme in house.SCHEMES.values())


def action_cards() -> dict[str, cards.Card]:
    rows: Any = HexHoopsAction.objects.values(*COLUMNS, "numbers")
    return {row["key"]: msgspec.convert(row | row["numbers"], cards.Card) for row in rows}


def schemes() -> dict[str, cards.Scheme]:
    return {row["key"]: msgspec.convert(row, cards.Scheme) for row in HexHoopsScheme.objects.values()}


def player_of(card: Card) -> Player:
    """For a card that can be played, and so has all five averages."""
    return Player(card.pk, card.name, profile({stat.value: value for stat, value in player_card(card).back.items()}))
