from typing import Any

import django_filters as filters
from django import forms

LARGEST_ID = 2**63 - 1


class IdFilter(filters.NumberFilter):
    field_class = forms.IntegerField

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, min_value=0, max_value=LARGEST_ID, **kwargs)


def id_in(text: str) -> int:
    """The id that a parameter holds, or else 0, which no row has."""
    return int(text) if text.isdecimal() and len(text) < len(str(LARGEST_ID)) else 0
