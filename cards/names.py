"""Names as they are compared: blind to case, accents and punctuation."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not build from a base letter and an accent; and a Cyrillic e, which sources slip in.
_PLAIN = str.maketrans(
    {"đ": "d", "ð": "d", "ı": "i", "ł": "l", "ø": "o", "þ": "th", "æ": "ae", "œ": "oe", "\u0435": "e"}
)
_SILENT = re.compile(r"[\u0300-\u036f.'’‘`*]")
_GAPS = re.compile(r"[\W_]+")
_SUFFIX = re.compile(r" (jr|sr|ii|iii|iv|v)$")


@lru_cache(maxsize=2**16)
def name_key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.replace("´", "")).casefold().translate(_PLAIN)
    return _GAPS.sub(" ", _SILENT.sub("", letters)).strip()


def without_suffix(key: str) -> str:
    return _SUFFIX.sub("", key)


def number_order(number: str) -> str:
    """Sorts 2 before 10, and RC-2 before RC-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), number.casefold())[:80]
