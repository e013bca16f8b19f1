"""Totals or averages, column by column; and the sheets whose figures are neither."""

import re
from collections import Counter

from cards.sheets.meaning.figures import MOST_A_GAME
from cards.sheets.meaning.layout import Layout
from cards.sheets.meaning.numbers import GROUPED, number_or_none
from cards.sheets.meaning.roles import AVERAGE_OF, UNSURE, header_key
from cards.sheets.meaning.sections import RATE
from cards.sheets.meaning.sheet import Column, Question
from rules.errors import Refusal

STAT_ROLES = (*AVERAGE_OF, *AVERAGE_OF.values(), *(total + UNSURE for total in AVERAGE_OF))
_TOTAL, _AVERAGE = "total", "average"
_LONGEST_GAME = 60
_ADVANCED = {"per", "ts%", "usg%", "ws", "bpm", "vorp", "ast%", "trb%", "reb%", "offrtg", "netrtg", "pie", "offrating"}
_OF_ONE_GAME = {"opp", "opponent", "matchup", "gameid", "gamedate", "gtm", "gcar", "gmsc"}
_INSTEAD = "Import the Per Game or Totals table instead."


def refuse_other_tables(layout: Layout) -> None:
    """Game logs and advanced tables look like season sheets, and would be misread as them."""
    headers = {header_key(column.header): column.header for column in layout.columns if not column.role}
    has_stats = layout.has(*STAT_ROLES)
    marks = [text for key, text in headers.items() if key in _OF_ONE_GAME]
    if "date" in headers and not layout.has("set", "number", "season", "year") and _counts_games_off(layout):
        marks.append(headers["date"])
    if has_stats and marks:
        raise Refusal(f"This is a game log: its {marks[0]} column shows that a row is one game. {_INSTEAD}")
    if has_stats:
        return
    if advanced := [text for key, text in headers.items() if key in _ADVANCED]:
        has = f"it has {', '.join(advanced[:3])}, but no points, assists, rebounds, steals or blocks"
        raise Refusal(f"This is a sheet of advanced stats: {has}. {_INSTEAD}")
    if rate := next(filter(None, map(RATE.search, headers.values())), None):
        raise Refusal(f"This sheet's figures are {_rate_name(rate[1])}, not per game. {_INSTEAD}")


def _counts_games_off(layout: Layout) -> bool:
    games = [text for text in layout.values("games")[:5] if text.isdecimal()]
    return games == [str(number + 1) for number in range(len(games))] or set(games) == {"1"}


def _rate_name(count: str) -> str:
    return f"per {count} {'possessions' if count == '100' else 'minutes'}"


def settle_units(layout: Layout) -> None:
    """Gives each bare PTS, AST, REB, STL and BLK column the role of a total or of an average."""
    unsure = [(place, column) for place, column in enumerate(layout.columns) if column.role.endswith(UNSURE)]
    cells = {place: Counter(row[place] for row in layout.rows) for place, _ in unsure}
    units = {place: _unit_by_itself(cells[place], column) for place, column in unsure}
    told = {column.role for column in layout.columns if column.told}
    others = set(units.values()) - {""} or {
        *([_TOTAL] if told & AVERAGE_OF.keys() else []),
        *([_AVERAGE] if told & {*AVERAGE_OF.values()} else []),
    }
    doubtful = []
    for place, column in unsure:
        total = column.role.removesuffix(UNSURE)
        unit = units[place] or _unit_by_company(cells[place], others, layout, total)
        column.role = AVERAGE_OF[total] if unit == _AVERAGE else total
        doubtful += [] if unit else [column]
    if doubtful:
        header, sample = doubtful[0].header, doubtful[0].samples[0]
        raise Question("columns", f"{header} (“{sample}”) could be totals or averages. Say which it holds.")
    if any(column.role == "ppg" for _, column in unsure):
        _refuse_rates(layout)


def _unit_by_itself(cells: Counter[str], column: Column) -> str:
    most = MOST_A_GAME[AVERAGE_OF[column.role.removesuffix(UNSURE)]]
    fractions = large = 0
    for text, times in cells.items():
        if not GROUPED.fullmatch(text) and (number := number_or_none(text)):
            fractions += times * bool(number % 1)
            large += times * (number > most)
    return _AVERAGE if fractions > large else _TOTAL if large else ""


def _unit_by_company(cells: Counter[str], others: set[str], layout: Layout, total: str) -> str:
    """For a column of small whole numbers, such as one player's 1 block."""
    if layout.has(AVERAGE_OF[total]):
        return _TOTAL
    if len(others) == 1:
        return next(iter(others))
    written = [text for text in cells if number_or_none(text)]
    if not written or all(re.search(r"[.,]0$", text) for text in written) or not layout.has("games"):
        return _AVERAGE
    if set(layout.values("games")) == {"1"} or any(GROUPED.fullmatch(text) and "," in text for text in written):
        return _TOTAL
    return ""


def _refuse_rates(layout: Layout) -> None:
    """A per-36 sheet has the headers of a per-game one. Its minutes give it away."""
    if rate := RATE.search(layout.title):
        raise Refusal(f"The sheet's title says that its figures are {_rate_name(rate[1])}. {_INSTEAD}")
    pairs = zip(layout.values("minutes")[:2000], layout.values("ppg"), strict=False)
    rows = [(minutes, points) for one, other in pairs if (minutes := _minutes(one)) if (points := _minutes(other))]
    minutes_header, points_header = layout.header("minutes"), layout.header("ppg")
    if sum(minutes > _LONGEST_GAME for minutes, _ in rows) * 2 > len(rows):
        why = f"{minutes_header} holds season totals, while {points_header} does not"
    elif len(rows) > 5 and sum(points > 1.5 * minutes for minutes, points in rows) * 8 > len(rows):
        why = f"many players have far more {points_header} than {minutes_header}"
    elif len(rows) > 5 and min(rows)[0] >= 36 and (max(rows)[0] == min(rows)[0] or min(rows)[0] > 44):
        why = f"everyone has about {min(rows)[0]:.0f} {minutes_header}"
    else:
        return
    otherwise = f"If {points_header} really is per game, say so."
    raise Question("columns", f"These figures are per 36 minutes or per 100 possessions: {why}. {_INSTEAD} {otherwise}")


def _minutes(text: str) -> float:
    return float(number_or_none(text, whole="," in text) or 0)
