"""Dates as people type them. One that could be read two ways is a question."""

import calendar
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser
from django.utils import timezone
from django.utils.dateformat import format as format_date

from matches.results.sheets.months import month_named
from matches.results.sheets.report import DATE_ORDERS, Ambiguous, Choice, Options, Question
from rules.errors import Refusal

_TIME = re.compile(
    r"(?i)(?:(?<=\d)t|\bat |(?<!\d))\d{1,2}(?:[:h]\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?)"
    r"(?:z| ?(?:gmt|utc)?[+-]\d\d(?::?\d\d)?$| ?(?:gmt|utc)[+-]\d+)?"
)
_WORD = re.compile(r"[^\W\d_]+")
_FIGURES = re.compile(r"(\d{1,4}) ?([-/. ]) ?(\d{1,2})(?: ?[-/. ] ?(\d{1,4}))?")
_ORDER_NAMES = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_NO_YEAR = 4  # stands for a year that is not given; a leap year, for the 29th of February
_NEAR = timedelta(days=92)


def from_serial(text: str) -> date | None:
    """A date whose cell has lost its format shows as its number of days."""
    found = re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", text)
    return _SPREADSHEET_EPOCH + timedelta(days=int(found[1])) if found else None


def looks_like_a_date(text: str) -> bool:
    return any(day.year != _NO_YEAR for day in readings(text).values())


@lru_cache(maxsize=2**13)
def readings(text: str) -> Mapping[str, date]:
    """The date that each order would make of it, or under "" the only one. Empty if it is no date."""
    if len(text) > 80:
        return {}
    text = re.sub("[‐‑‒–—−]", "-", text).strip("'")
    if serial := from_serial(text):
        return {"": serial}
    timeless = _TIME.sub(" ", text)
    figures = " ".join(_WORD.sub(" ", timeless).replace(",", " ").split()).strip(" .()@-")
    months = [month for word in _WORD.findall(timeless) if (month := month_named(word))]
    with suppress(ValueError, ArithmeticError):
        if re.fullmatch(r"(19|20)\d{6}", figures):
            return {"": date.fromisoformat(figures)}
        found = _FIGURES.fullmatch(figures)
        # Beside three figures, “mar.” is a French Tuesday.
        if found and (found[4] or not months):
            return _by_order(found[1], found[3], found[4], separator=found[2])
        if months:
            return _by_name(timeless, months[-1])
    return {}


def _by_order(first: str, second: str, third: str | None, separator: str) -> dict[str, date]:
    if len(first) == 4:
        return {"": date(int(first), int(second), int(third))} if third else {}
    dates = {}
    # 26-03-14 is written with the year first; 26/03/14 hardly ever.
    for order in DATE_ORDERS if separator == "-" and third else DATE_ORDERS[:2]:
        part = dict(zip(order, (first, second, third or ""), strict=True))
        with suppress(ValueError):
            dates[order] = date(_year(part["y"]), int(part["m"]), int(part["d"]))
    return dates


def _year(text: str) -> int:
    if len(text) not in (0, 2, 4):
        raise ValueError(text)
    return int(text) + (0 if len(text) == 4 else 2000 if int(text) < 70 else 1900) if text else _NO_YEAR


def _by_name(text: str, month: int) -> dict[str, date]:
    numbers = re.findall(r"\d+", text)
    # Mar-24 is how a spreadsheet shows a month of a year.
    if len(numbers) == 1 and len(numbers[0]) <= 2 and not re.fullmatch(r"\w+-\d\d", text):
        return {"": date(_NO_YEAR, month, int(numbers[0]))}
    if len(numbers) != 2 or max(map(len, numbers)) > 4:
        return {}
    english = f"{numbers[0]} {calendar.month_abbr[month]} {numbers[1]}"
    # Whatever differs between two defaults is missing from the text.
    one, other = (parser.parse(english, default=datetime(2000 + n, n, n)).date() for n in (4, 8))
    return {"": one} if one == other else {}


class DateReader:
    """Reads a column from the top. It keeps to one order, so 14/03/2026 says how to read 03/04/2026."""

    def __init__(self, column: Mapping[int, str], options: Options) -> None:
        possible = [set(found) for text in set(column.values()) if (found := readings(text)) and "" not in found]
        agreed = set(DATE_ORDERS).intersection(*possible) or set(DATE_ORDERS)
        self.orders = {options.date_order} if options.date_order else agreed
        self.column, self.year = column, options.year
        self.above: date | None = None
        self.below: dict[int, str] = {}
        whole = ""
        for row, text in reversed(list(column.items())):
            self.below[row] = whole
            whole = text if looks_like_a_date(text) else whole

    def read(self, row: int) -> date:
        day = self._in_order(self.column[row])
        self.above = self._with_year(day, row) if day.year == _NO_YEAR else day
        return self.above

    def _in_order(self, text: str) -> date:
        found = readings(text)
        if not found:
            raise Refusal(f"“{text[:40]}” is not a date. Write it like 2026-03-14." if text else "It has no date.")
        fitting = {order: day for order, day in found.items() if order in self.orders} or found
        # Nobody has played in 2031 yet, so the 31 of 31-03-26 is no year.
        latest = timezone.localdate().year
        fitting = {order: day for order, day in fitting.items() if day.year <= latest} or fitting
        if len(set(fitting.values())) == 1:
            return next(iter(fitting.values()))
        choices = [
            Choice(order, f"{_ORDER_NAMES[order]}: {format_date(day, 'j F' if day.year == _NO_YEAR else 'j F Y')}")
            for order, day in fitting.items()
        ]
        raise Ambiguous(Question("date_order", f"Which date is “{text}”?", choices))

    def _with_year(self, day: date, row: int) -> date:
        """The year that puts it between the dates around it, or else close to one of them."""
        below = self._in_order(self.below[row]) if self.below[row] else None
        around = [one for one in (self.above, below) if one]
        if not (around or self.year):
            this = timezone.localdate().year
            years = [Choice(str(year), str(year)) for year in range(this, this - 6, -1)]
            raise Ambiguous(Question("year", f"In which year is “{self.column[row]}”?", years))
        days = set()
        for year in {one.year + step for one in around for step in (-1, 0, 1)} or {int(self.year)}:
            with suppress(ValueError):
                days.add(day.replace(year=year))
        if around:
            between = {one for one in days if min(around) <= one <= max(around)}
            days = between or {one for one in days if any(abs(one - other) <= _NEAR for other in around)}
        if len(days) != 1:
            raise Refusal(f"“{self.column[row]}” has no year, and the dates around it do not say which.")
        return days.pop()
