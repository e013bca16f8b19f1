import io
import json
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from cards.sheets.reader import DateCell, read_table
from cards.sheets.writer import write_table
from rules.errors import Refusal

ROWS = [["Player", "G", "PTS"], ["Nenê Other", "67", "28.5"], ["Ann Schröder", "8", "3"]]
CSV = "".join(",".join(row) + "\n" for row in ROWS)
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def cells(content):
    table = read_table(content)
    return table.loc[:, (table != "").any()].to_numpy().tolist()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(rows, repeat=""):
    def cell(text):
        return f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'

    body = "".join(f"<table:table-row {repeat}>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    table = f'<office:spreadsheet><table:table table:name="A">{body}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:body>{table}</office:body></office:document-content>",
        }
    )


def workbook(cells_by_place):
    file = io.BytesIO()
    with Workbook(file) as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet()
        for place, value in cells_by_place.items():
            sheet.write(place, value)
    return file.getvalue()


SAVED = {
    **{name: CSV.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman")},
    "nfd": CSV.replace("ê", "e\u0302"),
    "cr": CSV.replace("\n", "\r"),
    "tabs": CSV.replace(",", "\t"),
    "declared": "sep=;\r\n" + CSV.replace(",", ";"),
    "fenced": f"Here it is:\n```csv\n{CSV}```\n",
    "markdown": "| Player | G | PTS |\n|:--|--:|--:|\n| Nenê Other | 67 | 28.5 |\n| **Ann Schröder** | 8 | 3 |",
    "aligned": "Player         G   PTS\nNenê Other    67  28.5\nAnn Schröder   8     3",
    "spaces": CSV.replace(",", " "),
    "html": "<table>" + "".join("<tr>" + "".join(f"<td><a>{cell}</a>" for cell in row) for row in ROWS) + "</table>",
    "json": json.dumps({"players": RECORDS}),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "nba.com": json.dumps({"resultSets": [{"name": "A", "headers": ROWS[0], "rowSet": ROWS[1:]}]}),
    "xlsx": write_table([ROWS[0], ["Nenê Other", 67, Decimal("28.5")], ["Ann Schröder", 8, 3.0]], "xlsx"),
    "ods": ods(ROWS),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_a_table_gives_the_same_cells(form):
    assert cells(SAVED[form]) == ROWS


def test_a_central_european_code_page_is_told_from_a_western_one():
    assert cells("Player\nAnn Dončić".encode("cp1250"))[1] == ["Ann Dončić"]


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    assert read_table('\nA,B\n,\n"two\nlines",1\nx,2').index.tolist() == [2, 4, 5]
    table = read_table(workbook({"C3": "A", "D5": True, "C5": 1}))
    assert (table.index.tolist(), table.loc[5].tolist()) == ([3, 5], ["", "", "1", "TRUE"])


def test_a_spreadsheets_date_is_marked_and_the_same_text_is_not():
    dated, typed = read_table(write_table([["A", "B"], [date(2024, 2, 1), "2024-02-01"]], "xlsx")).loc[2]
    assert (dated, dated.date, isinstance(typed, DateCell)) == (typed, date(2024, 2, 1), False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n,,\n", "empty"),
        (b"%PDF-1.7", "not a text file"),
        (b"PK\x03\x04broken", "cannot be opened"),
        (b'A,B\n"Yao,1\nTim,2', "Row 2 cannot be read: a quotation mark"),
        (b'[{"A": 1},', "line 1, column 11"),
        (b"[" * 100_000, "nested too deeply"),
        (b"<html><p>Sign in", "no table"),
        (b"A,B\n" * 500_100, "500,000 rows"),
        (b"A," * 1001, "1,000 columns"),
        (workbook({"A1": 1, "XFD1048576": 1}), "500,000 rows"),
        (workbook({"A1": 1, "ZZ400000": 1}), "20,000,000 cells"),
        (ods([["x"] * 30], 'table:number-rows-repeated="900000"'), "500,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, message):
    with pytest.raises(Refusal, match=message):
        read_table(content)


def test_the_limits_of_size_hold_for_a_file_and_for_what_it_unpacks_to(settings, monkeypatch):
    monkeypatch.setattr("cards.sheets.reader.workbooks.MOST_UNPACKED_BYTES", 2**20)
    with pytest.raises(Refusal, match="unpacks to more than the limit of 1 MB"):
        read_table(zipped({"xl/worksheets/sheet1.xml": " " * 2**21}))
    with pytest.raises(Refusal, match="limit of 50 MB"):
        read_table(bytes(settings.MAX_UPLOAD_BYTES + 1))


@st.composite
def damaged(draw):
    content = draw(st.sampled_from([*SAVED.values()]))
    content = content.encode() if isinstance(content, str) else content
    start = draw(st.integers(0, len(content)))
    return content[:start] + draw(st.binary(max_size=6)) + content[start + draw(st.integers(0, 12)) :]


@given(st.binary() | st.text("ab1 ,;|\"\n\r\t<>[]{}:='`-").map(str.encode) | damaged())
def test_any_bytes_give_a_table_of_text_or_a_message(content):
    try:
        found = [cell for row in cells(content) for cell in row]
    except Refusal as refusal:
        found = [str(refusal)]
    assert any(found)
    assert all(isinstance(cell, str) for cell in found)


@given(st.text("=+-@'\"aé1,;|", min_size=1, max_size=8), st.sampled_from(["csv", "xlsx"]))
def test_text_reads_back_as_it_was_written(text, file_type):
    rows = [["Player", "Number", "Set"], [text, "007", "x"]]
    assert cells(write_table(rows, file_type)) == rows


def test_a_name_like_a_formula_stays_text_in_a_spreadsheet():
    rows = [["Player", "G"], ["=1+1", -2]]
    assert write_table(rows, "csv").endswith(b"'=1+1,-2\r\n")
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(write_table(rows, "xlsx"))).read("xl/worksheets/sheet1.xml")
