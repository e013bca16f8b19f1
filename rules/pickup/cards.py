"""A Player Card, and what makes a card or a deck fit to play."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import Refusal
from rules.pickup.abilities import Ability
from rules.pickup.zones import DIMER_ZONES, SEVEN, TOTALS

RATINGS = range(1, 11)
MOST_ABILITIES = 3
TEAM = 3
FEWEST_CARDS = 2 * TEAM


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    value: int | None  # the Player Value, which has no effect in this mode
    offense: int
    defense: int
    zones: tuple[int, ...]
    abilities: tuple[Ability, ...] = ()


def checked_name(name: str) -> str:
    if not name:
        raise Refusal("A card needs a name.")
    return name


def checked_rating(label: str, rating: int) -> int:
    if rating not in RATINGS:
        raise Refusal(f"{label} runs from 1 to 10, so it cannot be {rating}.")
    return rating


def checked_zones(zones: tuple[int, ...]) -> tuple[int, ...]:
    if not zones or not set(zones) <= set(TOTALS):
        raise Refusal("A card needs Shot Zones, within 2-12.")
    if DIMER_ZONES.union(zones) == set(TOTALS):
        raise Refusal("With a Dimer beside it this card could never miss, and the Game would never end.")
    return zones


def checked_abilities(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    if len(abilities) > MOST_ABILITIES:
        raise Refusal(f"A card has up to {MOST_ABILITIES} abilities, not {len(abilities)}.")
    return abilities


def check_card(card: Card) -> None:
    checked_name(card.name)
    checked_rating("Offense", card.offense)
    checked_rating("Defense", card.defense)
    checked_zones(card.zones)
    checked_abilities(card.abilities)


def check_deck(cards: Sequence[Card]) -> None:
    if len(cards) < FEWEST_CARDS:
        raise Refusal(f"A Game needs {FEWEST_CARDS} cards, but the set has {len(cards)}.")
    if all(card.zones == (SEVEN,) for card in cards):
        raise Refusal("Every card scores on a 7 alone, so every Game could be a scoreless tie.")
