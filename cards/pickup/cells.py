"""One cell of a sheet of PICKUP cards, as people type it and as spreadsheets then change it."""

import re
from calendar import month_abbr
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from cards.names import name_key
from cards.pickup.models import LONGEST_NAME
from rules.errors import Refusal
from rules.pickup.abilities import Ability
from rules.pickup.cards import checked_abilities, checked_name, checked_rating, checked_zones
from rules.pickup.zones import TOTALS, parse_zones

MOST_VALUE = 9999
_NOTHING = {"", "none", "n a", "na", "null", "nan", "no"}
_WHOLE = re.compile(r"'?[$+]? ?(\d{1,9})(?:[.,]0{1,2})?(?:E\+0?(\d))?")

_MONTHS = {name.casefold(): number for number, name in enumerate(month_abbr) if name}
_DATES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})-(?P<one>\d\d)-(?P<other>\d\d)(?:[t ]00:00:00)?",
        r"(?P<one>\d\d?)[/.](?P<other>\d\d?)[/.](?P<year>\d{4})",
        r"(?P<one>\d\d?)[-. ]+(?P<other>[a-z]{3})",
        r"(?P<one>[a-z]{3})[-. ]+(?P<other>\d\d?)",
    )
]

_SPELLINGS = {name_key(ability.label): ability for ability in Ability} | {
    "pick and roll pnr specialist": Ability.PICK_AND_ROLL,
    "pick roll specialist": Ability.PICK_AND_ROLL,
    "pnr specialist": Ability.PICK_AND_ROLL,
    "pick and roll": Ability.PICK_AND_ROLL,
    "pick roll": Ability.PICK_AND_ROLL,
    "pnr": Ability.PICK_AND_ROLL,
    "lockdown": Ability.LOCKDOWN_DEFENDER,
    "hustle": Ability.HUSTLE_POINTS,
}
_SQUEEZED = {spelling.replace(" ", ""): ability for spelling, ability in _SPELLINGS.items()}
_LONGEST_SPELLING = max(len(spelling.split()) for spelling in _SPELLINGS)


def is_blank(text: str) -> bool:
    return name_key(text) in _NOTHING


def read_name(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise Refusal(f"A name may have up to {LONGEST_NAME} characters.")
    return checked_name(text)


def read_whole(label: str, text: str) -> int:
    if is_blank(text):
        raise Refusal(f"{label} is missing.")
    if not (found := _WHOLE.fullmatch(text)):
        raise Refusal(f"{label} must be a whole number, not “{text[:40]}”.")
    return int(found[1]) * 10 ** int(found[2] or 0)


def read_value(text: str) -> int | None:
    value = None if is_blank(text) else read_whole("The Player Value", text)
    if value is not None and value > MOST_VALUE:
        raise Refusal(f"A Player Value may be up to {MOST_VALUE:,}.")
    return value


def _date_in(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text.casefold()) for pattern in _DATES)), None)


def is_a_date(text: str) -> bool:
    return _date_in(text) is not None


def read_zones(text: str) -> tuple[int, ...]:
    """Takes them back from a date, if need be. A spreadsheet turns 5-8 into 8 May or 5 August."""
    if (date := _date_in(text)) is None:
        return parse_zones("" if is_blank(text) else text.removeprefix("'"))
    low, high = sorted(int(part) if part.isdecimal() else _MONTHS.get(part, 0) for part in (date["one"], date["other"]))
    # 5-8, 11 can become 8 May 2011, and so can 5, 8, 11.
    has_a_third_number = int(date.groupdict().get("year") or 0) % 100 in TOTALS
    if has_a_third_number or low not in TOTALS or high not in TOTALS:
        raise Refusal(f"The Shot Zones have become a date, {text}. Format the column as text, and type them again.")
    return tuple(range(low, high + 1))


def read_abilities(text: str) -> tuple[Ability, ...]:
    """Goes by the names alone, so that it does not matter what stands between them."""
    words, found = name_key(text[:400]).split(), []
    while words and " ".join(words) not in _NOTHING:
        lengths = range(min(len(words), _LONGEST_SPELLING), 0, -1)
        if length := next((length for length in lengths if "".join(words[:length]) in _SQUEEZED), 0):
            found.append(_SQUEEZED["".join(words[:length])])
        elif words[0] not in ("and", *_NOTHING):
            close = get_close_matches(" ".join(words[:2]), _SPELLINGS, 1) or get_close_matches(words[0], _SPELLINGS, 1)
            hint = f"Did you mean {_SPELLINGS[close[0]].label}?" if close else "The rules page lists all twelve."
            raise Refusal(f"“{text[:80]}” holds something that is not a Special Ability. {hint}")
        del words[: length or 1]
    return tuple(dict.fromkeys(found))


# By the field of a card that each one reads.
READERS: dict[str, Callable[[str], Any]] = {
    "name": read_name,
    "value": read_value,
    "offense": lambda text: checked_rating("Offense", read_whole("Offense", text)),
    "defense": lambda text: checked_rating("Defense", read_whole("Defense", text)),
    "zones": lambda text: checked_zones(read_zones(text)),
    "abilities": lambda text: checked_abilities(read_abilities(text)),
}
