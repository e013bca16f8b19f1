"""Going through a sheet's rows, of any kind."""

import re
from collections.abc import Callable, Sequence

from cards.sheets.meaning.layout import Cells, Layout
from cards.sheets.meaning.persons import SUMMARY
from cards.sheets.meaning.sheet import BadCell, Note, Sheet
from cards.sheets.meaning.units import STAT_ROLES

_ABSENT = re.compile(r"did not|dnp|not with team|inactive|injur|suspended|retired|military", re.IGNORECASE)


class Skip(Exception):
    """The row is no line and no card, and nothing is wrong with it."""


def read_each(layout: Layout, sheet: Sheet, read: Callable[[int, Cells], None]) -> None:
    for number, cells in layout.records():
        try:
            if not any(cells.values()):
                raise Skip("No figures")
            if cells.get("player") == "" and any(map(SUMMARY.fullmatch, cells.values())):
                raise Skip("Totals and averages")
            read(number, cells)
        except Skip as skip:
            sheet.skipped[str(skip)].append(number)
        except BadCell as bad:
            sheet.problems.append(Note(number, str(bad), layout.header(bad.role)))


def figure_roles(layout: Layout) -> list[str]:
    return [role for role in ("games", *STAT_ROLES) if layout.has(role)]


def skip_if_wordy(cells: Cells, roles: Sequence[str], *, first: bool) -> None:
    """Passes over a row that has words where its figures would be: an absence, or the units under the header."""
    if any(re.match(r"[-+.]?\d", cells[role]) for role in roles):
        return
    if any(map(_ABSENT.search, [cells.get("team", ""), *(cells[role] for role in roles)])):
        raise Skip("Did not play")
    words = sum(bool(re.search(r"[^\W\d]", cells[role])) for role in roles)
    nameless = not any(cells.get(role) for role in ("player", "last_name", "season"))
    if first and (words > 1 or (nameless and any(cells[role] for role in roles))):
        raise Skip("Units")
