"""XLSX, XLS and ODS."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cards.sheets.reader.cells import Row, Sources
from cards.sheets.reader.limits import MOST_UNPACKED_BYTES, check_shape
from rules.errors import Refusal

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A cell with a value in it, beyond column Z or row 9,999.
_FAR_CELL = re.compile(rb'c r="([A-Z]{2,3}|[A-Z](?=\d{5}))(\d{1,9})"[^>]*(?<!/)>')
# An ODS row that holds a value and is repeated 100,000 times or more. Blank ones fill out every sheet.
_REPEATED_ROW = re.compile(rb'rows-repeated="(\d{6,9})"[^>]*(?<!/)>(?:(?!table-row).){0,500}?value-type=')


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def worksheets(content: bytes) -> Sources:
    with _opening():
        if content.startswith(_ZIP):
            _check_unpacked(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    return {name: partial(_rows, book, name) for name in shown}


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except (Refusal, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # A panic in calamine is no Exception.
        why = "It may be damaged, have a password, or be another kind of file. Save it as XLSX or CSV."
        raise Refusal(f"The workbook cannot be opened. {why}") from error


def _check_unpacked(content: bytes) -> None:
    """calamine holds a worksheet as a full grid, so one stray far cell must be found before it is opened."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            limit = MOST_UNPACKED_BYTES // 2**20
            raise Refusal(f"The workbook unpacks to more than the limit of {limit} MB. Split it, or save it as CSV.")
        for part in archive.infolist():
            rows, columns, tail = 0, 0, b""
            with archive.open(part) as stream:
                while chunk := stream.read(2**20):
                    if far := _FAR_CELL.findall(tail + chunk):
                        rows = max(rows, *map(int, {row for _, row in far}))
                        columns = max(columns, *map(_column_number, {letters for letters, _ in far}))
                        check_shape(rows, columns)
                    for repeats in _REPEATED_ROW.findall(tail + chunk):
                        check_shape(int(repeats), 1)
                    tail = chunk[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _rows(book: CalamineWorkbook, name: str) -> Iterator[Row]:
    with _opening():
        sheet = book.get_sheet_by_name(name)
        if sheet.start is None:
            return
        check_shape(sheet.height, sheet.width)
        margin = [""] * sheet.start[1]
        for row in sheet.iter_rows():
            # True and 1.0 are one key to a dict, and must not share their text.
            yield margin + [str(cell).upper() if cell.__class__ is bool else cell for cell in row]
