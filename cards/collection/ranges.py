"""Card numbers as collectors list them: 1-20, 23, 45-50, RC1-RC5."""

import re
from dataclasses import dataclass

from cards.models import CardSet
from rules.errors import Refusal

LONGEST_RANGES = 5000

_NUMBERED = re.compile(r"(\D*)([0-9]{1,9})(\D*)")
_RANGE = re.compile(r"(\D*)([0-9]{1,9})-(?:\1)?([0-9]{1,9})")


@dataclass(frozen=True)
class Numbered:
    cards: list[int]
    unknown: list[str]  # numbers and ranges that match no card of the set


def cards_numbered(card_set: CardSet, text: str) -> Numbered:
    if len(text) > LONGEST_RANGES:
        raise Refusal(f"A list of numbers may be up to {LONGEST_RANGES:,} characters long.")
    numbers = {pk: _plain(number) for pk, number in card_set.cards.values_list("pk", "number")}
    if text.strip().lower() == "all":
        return Numbered(list(numbers), [])
    by_number = {number: pk for pk, number in numbers.items() if number}
    parts = [(found[1], int(found[2]), pk) for pk, number in numbers.items() if (found := _NUMBERED.fullmatch(number))]
    joined = re.sub(r" ?(?:[-–—]|\.\.|\bto\b) ?", "-", re.sub(r"[ \t]+", " ", text.lower().replace("#", "")))
    cards, unknown = set(), []
    for item in dict.fromkeys(re.findall(r"[^\s,;]+", joined)):
        if (number := _plain(item)) in by_number:
            cards.add(by_number[number])
        elif span := _RANGE.fullmatch(number):
            prefix, first, last = span[1], int(span[2]), int(span[3])
            if first > last:
                raise Refusal(f"“{item}” runs backwards. Write a range in full, from its lower number, like 101-110.")
            within = [pk for start, value, pk in parts if start == prefix and first <= value <= last]
            cards.update(within)
            unknown += [] if within else [item]
        else:
            unknown.append(item)
    if not cards:
        raise Refusal(f"{card_set} has no card with any of those numbers. Write them like 1-20, 23, 45-50.")
    return Numbered(sorted(cards), unknown)


def _plain(number: str) -> str:
    """007 is 7, and RC-2 is rc2."""
    return re.sub(r"(?<=[a-z])-|\s|(?<![0-9])0+(?=[0-9])", "", number.lower())
