"""From a file's bytes to a table of text, indexed by the row numbers that a spreadsheet shows."""

import csv
import io
from typing import TYPE_CHECKING

from charset_normalizer import from_bytes
from django.conf import settings

from rules.errors import Refusal

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_ROWS = 500_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def check_size(size: int) -> None:
    if size > settings.MAX_UPLOAD_BYTES:
        raise Refusal(f"The file is over the limit of {settings.MAX_UPLOAD_BYTES // 2**20} MB. Split it.")


def decode(content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = str(from_bytes(content, cp_isolation=["utf_16", "cp1252", "cp1250", "latin_1"]).best() or "\0")
    if "\0" in text:
        raise Refusal("This is not a text file or a workbook.")
    return text


def read_table(content: bytes) -> "DataFrame":
    # pandas costs 60 MB and half a second, which only a process that imports should pay.
    import pandas as pd

    check_size(len(content))
    if content.startswith(_WORKBOOKS):
        try:
            table = pd.read_excel(io.BytesIO(content), header=None, dtype=str, engine="calamine", na_filter=False)
        except Exception as error:
            raise Refusal("The workbook cannot be opened. It may be damaged, or have a password.") from error
    else:
        table = pd.DataFrame(_text_rows(decode(content)), dtype=object)
    if len(table) > MOST_ROWS:
        raise Refusal(f"The sheet is over the limit of {MOST_ROWS:,} rows. Split it.")
    table = table.fillna("").map(lambda cell: " ".join(cell.split()))
    table.index += 1
    table = table[(table != "").any(axis=1)]
    if table.empty:
        raise Refusal("The file is empty.")
    return table


def _text_rows(text: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t|", key=text[:20_000].count), strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise Refusal(f"Row {len(rows) + 1} cannot be read: a quotation mark is unmatched or out of place.") from error
    return rows
