"""Reading the figures in one row."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from cards.sheets.meaning.layout import Cells, Layout
from cards.sheets.meaning.numbers import number_or_none, to_number
from cards.sheets.meaning.roles import AVERAGE_OF
from cards.sheets.meaning.sheet import BadCell, Figures
from rules.figures import ratio, rounded

# Well above every record: Chamberlain's 50.4 points and 27.2 rebounds, Stockton's 14.5 assists, Eaton's 5.6 blocks.
MOST_A_GAME = {"ppg": 70, "apg": 25, "rpg": 40, "spg": 10, "bpg": 12}
MOST_GAMES = 100
MOST_IN_A_CAREER = 100_000
# Some sources write 0 for what nobody counted yet.
FIRST_COUNTED = {"rebounds": 1950, "steals": 1973, "blocks": 1973}

_MADE_OF_ATTEMPTS = re.compile(r"([\d.,]+) ?[-/] ?([\d.,]+)")
_ratio = lru_cache(maxsize=2**16)(ratio)
_rounded = lru_cache(maxsize=2**14)(rounded)


@lru_cache(maxsize=2**14)
def _count(text: str) -> int | None:
    number = to_number(text, whole=True)
    if number is not None and number % 1:
        raise ValueError(text)
    return None if number is None else int(number)


class FigureReader:
    def __init__(self, layout: Layout) -> None:
        self._header = layout.header
        self._in_halves = layout.has("offensive") and layout.has("defensive") and not layout.has("rebounds", "rpg")
        self._totals = layout.has(*AVERAGE_OF)
        shots = {*layout.values("ft"), *layout.values("fta")}
        fractions = any(re.search(r"[.,]\d?[1-9]\b", text) for text in shots)
        large = any((number_or_none(text.rpartition("-")[2], whole=True) or 0) > 20 for text in shots)
        self._shots_are_totals = not fractions and (self._totals or large)
        self.lacks_exact_shooting = bool(shots) and not self._shots_are_totals and not layout.has("ft_pct")

    def line(self, cells: Cells, year: int | None = None) -> tuple[Figures, Decimal | None]:
        """The line, and the free throws attempted in it."""
        games = self.count(cells, "games", MOST_GAMES)
        averages: list[Any] = []
        totals: list[Any] = []
        for role, field in AVERAGE_OF.items():
            total = self.count(cells, role, MOST_IN_A_CAREER) if role in cells else None
            average = self._number(cells, field) if field in cells else None
            if self._in_halves and role == "rebounds":
                total, average = self._rebounds(cells)
            average = self._average(role, total, average, games)
            if average == 0 and year and year < FIRST_COUNTED.get(role, 0):
                total = average = None
            averages.append(average)
            totals.append(total)
        share, attempts = self._free_throws(cells, games)
        return Figures._make([games, *averages, share, *totals]), attempts

    def print_year(self, cells: Cells) -> Figures:
        line: list[Any] = [self.count(cells, "year_games", MOST_GAMES)]
        line += [self._possible(f"year_{name}", name, self._number(cells, f"year_{name}")) for name in MOST_A_GAME]
        return Figures(*line)._replace(ft_pct=self._share(cells, "year_ft_pct"))

    def count(self, cells: Cells, role: str, most: int) -> int | None:
        try:
            number = _count(cells.get(role, ""))
            if number is None or number <= most:
                return number
        except ValueError:
            self._number(cells, role)
        raise BadCell(role, f"{self._header(role)} is “{cells[role]}”; it should be a whole number up to {most:,}.")

    def _average(self, role: str, total: int | None, given: Decimal | None, games: int | None) -> Decimal | None:
        field = AVERAGE_OF[role]
        if total is None:
            return self._possible(field, field, given)
        if not games:
            raise BadCell("games", f"{self._header(role)} is a total, so the row needs its games played (G).")
        average = _ratio(total, games, 1)
        if given is not None and abs(given - average) > Decimal("0.1"):
            raise BadCell(
                field, f"{total:,} {role} in {games} games is {average}, but {self._header(field)} is {given}."
            )
        if average > MOST_A_GAME[field]:
            raise BadCell(
                role, f"{total:,} {role} in {games} games is {average} {field.upper()}, which is not possible."
            )
        return average

    def _possible(self, role: str, field: str, average: Decimal | None) -> Decimal | None:
        if average is not None and average > MOST_A_GAME[field]:
            raise BadCell(role, f"{average:f} {field.upper()} is not possible.")
        return None if average is None else _rounded(average, 1)

    def _rebounds(self, cells: Cells) -> tuple[int | None, Decimal | None]:
        one, other = self._number(cells, "offensive"), self._number(cells, "defensive")
        if one is None or other is None:
            return None, None
        if self._totals:
            return sum(self.count(cells, half, MOST_IN_A_CAREER) or 0 for half in ("offensive", "defensive")), None
        return None, one + other

    def _free_throws(self, cells: Cells, games: int | None) -> tuple[Decimal | None, Decimal | None]:
        if "fta" not in cells and (both := _MADE_OF_ATTEMPTS.fullmatch(cells.get("ft", ""))):
            cells = {**cells, "ft": both[1], "fta": both[2]}
        share = self._share(cells, "ft_pct") if "ft_pct" in cells else None
        attempts = self._number(cells, "fta", whole=self._shots_are_totals)
        if not self._shots_are_totals:
            # Makes and attempts per game are rounded too far to give FT%, but they can weigh it.
            return None if attempts == 0 and share == 0 else share, attempts and attempts * (games or 1)
        if attempts == 0:
            return None, attempts
        if share is None and attempts and (made := self._number(cells, "ft", whole=True)) is not None:
            if made > attempts:
                raise BadCell("ft", f"{made} free throws made of {attempts} is not possible.")
            share = _ratio(int(made), max(1, int(attempts)), 3)
        return share, attempts

    def _share(self, cells: Cells, role: str) -> Decimal | None:
        text = cells.get(role, "")
        share = self._number({role: text.removesuffix("%").strip()}, role)
        # Nobody shoots under one per cent, so the size of the figure says which scale it is on: .853% is 85.3%.
        if share is not None and (share > 1 or (share == 1 and re.fullmatch(r"1([.,]00?)? ?%", text))):
            share /= 100
        if share is not None and share > 1:
            raise BadCell(role, f"{self._header(role)} is “{text}”, which is over 100%.")
        return None if share is None else _rounded(share, 3)

    def _number(self, cells: Cells, role: str, *, whole: bool = False) -> Decimal | None:
        text = cells.get(role, "")
        try:
            return to_number(text, whole=whole)
        except ValueError:
            raise BadCell(role, f"{self._header(role)} is “{text[:40]}”, which is not a number of 0 or more.") from None
