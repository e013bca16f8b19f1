"""Titles among the rows, and what they say of the rows under them."""

import re
from collections.abc import Collection

from cards.seasons import ABA, COLLEGE, NBA, WNBA, seasons_in
from cards.sheets.meaning.roles import AVERAGE_OF, UNSURE

PLAYOFFS = re.compile(r"play[- _]?offs?|post[- _]?season", re.IGNORECASE)
RATE = re.compile(r"(?:per[ _-]?|/)(36|40|48|100)(?!\d)", re.IGNORECASE)

_EXHIBITION = re.compile(r"\b(all.?star|pre.?season|summer league)", re.IGNORECASE)
_UNITS = (re.compile(r"\btotals\b", re.IGNORECASE), re.compile(r"per.game|averages", re.IGNORECASE))
_CARRIES_ON = re.compile(r"regular season|\bpage \d|\bcont(inued|\.|'d)|totals|per.game|averages", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|(?<![\d/-])\d\d[-–/]['’]?\d\d(?![\d/-])")
_LEAGUES = {
    "college|collegiate|ncaa": COLLEGE,
    "wnba": WNBA,
    "aba": ABA,
    "[gd].league": "G LEAGUE",
    "international|overseas|europe|euroleague|eurocup|fiba|olympics?|high school": "OTHER",
    "nba": NBA,
}


def title_in(row: list[str]) -> str:
    """The text of a row that has only one. A merged cell repeats it."""
    if row.count("") >= len(row) - 1:
        return "".join(row)[:200]
    return row[0][:200] if len(row) > 2 and row[0] == row[-1] and len(set(row)) == 1 else ""


def _league_in(title: str) -> str:
    return next((league for words, league in _LEAGUES.items() if re.search(rf"(?i)\b({words})\b", title)), "")


class Sections:
    """Follows the titles down a sheet."""

    def __init__(self, title: str, roles: Collection[str]) -> None:
        stats = {*AVERAGE_OF, *AVERAGE_OF.values()}
        self._title = title
        self._has_stats = any(role.removesuffix(UNSURE) in stats for role in roles)
        self._rows_are_dated = bool({"season", "year", "set"} & {*roles})
        self._rows_are_named = bool({"player", "last_name"} & {*roles})
        self.aside = ""  # why the rows here are passed over
        self.is_another_table = False
        self.leagues: list[tuple[int, str]] = []  # each with the row from which it holds

    def enter(self, number: int, title: str, *, above_a_header: bool) -> bool:
        """Whether the text is a title that bears on the rows under it."""
        if aside := self._why_passed_over(title):
            self.aside, self.is_another_table = aside, False
            return True
        # Without a header under it, a long text is more likely a remark.
        is_heading = above_a_header or (len(title.split()) <= 3 and ":" not in title and "." not in title)
        league = _league_in(title) if self._has_stats and is_heading else ""
        if self._changes_the_subject(title, above_a_header) or (above_a_header and self._is_a_name(title, league)):
            self.aside, self.is_another_table = "Under another title", True
            return True
        resumes = "regular season" in title.lower() or (above_a_header and self._resumes(title))
        if not (league or (resumes and (self._has_stats or self.aside))):
            return False
        if league:
            if not self.leagues:
                self.leagues.append((0, _league_in(self._title)))
            self.leagues.append((number, league))
        self.aside, self.is_another_table = "", False
        return True

    def _why_passed_over(self, title: str) -> str:
        if not self._has_stats:
            return ""
        if RATE.search(title):
            return "Neither per game nor totals"
        if "regular season" in title.lower():
            return ""
        if PLAYOFFS.search(title) or "finals" in title.lower().split():
            return "Playoffs"
        return "Exhibition games" if _EXHIBITION.match(title) else ""

    def _changes_the_subject(self, title: str, above_a_header: bool) -> bool:
        if above_a_header and self._has_stats and self._changes_units(title):
            return True
        dated = _YEAR.search(title) if above_a_header else _YEAR.fullmatch(title) or seasons_in(title[:9])
        if self._rows_are_dated or not dated:
            return False
        if self._has_stats and seasons_in(title):
            return seasons_in(title) != seasons_in(self._title)
        if self._has_stats:
            return not {*_YEAR.findall(title)} <= {*_YEAR.findall(self._title)}
        return _CARRIES_ON.split(title)[0].strip(" ,(-").casefold() not in self._title.casefold()

    def _changes_units(self, title: str) -> bool:
        return any(unit.search(title) and not unit.search(self._title) for unit in _UNITS)

    def _is_a_name(self, title: str, league: str) -> bool:
        """Over a career page's second table, any other title may be another player."""
        return self._has_stats and not (self._rows_are_named or league or self._resumes(title))

    def _resumes(self, title: str) -> bool:
        if title.casefold() in self._title.casefold():
            return True
        return bool(_CARRIES_ON.search(title)) and (not self.aside or self.aside.startswith("Neither"))
