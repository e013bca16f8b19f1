import json
from typing import Any

from django import forms

from rules.errors import IllegalDecision
from rules.prompts import Answer

MOST_GROUPS = 20
LONGEST_PART = 500


class PlaceForm(forms.Form):
    """Where a viewer's board stands. Every request from it carries these."""

    after = forms.IntegerField(min_value=0, required=False)
    holding = forms.IntegerField(min_value=0, max_value=1, required=False)
    seat = forms.IntegerField(min_value=0, max_value=1, required=False)
    prompt = forms.IntegerField(min_value=0, required=False)
    paused = forms.IntegerField(min_value=0, max_value=1, required=False)
    version = forms.IntegerField(min_value=0, required=False)


def place_in(data: Any) -> dict[str, int | None]:
    form = PlaceForm(data)
    form.is_valid()
    return {name: form.cleaned_data.get(name) for name in form.fields}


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
