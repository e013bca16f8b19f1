"""Sheets as people keep them: each is read rightly, or asked about."""

from datetime import date
from io import BytesIO

import pytest
from xlsxwriter import Workbook

from cards.sheets.writer import write_table
from matches.models import LoggedResult, Series
from rules.errors import Refusal
from tests.support.results import imported

HEADER = "Date,GM,Opponent,Score,Format\n"
SHEET = HEADER + "2024-03-14,owner,Ben,3-1,tier\n" * 3


def read(gm, text, **options):
    report = imported(gm, text, dry_run=True, **options)
    assert not report.refusal, report
    return [(str(line.date), *line.gms, *line.score) for line in report.results]


def days(gm, *dates, **options):
    return [line[0] for line in read(gm, HEADER + "".join(f"{day},Ann,Ben,3-1\n" for day in dates), **options)]


def asked(gm, text, **options):
    return [question.option for question in imported(gm, text, **options).questions]


@pytest.mark.parametrize(
    "text",
    [
        "Our Series\n\nDATE ; Player 1 ; Player 2 ; Result\n14.03.2024 ; Ann ; Ben ; 1:3\nTotal;;;1",
        "2024-03-14,Ann,Ben,1-3",
        HEADER + '"Thursday, March 14th, 2024",Ann,Ben,1 – 3,\n' + HEADER,
        HEADER + "3/14/24 7:30 PM,Ann,Ben,L 3-1,TIER",
        HEADER + "45365,Ann,Ben,1 to 3,n/a",
        HEADER + "14-Mar-24,Ann,Ben,01:03:00,",
        HEADER + "20240314,Ann,Ben,'1-3,",
        "Date,GM,Opponent,GM wins,Opponent wins\n2024/3/14,Ann,Ben,1.0,3.00E+00",
        "Game,Day,Date,Home,Away,Winner,Score\n1,Thu,2024-03-14T19:30:00Z,Ann,Ben,ben,3-1",
        "Date,GM,Opponent,W/L,Score,Game 1,Game 2,Game 3,Game 4\n2024-03-14,Ann,Ben,L,3-1,3-2,1-4,2-2,0-5",
        "Date,Ann,Ben\n2024-03-14,1,3\nTotal,1,3",
        "Date,Ann's wins,Cy's wins,Ben's wins,Winner\n2024-03-14,1,,3,Ben",
        "Timestamp,Your name,Who did you play?,Date,Final score\n3/20/2024 10:00:00,Ann,Ben,14 März 2024,1-3",
        "Date,Opponent,Score,GM,Score\n2024-03-14,Ben,3,Ann,1",
        "Date,GM,Opponent,Score,\n2024-03-14,Ann,Ben,1,3",
        "Date,GM,Opponent,For,Against\n2024-03-14,Ann,Ben,1,3",
        "Date,GM,Opponent,Score,Result\n2024-03-14,Ann,Ben,3-1,Ben won",
    ],
)
def test_sheets_as_people_type_them(owner, text):
    assert read(owner.gm, text) == [("2024-03-14", "Ann", "Ben", 1, 3)]


def test_winner_and_loser_columns_ditto_marks_and_a_sheet_of_ones_own(owner):
    assert read(owner.gm, "Date,Winner,Loser,Score\n2024-03-14,Ben,Me,1-3\n〃,me,Ben,3-0") == [
        ("2024-03-14", "Ben", "owner", 3, 1),
        ("2024-03-14", "owner", "Ben", 3, 0),
    ]
    assert read(owner.gm, "Date,Opponent,Score\n2024-03-14,Ben,3-0") == [("2024-03-14", "owner", "Ben", 3, 0)]


def test_a_date_that_reads_two_ways_is_asked_about_unless_its_column_settles_it(owner):
    sheet = HEADER + "03/04/2024,owner,Ben,3-1,\n"
    (question,) = imported(owner.gm, sheet).questions
    assert [choice.label for choice in question.choices] == ["Day first: 3 April 2024", "Month first: 4 March 2024"]
    assert not Series.objects.exists()
    assert read(owner.gm, sheet, date_order="mdy")[0][0] == "2024-03-04"
    assert read(owner.gm, sheet + "25/04/2024,owner,Ben,3-1,")[0][0] == "2024-04-03"
    assert imported(owner.gm, sheet + "25/04/2024,owner,Ben,3-1,\n04/26/2024,owner,Ben,3-1,").questions
    assert imported(owner.gm, HEADER + "24-03-14,owner,Ben,3-1,").questions


@pytest.mark.parametrize(
    ("cell", "month_first", "day_first"),
    [
        (date(2024, 3, 1), (3, 1), (1, 3)),
        ("1-Mar", (3, 1), (1, 3)),
        ("03-Feb", (2, 3), (3, 2)),
        ("01. Mrz", (3, 1), (1, 3)),
        ("03-févr.", (2, 3), (3, 2)),
        (45352, (3, 1), (1, 3)),
        ("Mar-00", (3, 0), (3, 0)),
        (date(2000, 3, 1), (3, 0), (3, 0)),
        ("3/2/2024", (3, 2), (3, 2)),
    ],
)
def test_a_score_that_became_a_date_is_asked_about(owner, cell, month_first, day_first):
    book = write_table([["Date", "Opponent", "Score"], [date(2024, 3, 4), "Ben", cell]], "xlsx")
    report = imported(owner.gm, book)
    assert ([question.option for question in report.questions], report.saved) == (["score_order"], False)
    assert read(owner.gm, book, score_order="month-day") == [("2024-03-04", "owner", "Ben", *month_first)]
    assert read(owner.gm, book, score_order="day-month")[0][3:] == day_first


def test_bad_rows_are_named_and_nothing_is_saved_unless_they_are_skipped(owner, friend, stranger):
    bad = ["2024-02-30,owner,Ben,3-1,", "March 2024,owner,Ben,3-1,", "2024-03-14,owner,Ben,2-2,"]
    bad += ["2024-03-14,owner,,3-1,", "2024-03-14,Ben,ben,3-1,", "2024-03-14,friend,stranger,3-1,"]
    report = imported(owner.gm, SHEET + "\n".join(bad))
    causes = ["not a date", "not a date", "not a possible score", "no opponent", "two GMs", "only they can"]
    assert [note.row for note in report.problems] == [5, 6, 7, 8, 9, 10]
    assert all(cause in note.message for cause, note in zip(causes, report.problems, strict=True))
    assert (Series.objects.count(), owner.gm.guests.count()) == (0, 0)
    assert imported(owner.gm, SHEET + "\n".join(bad), skip_bad_rows=True).new == Series.objects.count() == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "empty"),
        ("Date,GM,Score,Opponent,Score\n2024-03-14,Ann,3-1,Ben,1-3", "two columns for one thing"),
        (SHEET + "2024-03-14,owner,Ben,3-1,\n" * 5000, "up to 5,000 results"),
    ],
    ids=["empty", "two scores", "too long"],
)
def test_a_file_that_cannot_be_read_says_why(owner, text, message):
    with pytest.raises(Refusal, match=message):
        imported(owner.gm, text)


@pytest.mark.parametrize(
    "cell", ["Sun. 03/04/2024", "7:30 PM 03/04/2024", "03/04/2024 (Wed)", "8pm Wed 3.4.24", "mar. 03/04/2024 19h30"]
)
def test_a_weekday_or_a_time_does_not_hide_a_date_that_reads_two_ways(owner, cell):
    assert asked(owner.gm, f"{HEADER}{cell},Ann,Ben,3-1") == ["date_order"]
    assert days(owner.gm, cell, date_order="dmy") == ["2024-04-03"]
    assert days(owner.gm, cell, "25/04/2024")[0] == "2024-04-03"


def test_a_date_without_a_year_takes_it_from_the_dates_around_it(owner):
    assert days(owner.gm, "2023-01-01", "5 Sep", "2023-12-20", "Jan 3rd", "14.01.") == [
        *("2023-01-01", "2023-09-05", "2023-12-20", "2024-01-03", "2024-01-14")
    ]
    (problem,) = imported(owner.gm, HEADER + "2023-01-01,Ann,Ben,3-1\n5 Jul,Ann,Ben,3-1").problems
    assert "has no year" in problem.message
    assert asked(owner.gm, HEADER + "28 Dec,Ann,Ben,3-1") == ["year"]
    assert days(owner.gm, "28 Dec", "2 Jan", year="2023") == ["2023-12-28", "2024-01-02"]


def test_a_date_that_is_written_once_for_an_evening_is_asked_about(owner):
    sheet = HEADER + "2024-03-14,Ann,Ben,3-1\n,Ann,Cy,3-0\n,,,2-3\n,,,8-4"
    assert asked(owner.gm, sheet) == ["blank_dates"]
    assert read(owner.gm, sheet, blank_dates="above")[1:] == [
        ("2024-03-14", "Ann", "Cy", 3, 0),
        ("2024-03-14", "Ann", "Cy", 2, 3),
    ]
    assert [note.row for note in imported(owner.gm, sheet, blank_dates="missing").problems] == [3, 4]


def test_scores_that_name_a_gm_or_carry_a_remark(owner):
    cells = ["2-3 (OT)", "Mark 3-2", "3-2 Mark", "3–2 to mark", "Jan lost 3-2", "Mark 3 - 2 Jan", "Jan 2, Mark 3"]
    sheet = HEADER + "".join(f'2024-03-14,Jan,Mark,"{cell}"\n' for cell in cells)
    assert read(owner.gm, sheet) == [("2024-03-14", "Jan", "Mark", 2, 3)] * len(cells)
    assert asked(owner.gm, HEADER + "2024-03-14,Jan,Mark,3-Jan") == ["score_order"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,GM,Opponent,GM wins,Opponent wins,Winner\n2024-03-14,Ann,Ben,3,1,Ben", "yet it says that Ben won"),
        ("Date,GM,Opponent,Score,Winner\n2024-03-14,Ann,Ben,W 3-1,Ben", "yet it says that Ben won"),
        (HEADER + "2024-03-14,Ann,Ben,Ben 1-3", "whether Ben won or lost"),
        (HEADER + "2024-03-14,Ann,@nobody,3-1", "No GM is called"),
    ],
)
def test_a_row_that_contradicts_itself_or_names_nobody_is_a_problem(owner, text, cause):
    (problem,) = imported(owner.gm, text).problems
    assert cause in problem.message


def test_a_sheet_of_winners_is_between_its_two_names(owner):
    sheet = "Date,Winner,Score\n2024-03-14,Ann,3-1\n2024-03-15,Ben,2-3"
    assert read(owner.gm, sheet) == [("2024-03-14", "Ann", "Ben", 3, 1), ("2024-03-15", "Ben", "Ann", 3, 2)]
    assert "headed Opponent" in imported(owner.gm, sheet + "\n2024-03-16,Cy,3-0").refusal


def test_columns_that_are_not_known_can_be_picked(owner):
    sheet = "Datum,Wer,Gegner,Ergebnis\n14.03.2024,Ann,Ben,3:1"
    report = imported(owner.gm, sheet)
    assert (report.needs_columns, report.unread) == (True, ["Datum", "Wer", "Gegner", "Ergebnis"])
    picked = dict(zip(report.unread, ("date", "gm", "opponent", "score"), strict=True))
    assert read(owner.gm, sheet, columns=picked) == [("2024-03-14", "Ann", "Ben", 3, 1)]
    picked = {"Column A": "opponent", "Column B": "score", "Column C": "date"}
    assert read(owner.gm, "Ben,3-1,2024-03-14", columns=picked) == [("2024-03-14", "owner", "Ben", 3, 1)]
    assert imported(owner.gm, "Date,Oponent,Ours,Others\n2024-03-14,Ben,3,1").needs_columns


def test_no_worksheet_is_dropped_without_a_word(owner):
    content = BytesIO()
    tabs = {
        "2023": [["Date", "Opponent", "Score"], ["2023-03-14", "Ben", "3-1"]],
        "2024": [["Date", "Oponent", "Score"], ["2024-03-14", "Ben", "3-2"]],
        "Rules": [["Loser buys dinner"]],
    }
    with Workbook(content) as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for number, row in enumerate(rows):
                tab.write_row(number, 0, row)
    report = imported(owner.gm, content.getvalue())
    assert (report.saved, [note.sheet for note in report.problems + report.ignored]) == (False, ["2024", "Rules"])
    assert "No column is headed Opponent" in report.problems[0].message
    assert imported(owner.gm, content.getvalue(), columns={"Oponent": "opponent"}).new == Series.objects.count() == 2


def test_a_format_is_read_loosely_and_an_unknown_one_goes_in_the_note(owner):
    formats = ("Tiered", "set-mode", "casual")
    report = imported(owner.gm, HEADER + "".join(f"2024-03-14,owner,Ben,3-1,{one}\n" for one in formats))
    assert ([line.format for line in report.results], report.remarks[0].row) == (["tier", "set", ""], 4)
    assert LoggedResult.objects.first().note == "Format: casual"


def test_an_exports_disputed_and_unconfirmed_rows_are_passed_over(owner):
    rows = "".join(f"2024-03-14,Ben,3-1,{status}\n" for status in ("finished", "disputed", "unconfirmed"))
    report = imported(owner.gm, "Date,Opponent,Score,Status\n" + rows)
    assert (report.new, [note.row for note in report.ignored]) == (1, [3, 4])


def test_spellings_of_one_name_are_one_guest_unless_they_meet_or_are_told_apart(owner):
    def opponents(*names, **options):
        sheet = HEADER + "".join(f"2024-03-14,owner,{name},3-1\n" for name in names)
        return [line[2] for line in read(owner.gm, sheet, **options)]

    assert opponents("Jürgen", "Jurgen") == ["Jürgen", "Jürgen"]
    assert opponents("Jürgen", "Jurgen", names={"Jurgen": "guest"}) == ["Jürgen", "Jurgen"]
    assert opponents("Nan") == ["Nan"]
    assert opponents("Tommy", "Tom", names={"Tommy": "Tom"}) == ["Tom", "Tom"]
    assert read(owner.gm, HEADER + "2024-03-14,René,Rene,3-1")[0][1:3] == ("René", "Rene")
