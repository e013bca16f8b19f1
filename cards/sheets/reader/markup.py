"""The tables of an HTML page, such as the one that Basketball-Reference saves as `.xls`."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from cards.sheets.reader.cells import Sources
from cards.sheets.reader.limits import MOST_COLUMNS, check_shape
from rules.errors import Refusal


def tables(text: str) -> Sources:
    if not re.match(r"\s*<(!doctype|!--|\?xml|html|head|body|meta|table|div|style)", text, re.IGNORECASE):
        return {}
    page = _Page()
    try:
        page.feed(text)
        page.close()
    except AssertionError as error:
        raise Refusal("This web page is damaged, and cannot be read.") from error
    found: Sources = {}
    for place, table in enumerate((table for table in page.tables if table.rows), 1):
        name = " ".join(table.caption.split())[:80] or f"Table {place}"
        found[f"{name} ({place})" if name in found else name] = table.with_ids
    if not found:
        raise Refusal("This is a web page or an XML file with no table in it. Save the table as CSV or XLSX.")
    return found


@dataclass
class _Table:
    caption: str = ""
    rows: list[list[str]] = field(default_factory=list)
    ids: dict[int, str] = field(default_factory=dict)
    from_above: dict[int, tuple[int, str]] = field(default_factory=dict)  # column: its last row, and its text

    def add(self, text: str, across: int, down: int) -> None:
        row = self.rows[-1]
        while self.from_above.get(len(row), (0, ""))[0] >= len(self.rows):
            row.append(self.from_above[len(row)][1])
        for _ in range(across):
            self.from_above[len(row)] = (len(self.rows) + down - 1, text)
            row.append(text)
        check_shape(len(self.rows), len(row))

    def with_ids(self) -> list[list[str]]:
        """Basketball-Reference keeps each player's id in an attribute, which becomes the column that its CSV has."""
        if not self.ids:
            return self.rows
        width, first = max(map(len, self.rows)), min(self.ids)
        ids = {first - 1: "Player-additional", **self.ids}
        return [[*row, *[""] * (width - len(row)), ids.get(place, "")] for place, row in enumerate(self.rows)]


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._open: list[_Table] = []
        self._text: list[str] | None = None
        self._spans = (1, 1)
        self._in_caption = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" and self._text is not None:
            self._text.append(" ")
        if tag not in ("table", "caption", "tr", "td", "th"):
            return
        self._end_cell()
        if tag == "table":
            self._open.append(_Table())
            self.tables.append(self._open[-1])
        elif self._open:
            table, given = self._open[-1], dict(attrs)
            if tag == "tr" or (tag != "caption" and not table.rows):
                table.rows.append([])
            if tag != "tr":
                self._text, self._in_caption = [], tag == "caption"
                self._spans = (_span(given.get("colspan")), _span(given.get("rowspan")))
            if player := given.get("data-append-csv"):
                table.ids[len(table.rows) - 1] = player

    def handle_endtag(self, tag: str) -> None:
        if tag in ("table", "caption", "tr", "td", "th"):
            self._end_cell()
        if tag == "table" and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._text is not None and not self.cdata_elem:
            self._text.append(data)

    def close(self) -> None:
        super().close()
        self._end_cell()

    def _end_cell(self) -> None:
        if self._text is not None and self._in_caption:
            self._open[-1].caption = "".join(self._text)
        elif self._text is not None:
            self._open[-1].add("".join(self._text), *self._spans)
        self._text = None


def _span(text: str | None) -> int:
    return min(max(int(text), 1), MOST_COLUMNS) if text and text.isdecimal() and len(text) < 9 else 1
