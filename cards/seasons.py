"""A season is stored as the year in which it starts: 2003 is 2003-04."""

import re

from django.utils import timezone

from rules.errors import Refusal

FIRST_SEASON = 1946
NBA = "NBA"

_SEASON = re.compile(r"(\d{4})\s*[-/–]\s*(\d{4}|\d{2})(?!\d)")


def season_name(year: int) -> str:
    return f"{year}-{(year + 1) % 100:02}"


def parse_season(text: str) -> int:
    found = _SEASON.fullmatch(text.strip())
    if not found or not str(int(found[1]) + 1).endswith(found[2]):
        raise Refusal(f"“{text}” is not a season. Write it like 2003-04.")
    year, latest = int(found[1]), timezone.now().year + 1
    if not FIRST_SEASON <= year <= latest:
        raise Refusal(f"{text} is outside the seasons from {season_name(FIRST_SEASON)} to {season_name(latest)}.")
    return year


def parse_set_name(text: str) -> tuple[int, str]:
    """A set's print year, and its name with that year spelled the usual way."""
    text = " ".join(text.split())
    found = _SEASON.match(text)
    if not found or not (brand := text[found.end() :].strip()):
        raise Refusal(f"“{text}” is not a set's name. Start with its print year, like “2003-04 Bowman”.")
    year = parse_season(found[0])
    return year, f"{season_name(year)} {brand}"
