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


def check_card(card: Card) -> None:
    if not card.name:
        raise Refusal("A card needs a name.")
    for label, rating in (("Offense", card.offense), ("Defense", card.defense)):
        if rating not in RATINGS:
            raise Refusal(f"{label} runs from 1 to 10, so it cannot be {rating}.")
    if not card.zones or not set(card.zones) <= set(TOTALS):
        raise Refusal("A card needs Shot Zones, within 2-12.")
    if DIMER_ZONES.union(card.zones) == set(TOTALS):
        raise Refusal("With a Dimer beside it this card could never miss, and the Game would never end.")
    if len(card.abilities) > MOST_ABILITIES:
        raise Refusal(f"A card has up to {MOST_ABILITIES} abilities, not {len(card.abilities)}.")


def check_deck(cards: Sequence[Card]) -> None:
    if len(cards) < FEWEST_CARDS:
        raise Refusal(f"A Game needs {FEWEST_CARDS} cards, but the set has {len(cards)}.")
    if all(card.zones == (SEVEN,) for card in cards):
        raise Refusal("Every card scores on a 7 alone, so every Game could be a scoreless tie.")
