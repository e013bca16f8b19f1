"""Finding sets and decks by name, as forgivingly as cards are found."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet

from cards.names import name_key
from cards.search.spelling import near_spellings

Rows = TypeVar("Rows", bound=QuerySet[Any])

LONGEST_TITLE = 120


def titled(rows: Rows, text: str) -> Rows:
    """The rows whose name holds every word of the text; failing those, a near spelling of every word."""
    words = name_key(text[:LONGEST_TITLE]).split()
    if not words:
        return rows
    keys = {pk: name_key(name) for pk, name in rows.order_by().values_list("pk", "name")}

    def holding(spellings: Sequence[Sequence[str]]) -> list[int]:
        return [pk for pk, key in keys.items() if all(any(one in key for one in word) for word in spellings)]

    found = holding([[word] for word in words])
    if not found:
        known = set(" ".join(keys.values()).split())
        # A year that is one digit out is another year, not a typo.
        found = holding([[word] if word.isdecimal() else [word, *near_spellings(word, known)] for word in words])
    return rows.filter(pk__in=found)
