"""A cell as text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from typing import TypeAlias

Row: TypeAlias = Sequence[object]
Sources: TypeAlias = dict[str, Callable[[], Iterable[Row]]]

_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)


class DateCell(str):
    """A cell that a spreadsheet held as a date, so its order is certain: 2024-02-01, or 2024-02-01T19:30:00."""

    @property
    def date(self) -> date:
        return date.fromisoformat(self[:10])


class Tidy(dict[object, str]):
    """Each distinct value is tidied once, and all its cells then share one string."""

    def __missing__(self, value: object) -> str:
        text = self[value] = _text(value)
        return text


def _text(value: object) -> str:
    if isinstance(value, str):
        if not (value.isascii() and value.isprintable()):
            value = unicodedata.normalize("NFC", _UNSEEN.sub("", value))
        return " ".join(value.split())
    if isinstance(value, date | datetime):
        return DateCell(value.isoformat().removesuffix("T00:00:00"))
    if isinstance(value, float):
        # A spreadsheet shows fifteen digits, which hides the noise of binary fractions.
        return f"{value:.15g}"
    return "" if value is None else str(value)
