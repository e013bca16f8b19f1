"""A deck as JSON."""

import re

import msgspec

from decks.lists.drafts import Draft, Line, headings_of
from decks.plans import Plan
from rules.errors import Refusal


class _Card(msgspec.Struct):
    name: str | None = None
    number: str | int | float | None = None
    set: str | None = None
    id: str | int | float | None = None
    star: bool | None = None


class _Deck(msgspec.Struct, omit_defaults=True, kw_only=True):
    name: str | None = None
    format: str | None = None
    set: str | None = None
    team: str | None = None
    year: str | None = None
    rules: str | None = None
    notes: str | None = None
    cards: list[_Card]


def write_json(plan: Plan) -> bytes:
    cards = [_Card(card.name, card.number, card.set.name, card.pk, card == plan.star) for card in plan.cards]
    return msgspec.json.format(msgspec.json.encode(_Deck(**headings_of(plan), notes=plan.notes, cards=cards))) + b"\n"


def parse_json(text: str) -> Draft:
    try:
        deck = msgspec.json.decode(text.replace("\\u0000", ""), type=_Deck)
    except msgspec.DecodeError as error:
        raise Refusal(f"This is not a deck in JSON. {error}.") from None
    except RecursionError:
        raise Refusal("This JSON is nested too deeply to be a deck.") from None
    headings = {key: (getattr(deck, key) or "").strip() for key in ("name", "format", "set", "team", "year", "rules")}
    lines = [
        line_of(place, card.name or "", _text(card.number), card.set or "", _text(card.id), bool(card.star))
        for place, card in enumerate(deck.cards, 1)
    ]
    return Draft(headings, lines, notes=deck.notes or "")


def _text(value: str | float | None) -> str:
    return "" if value is None else str(value).strip()


def line_of(place: int, name: str, number: str, set_name: str, pin: str, star: bool) -> Line:
    # A spreadsheet may have made 23 into 23.0.
    number, pin = (re.sub(r"^([0-9]+)\.0$", r"\1", whole) for whole in (number, pin))
    text = f"#{number} {name}".strip() if number else name
    return Line(place, text, name=name, number=number, set=set_name, pin=pin, star=star)
