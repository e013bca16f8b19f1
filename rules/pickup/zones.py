"""Shot Zones: the totals of two dice on which a card scores."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby

from rules.errors import Refusal

TOTALS = range(2, 13)
ROLLS = 36
SEVEN = 7
DIMER_ZONES = frozenset([2, 12])

_DASH = re.compile(r"\s*(?:[-‐‑‒–—−~]+|\.\.+|…|to|thru|through)\s*")
_GAP = re.compile(r"(?:[\s,;/|&+·•\[\]()]|and|or)+")
_ZONE = re.compile(r"([0-9]{1,3})(?:\.0+)?(?:-([0-9]{1,3}))?")


def ways(totals: Iterable[int]) -> int:
    """How many of the 36 rolls come to one of these totals."""
    return sum(6 - abs(total - SEVEN) for total in totals)


def parse_zones(text: str) -> tuple[int, ...]:
    """Reads `5-8, 11`."""
    zones: set[int] = set()
    for part in filter(None, _GAP.split(_DASH.sub("-", text.casefold()))):
        found = _ZONE.fullmatch(part)
        if not found:
            raise Refusal(f"“{text[:40]}” cannot be read as Shot Zones. Write them like 5-8, 11.")
        low, high = int(found[1]), int(found[2] or found[1])
        if low not in TOTALS or high not in TOTALS:
            raise Refusal(f"Shot Zones lie within 2-12, which {part} does not.")
        if low > high:
            raise Refusal(f"The Shot Zones {part} run backwards. Write {high}-{low}.")
        zones.update(range(low, high + 1))
    return tuple(sorted(zones))


def show_zones(zones: Collection[int]) -> str:
    runs = [[zone for _, zone in run] for _, run in groupby(enumerate(sorted(zones)), lambda it: it[1] - it[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
