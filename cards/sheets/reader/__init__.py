"""From any file's bytes, or pasted text, to a table of text indexed by the row numbers that a spreadsheet shows."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from cards.sheets.reader import delimited, markup, records, workbooks
from cards.sheets.reader.cells import DateCell, Row, Tidy
from cards.sheets.reader.encodings import decode
from cards.sheets.reader.limits import MOST_ROWS, check_shape, check_size
from rules.errors import Refusal

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["MOST_ROWS", "DateCell", "check_size", "decode", "read_table", "tables_in"]


def read_table(content: bytes | str) -> "DataFrame":
    """The first table that holds anything. Its header is a row like any other, and its blank rows are left out."""
    for load in tables_in(content).values():
        if not (table := load()).empty:
            return table
    raise Refusal("The file is empty.")


def tables_in(content: bytes | str) -> dict[str, Callable[[], "DataFrame"]]:
    """Each worksheet or table by its name, which may be empty. None is read until it is called."""
    check_size(len(content))
    if isinstance(content, bytes) and workbooks.is_workbook(content):
        sources = workbooks.worksheets(content)
    else:
        text = delimited.unfenced(decode(content) if isinstance(content, bytes) else content)
        sources = records.tables(text) or markup.tables(text) or {"": partial(delimited.rows, text)}
    return {name: partial(_table, source) for name, source in sources.items()}


def _table(source: Callable[[], Iterable[Row]]) -> "DataFrame":
    # pandas costs 60 MB and half a second, which only a process that imports should pay.
    import pandas as pd

    tidy, numbers, rows, width = Tidy().__getitem__, [], [], 0
    for number, row in enumerate(source(), 1):
        cells = list(map(tidy, row))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            numbers.append(number)
            rows.append(cells)
            if len(cells) > width or not len(rows) % 1000:
                width = max(width, len(cells))
                check_shape(len(rows), width)
    check_shape(len(rows), width)
    for cells in rows:
        cells += [""] * (width - len(cells))
    return pd.DataFrame(rows, index=numbers, dtype=object)
