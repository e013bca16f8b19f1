import json
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.errors import IllegalDecision
from rules.prompts import Answer

MOST_GROUPS = 20
LONGEST_PART = 500


_COUNT, _BIT = forms.IntegerField(min_value=0), forms.IntegerField(min_value=0, max_value=1)
_PLACE = {"after": _COUNT, "holding": _BIT, "seat": _BIT, "prompt": _COUNT, "paused": _BIT, "version": _COUNT}


def place_in(data: Any) -> dict[str, int | None]:
    """Where a viewer's board stands, as every request from it says. A form would copy its fields for each poll."""
    place: dict[str, int | None] = dict.fromkeys(_PLACE)
    for name in _PLACE.keys() & data.keys():
        with suppress(ValidationError):
            place[name] = _PLACE[name].clean(data[name])
    return place


def read_answer(data: Any) -> Answer:
    """Puts together what a `Control` posted."""
    if "answer" in data:
        return _read_part(data["answer"])
    parts = [_read_part(part) for group in range(MOST_GROUPS) for part in data.getlist(f"pick-{group}")]
    if data.get("listed"):
        return parts
    if len(parts) != 1:
        raise IllegalDecision("Make your choice first.")
    return parts[0]


def _read_part(text: str) -> Answer:
    try:
        return json.loads(text if len(text) <= LONGEST_PART else "")
    except ValueError:
        raise IllegalDecision("That is not one of the choices.") from None
