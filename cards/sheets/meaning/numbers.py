"""Numbers as people write them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

BLANKS = {"", "-", "--", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", ".", "<na>", "#div/0!"}

# 1,878 or 1.878: a total in thousands, or an average to three places. Only its column can say which.
GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SURELY_GROUPED = re.compile(r"[1-9]\d{0,2}([ '’.,_])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_NUMBER = re.compile(r"\+?(\d{1,9}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?0?\d)?", re.ASCII)


@lru_cache(maxsize=2**16)
def to_number(text: str, *, whole: bool = False) -> Decimal | None:
    """Raises ValueError for text that is neither a blank nor a number of 0 or more."""
    if text.lower() in BLANKS:
        return None
    digits = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]", "", text)).strip("*†").removeprefix("'")
    if (grouped := _SURELY_GROUPED.fullmatch(digits)) and (whole or not GROUPED.fullmatch(digits)):
        digits = digits.replace(grouped[1], "")
    digits = digits.replace(",", ".")
    if not _NUMBER.fullmatch(digits):
        raise ValueError(text)
    return Decimal(digits)


def number_or_none(text: str, *, whole: bool = False) -> Decimal | None:
    try:
        return to_number(text, whole=whole)
    except ValueError:
        return None
