"""Dates as people type them. One that could be read two ways is a question."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from dateutil import parser
from django.utils import timezone
from django.utils.dateformat import format as format_date

from matches.results.sheets.report import DATE_ORDERS, Ambiguous, Choice, Question
from rules.errors import Refusal

_FIGURES = re.compile(r"(?:[^\W\d]+,? )?(\d{1,4}) ?([-/. ]) ?(\d{1,2}) ?[-/. ] ?(\d{1,4})\.?(?:[ T,].*)?")
_ORDER_NAMES = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def from_serial(text: str) -> date | None:
    """A date whose cell has lost its format shows as its number of days."""
    found = re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", text)
    return _SPREADSHEET_EPOCH + timedelta(days=int(found[1])) if found else None


def readings(text: str) -> dict[str, date]:
    """The date that each order would make of three figures. Empty for anything else."""
    found = _FIGURES.fullmatch(text)
    if found is None or len(found[1]) == 4:
        return {}
    figures, dates = (found[1], found[3], found[4]), {}
    # 26-03-14 is written with the year first; 26/03/14 hardly ever.
    for order in DATE_ORDERS if found[2] == "-" else DATE_ORDERS[:2]:
        part = dict(zip(order, figures, strict=True))
        with suppress(ValueError):
            dates[order] = date(_year(part["y"]), int(part["m"]), int(part["d"]))
    return dates


def _year(text: str) -> int:
    if len(text) not in (2, 4):
        raise ValueError(text)
    return int(text) + (0 if len(text) == 4 else 2000 if int(text) < 70 else 1900)


class DateReader:
    """A column keeps to one order, so 14/03/2026 says how to read 03/04/2026."""

    def __init__(self, column: Iterable[str], order: str) -> None:
        possible = [set(found) for text in set(column) if (found := readings(text))]
        self.orders = {order} if order else set(DATE_ORDERS).intersection(*possible) or set(DATE_ORDERS)

    def read(self, text: str) -> date:
        if not text:
            raise Refusal("It has no date.")
        found = readings(text)
        if not found:
            return _plain(text)
        fitting = {order: day for order, day in found.items() if order in self.orders} or found
        # Nobody has played in 2031 yet, so the 31 of 31-03-26 is no year.
        latest = timezone.localdate().year
        fitting = {order: day for order, day in fitting.items() if day.year <= latest} or fitting
        if len(set(fitting.values())) == 1:
            return next(iter(fitting.values()))
        choices = [
            Choice(order, f"{_ORDER_NAMES[order]}: {format_date(day, 'j F Y')}") for order, day in fitting.items()
        ]
        raise Ambiguous(Question("date_order", f"Which date is “{text}”?", choices))


def _plain(text: str) -> date:
    if serial := from_serial(text):
        return serial
    unreadable = Refusal(f"“{text[:40]}” is not a date. Write it like 2026-03-14.")
    figures = _FIGURES.fullmatch(text)
    try:
        if figures and len(figures[1]) == 4:
            return date(int(figures[1]), int(figures[3]), int(figures[4]))
        if re.fullmatch(r"(19|20)\d{6}", text):
            return date.fromisoformat(text)
        if figures or len(text) > 60 or re.fullmatch(r"\d{5,}", text):
            raise unreadable
        # Whatever differs between two defaults is missing from the text.
        one, other = (parser.parse(text, default=datetime(2000 + n, n, n), ignoretz=True).date() for n in (4, 8))
    except (ValueError, OverflowError, ArithmeticError) as error:
        raise unreadable from error
    if one != other:
        raise Refusal(f"“{text}” is not a whole date: it needs a day, a month and a year.")
    return one
