"""A list as it was written, in any of its formats, before its names are looked up."""

import re
from dataclasses import dataclass, field

from cards.models import CardSet
from cards.seasons import season_name
from decks.plans import Plan

LONGEST_LIST = 50_000

_PINNED = re.compile(r"\{([0-9a-z]{1,24})\}$")


@dataclass(frozen=True)
class Line:
    place: int  # its line or row, from 1
    text: str
    name: str = ""
    number: str = ""
    set: str = ""
    pin: str = ""  # a card's id, which counts only where the rest of the line agrees with it
    hint: str = ""  # a bare number, which may be the card's or only the line's
    star: bool = False


@dataclass
class Draft:
    headings: dict[str, str] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    star: Line | None = None
    notes: str = ""


def pinned(card_set: CardSet) -> str:
    return f"{card_set} {{{card_set.pk}}}"


def unpinned(text: str) -> tuple[str, str]:
    """Splits “2003-04 Topps {12}” into its name and its pin."""
    found = _PINNED.search(text)
    return (text[: found.start()].strip(), found[1]) if found else (text, "")


def has_namesake(card_set: CardSet) -> bool:
    return CardSet.objects.filter(key=card_set.key).exclude(pk=card_set.pk).exists()


def headings_of(plan: Plan) -> dict[str, str]:
    headings = {"name": plan.name, "format": plan.format.value}
    if plan.set:
        ambiguous = has_namesake(plan.set) or unpinned(plan.set.name)[1]
        headings["set"] = pinned(plan.set) if ambiguous else plan.set.name
    else:
        headings |= {"team": str(plan.team), "year": season_name(plan.year or 0)}
    if not plan.ruleset.standard:
        headings["rules"] = f"{plan.ruleset} {{{plan.ruleset.key}}}"
    return headings
