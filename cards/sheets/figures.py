"""Reading the figures in one row."""

import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from typing import Any

from cards.models.base import AVERAGES, TOTALS
from rules.errors import Refusal
from rules.figures import ratio, rounded

Cells = Mapping[str, str]

# Well above every record: Chamberlain's 50.4 points and 27.2 rebounds, Stockton's 14.5 assists, Eaton's 5.6 blocks.
MOST_A_GAME = {"ppg": 70, "apg": 25, "rpg": 40, "spg": 10, "bpg": 12}
MOST_GAMES = 100
MOST_IN_A_CAREER = 100_000

_NUMBER = re.compile(r"\d{1,9}(\.\d*)?|\.\d+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_BLANKS = {"", "-", "–", "—", "na", "n/a"}


def to_number(text: str) -> Decimal | None:
    """Raises ValueError for text that is neither a number nor a blank."""
    if text.lower() in _BLANKS:
        return None
    text = text.replace(",", "" if _THOUSANDS.fullmatch(text) else ".")
    if not _NUMBER.fullmatch(text):
        raise ValueError(text)
    return Decimal(text)


def columns_of_totals(rows: Sequence[Cells]) -> set[str]:
    """Which of the PTS, AST, REB, STL and BLK columns hold totals, and not averages."""

    def numbers(role: str) -> list[Decimal]:
        return [number for row in rows if (number := _number_or_none(row.get(role, ""))) is not None]

    columns = {stat: numbers(role) for stat, role in TOTALS.items()}
    whole = {stat for stat, values in columns.items() if values and all(value % 1 == 0 for value in values)}
    large = {stat for stat in whole if max(columns[stat]) > MOST_A_GAME[AVERAGES[stat]]}
    has_fractions = any(values and stat not in whole for stat, values in columns.items())
    return {TOTALS[stat] for stat in (whole if large and not has_fractions else large)}


def _number_or_none(text: str) -> Decimal | None:
    try:
        return to_number(text)
    except ValueError:
        return None


class FigureReader:
    def __init__(self, headers: Mapping[str, str], totals: Collection[str]) -> None:
        self._headers = headers
        self._totals = totals

    def line(self, row: Cells, prefix: str = "") -> dict[str, Any]:
        """Games, averages, FT% and totals, under the names of a SeasonLine's fields."""
        games = self.count(row, f"{prefix}games", MOST_GAMES)
        line: dict[str, Any] = {"games": games, "ft_pct": self._free_throws(row, prefix)}
        for stat, field in AVERAGES.items():
            role = prefix + TOTALS[stat]
            total, average = None, self._number(row, prefix + field)
            if role in self._totals and (total := self.count(row, role, MOST_IN_A_CAREER)) is not None:
                if not games:
                    raise Refusal(f"{self._headers[role]} is a total, so the row needs its games played (G).")
                average = ratio(total, games, 1)
            elif average is None:
                average = self._number(row, role)
            if average is not None and average > MOST_A_GAME[field]:
                raise Refusal(f"{average} {field.upper()} is not possible.")
            line[field], line[TOTALS[stat]] = None if average is None else rounded(average, 1), total
        return line

    def count(self, row: Cells, role: str, most: int) -> int | None:
        number = self._number(row, role)
        if number is not None and (number % 1 or number > most):
            raise Refusal(f"{self._headers[role]} is “{row[role]}”; it should be a whole number up to {most:,}.")
        return None if number is None else int(number)

    def _free_throws(self, row: Cells, prefix: str) -> Decimal | None:
        share = self._number(row, f"{prefix}ft_pct")
        if share is not None and (share > 1 or row[f"{prefix}ft_pct"].endswith("%")):
            share /= 100
        elif share is None:
            made, attempts = self._number(row, f"{prefix}ft"), self._number(row, f"{prefix}fta")
            share = made / attempts if made is not None and attempts else None
        if share is not None and share > 1:
            raise Refusal("FT% is over 100.")
        return None if share is None else rounded(share, 3)

    def _number(self, row: Cells, role: str) -> Decimal | None:
        text = row.get(role, "")
        try:
            return to_number(text.removesuffix("%").strip() if role.endswith("pct") else text)
        except ValueError:
            raise Refusal(f"{self._headers[role]} is “{text[:40]}”, which is not a number of 0 or more.") from None
