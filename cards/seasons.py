"""A season is stored as the year in which it starts: 2003 is 2003-04."""

import re

from django.utils import timezone

from rules.errors import Refusal

FIRST_SEASON = 1946
NBA, WNBA, ABA, COLLEGE = "NBA", "WNBA", "ABA", "NCAA"

_SEASON = re.compile(r"['’‘]?(\d{4}|\d{2})\s*[-/–—‑−_]\s*['’‘]?(\d{4}|\d{2})(?!\d)")
_YEAR = re.compile(r"(\d{4})(?= )")


def season_name(year: int, league: str = NBA) -> str:
    """The WNBA plays within one summer."""
    return str(year) if league == WNBA else f"{year}-{(year + 1) % 100:02}"


def latest_season() -> int:
    return timezone.now().year + 1


def parse_season(text: str) -> int:
    """From 2003-04, 2003/2004 or '03-'04."""
    found = _SEASON.fullmatch(text.strip())
    year = int(found[1]) if found else 0
    if found and len(found[1]) == 2:
        year += 1900 if year >= FIRST_SEASON % 100 else 2000
    if not found or not str(year + 1).endswith(found[2]):
        raise Refusal(f"“{text[:40]}” is not a season. Write it like 2003-04.")
    return checked_season(year)


def checked_season(year: int) -> int:
    if not FIRST_SEASON <= year <= latest_season():
        limits = f"{season_name(FIRST_SEASON)} to {season_name(latest_season())}"
        raise Refusal(f"{season_name(year)} is outside the seasons from {limits}.")
    return year


def seasons_in(text: str) -> set[int]:
    """The seasons that a title or a file's name spells out. A date, such as 2003-04-15, is none."""
    found = re.findall(r"(?<!\d)((?:19|20)\d\d)[-/–_](\d{4}|\d\d)(?![-/_]?\d)", text)
    years = {int(start) for start, end in found if str(int(start) + 1).endswith(end)}
    return {year for year in years if FIRST_SEASON <= year <= latest_season()}


def parse_set_name(text: str, league: str = NBA) -> tuple[int, str]:
    """A set's print year, and its name with that year spelled the usual way. Collectors' “1986 Fleer” is 1986-87."""
    text = " ".join(text.split())
    found = _SEASON.match(text) or _YEAR.match(text)
    if not found or not (brand := text[found.end() :].strip()):
        raise Refusal(f"“{text[:60]}” is not a set's name. Start with its print year, like “2003-04 Bowman”.")
    year = checked_season(int(found[0])) if found.re is _YEAR else parse_season(found[0])
    name = f"{season_name(year, league_of_set(brand, league))} {brand}"
    if len(name) > 120:
        raise Refusal("A set's name may have up to 120 characters.")
    return year, name


def league_of_set(name: str, otherwise: str = NBA) -> str:
    return WNBA if WNBA in name.upper() else otherwise
