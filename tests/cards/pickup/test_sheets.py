from datetime import date

import pytest

from cards.pickup.sheets import MOST_CARDS, read_sheet, rows_of
from cards.sheets.writer import write_table
from rules.errors import Refusal
from rules.pickup.abilities import Ability
from rules.pickup.cards import Card
from tests.cards.pickup.samples import SHEET

HEADER = SHEET.splitlines()[0]
CARDS = read_sheet(SHEET).cards


def one_row(row):
    return read_sheet(f"{HEADER}\n{row}\n")


def test_a_sheet_gives_its_cards():
    assert len(CARDS) == 6
    assert CARDS[:2] == [
        Card("Side Street", 3, 6, 4, (5, 6, 7, 8, 11), (Ability.DIMER,)),
        Card("Tall Order", 4, 5, 9, (6, 7, 8, 9), (Ability.MIND_GAMES, Ability.HIGH_IQ)),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode("cp1252"),
        SHEET.replace("\n", "\r\n").encode("utf-16"),
        "My cards\n\n" + SHEET + f"{HEADER}\nTotal,17,36,27,,\n",
        SHEET.replace('"', ""),
        SHEET.replace(HEADER, "PLAYER NAME,Player Value,OFF,Defence,Shot zone (2d6),Special Abilities"),
        SHEET.replace("Pick and Roll Specialist", "PICK AND ROLL (PnR) SPECIALIST").replace(", High IQ", " & high-iq"),
        SHEET.replace('12",', '12",None').replace(",6,4,", ",6.0,4E+00,"),
        write_table(rows_of(CARDS), "xlsx"),
        write_table(rows_of(CARDS), "csv"),
        write_table([row[::-1] for row in rows_of(CARDS)], "csv"),
    ],
    ids=["cp1252", "utf-16", "title", "unquoted", "headings", "spellings", "decimals", "xlsx", "csv", "reordered"],
)
def test_a_sheet_as_people_save_it_gives_the_same_cards(saved):
    reading = read_sheet(saved)
    assert (reading.cards, reading.problems) == (CARDS, [])


def test_abilities_may_have_a_column_each_and_value_none():
    sheet = "Name\tOffense\tDefense\tZones\tAbility 1\tAbility 2\tAbility 3\tColour\nA\t5\t5\t7-9\tDimer\t-\tPnR\tred"
    reading = read_sheet(sheet)
    assert reading.cards == [Card("A", None, 5, 5, (7, 8, 9), (Ability.DIMER, Ability.PICK_AND_ROLL))]
    assert reading.notes == [(1, "These columns were not read: Colour.")]


@pytest.mark.parametrize("zones", [date(2025, 5, 8), date(2025, 8, 5), "8-May", "Aug-05", "5/8/2025", "05.08.2025"])
def test_zones_that_a_spreadsheet_made_a_date_are_read_back_with_a_note(zones):
    reading = read_sheet(write_table([HEADER.split(","), ["A", 1, 5, 5, zones]], "xlsx"))
    assert reading.cards[0].zones == (5, 6, 7, 8)
    assert "were read as 5-8" in reading.notes[0].message


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("A,1,11,5,5-8,", "Offense runs from 1 to 10"),
        ("A,1,5.5,5,5-8,", "Offense must be a whole number, not “5.5”"),
        ("A,1,5,,5-8,", "Defense is missing"),
        ("A,high,5,5,5-8,", "Player Value must be a whole number"),
        ("A,70000,5,5,5-8,", "up to 9,999"),
        (",1,5,5,5-8,", "needs a name"),
        (f"{'A' * 61},1,5,5,5-8,", "up to 60 characters"),
        ("A,1,5,5,,Dimer", "needs Shot Zones"),
        ("A,1,5,5,3-11,", "could never miss"),
        ("A,1,5,5,45785,", "cannot be read as Shot Zones"),
        ("A,1,5,5,2011-05-08,", "have become a date"),
        ("A,1,5,5,5-8,Microwve", "Did you mean Microwave?"),
        ("A,1,5,5,5-8,Dimer; High IQ; Microwave; Mind Games", "up to 3 abilities"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, why):
    reading = one_row(row)
    assert (reading.cards, reading.problems[0].row) == ([], 2)
    assert why in reading.problems[0].message


def test_every_fault_of_a_row_is_named_at_once():
    (problem,) = one_row("G,1,11,0,13,Flying").problems
    assert all(words in problem.message for words in ("cannot be 11", "cannot be 0", "13", "“Flying”"))


def test_cells_that_spill_where_they_cannot_be_placed_are_a_problem():
    (problem,) = read_sheet("Zones,Name,Offense,Defense\n5-8, 11,A,5,5\n").problems
    assert "quotation marks" in problem.message


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ("", "empty"),
        ("Name,Offense,Defense\nA,1,1", "No column is headed Shot Zones"),
        ("Name,Off,Offense,Defense,Zones\nA,1,1,1,7", "2 columns are headed Offense"),
        (HEADER + "\nA,1,5,5,5-8," * (MOST_CARDS + 1), "up to 500 cards"),
        (HEADER + "\nA,1,5,5,x," * 5000, "up to 500 cards"),
        (SHEET * 10_000, "up to 2 MB"),
    ],
    ids=["empty", "a column short", "a column twice", "long", "long and bad", "large"],
)
def test_a_sheet_is_refused(sheet, why):
    with pytest.raises(Refusal, match=why):
        read_sheet(sheet)
