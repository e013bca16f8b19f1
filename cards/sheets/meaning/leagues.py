"""Which league a sheet or a row belongs to."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from cards.names import name_key
from cards.seasons import ABA, COLLEGE, NBA, WNBA, latest_season
from cards.sheets.meaning.layout import Layout
from cards.sheets.meaning.numbers import BLANKS
from cards.sheets.meaning.roles import header_key
from cards.sheets.meaning.sheet import BadCell, Question, Sheet
from cards.teams import TeamDirectory

ALL_TEAMS = re.compile(r"tot|totals?|\dtm|\d teams|multiple|all", re.IGNORECASE)

_SPELLINGS = {"N": NBA, "BAA": NBA, "00": NBA, "0": NBA, "A": ABA, "01": ABA, "10": WNBA, "W": WNBA, "20": "G LEAGUE"}
_SPELLINGS |= dict.fromkeys(("COLLEGE", "CBB", "NCAAB", "NCAAM"), COLLEGE)
_POINTS = re.compile(r"(?<=[A-Z])\.")
_WNBA_TEAMS = re.compile(
    r"lva|lv|nyl|las|con|conn|gsv|(.* )?(aces|dream|fever|liberty|lynx|mercury|mystics|sky|sparks|storm|sun|tempo"
    r"|valkyries|wings|comets|monarchs|shock)"
)
_NO_TEAM = re.compile(r"[\d.]*|fa|free agent|traded|waived|retired|various|unknown|tbd", re.IGNORECASE)


def is_of_another_league(team: str, teams: TeamDirectory) -> bool:
    """For a team that is not known: whether it is more than a slip or an unusual abbreviation."""
    return not (team.lower() in BLANKS or _NO_TEAM.fullmatch(name_key(team)) or teams.resembles(team))


def league_named(text: str) -> str:
    if len(text) > 10:
        raise BadCell("league", "The league's name is longer than 10 characters.")
    name = _POINTS.sub("", unicodedata.normalize("NFKC", text).upper())[:10]
    return "" if text.lower() in BLANKS else _SPELLINGS.get(name, name)


def _all_of_another_league(named: Collection[str], unknown: Collection[str], teams: TeamDirectory) -> bool:
    return len(named) == len(unknown) and all(is_of_another_league(team, teams) for team in unknown)


def league_of_sheet(layout: Layout, labels: str, teams: TeamDirectory, sheet: Sheet, *, ask: bool) -> str:
    """For the rows that name none. `labels` are the sheet's title and names."""
    if layout.has("league"):
        return NBA
    named = Counter(text for text in layout.values("team") if text and not ALL_TEAMS.fullmatch(text))
    unknown = {text: rows for text, rows in named.items() if not teams.split(text, latest_season())}
    women = sum(rows for text, rows in unknown.items() if _WNBA_TEAMS.fullmatch(name_key(text)))
    foreign = sum(unknown.values()) * 2 > named.total()
    words = name_key(labels).split()
    if women * 8 > named.total() or ("wnba" in words and "nba" not in words):
        league = WNBA
    elif (foreign or not named) and (
        {"ncaa", "college", "cbb"} & {*words}
        or {"school", "conf", "class"} & {header_key(column.header) for column in layout.columns}
    ):
        league = COLLEGE
    elif foreign and ask and not layout.leagues and (len(unknown) > 2 or _all_of_another_league(named, unknown, teams)):
        examples = ", ".join(text[:30] for text in list(unknown)[:3])
        raise Question("league", f"Most of the sheet's teams ({examples}) are not NBA teams. Say which league it is.")
    else:
        return NBA
    sheet.note(f"Its teams or its title show that this is the {league}, which is kept apart from the NBA.")
    return league
