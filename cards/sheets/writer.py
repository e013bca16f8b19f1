"""Rows as a CSV or XLSX file, in which text stays text. `reader` gives the same cells back."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rules.errors import Refusal

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_FORMULA = re.compile(r"\s*'*[=+\-@]")


def write_table(rows: Iterable[Sequence[object]], file_type: str) -> bytes:
    """The first row is the header. A cell is text, a number, a date, or None for a blank."""
    if file_type not in MEDIA_TYPES:
        raise Refusal(f"“{file_type}” is not a type of file that can be written. Ask for csv or xlsx.")
    return _csv(rows) if file_type == "csv" else _xlsx(rows)


def download(rows: Iterable[Sequence[object]], file_type: str, name: str) -> HttpResponse:
    response = HttpResponse(write_table(rows, file_type), content_type=MEDIA_TYPES[file_type])
    response["Content-Disposition"] = content_disposition_header(True, f"{slugify(name) or 'sheet'}.{file_type}") or ""
    return response


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: object) -> object:
    return f"'{cell.lstrip()}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _xlsx(rows: Iterable[Sequence[object]]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet()
        bold, text, day = map(book.add_format, ({"bold": True}, {"num_format": "@"}, {"num_format": "yyyy-mm-dd"}))
        widths: dict[int, int] = {}
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if cell is None or cell == "":
                    continue
                widths[across] = max(widths.get(across, 0), len(str(cell)))
                if isinstance(cell, date):
                    sheet.write_datetime(down, across, cell, day)
                elif isinstance(cell, int | float | Decimal) and not isinstance(cell, bool):
                    sheet.write_number(down, across, float(cell))
                else:
                    sheet.write_string(down, across, str(cell), text if down else bold)
        for across, width in widths.items():
            sheet.set_column(across, across, min(width, 40) + 2)
        sheet.freeze_panes(1, 0)
    return file.getvalue()
