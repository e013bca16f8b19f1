import json
from datetime import date
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from accounts.gms import sign_up
from cards.sheets.writer import write_table
from matches.models import LoggedResult, ResultImport, Series
from matches.results import changes
from matches.results.claiming import claim_guest
from rules.errors import Refusal
from tests.support.cast import text_of
from tests.support.catalogue import run_jobs
from tests.support.results import agreed, card, imported, record

HEADER = "Date,GM,Opponent,Score,Format\n"
SHEET = HEADER + "2024-03-14,owner,Ben,3-1,tier\n" * 2 + "2024-03-15,Ben,owner,3-2,Set Mode\n"


def read(gm, text, **options):
    report = imported(gm, text, dry_run=True, **options)
    assert not report.refusal, report
    return [(str(line.date), *line.gms, *line.score) for line in report.results]


def command(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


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
        "Date,GM,Opponent,GM wins,Opponent wins\n2024/3/14,Ann,Ben,1.0,3",
        "Game,Day,Date,Home,Away,Winner,Score\n1,Thu,2024-03-14T19:30:00Z,Ann,Ben,ben,3-1",
        "Date,GM,Opponent,W/L,Score,Game 1,Game 2,Game 3,Game 4\n2024-03-14,Ann,Ben,L,3-1,3-2,1-4,2-2,0-5",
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
    bad = ["2024-02-30,owner,Ben,3-1,", "14 March,owner,Ben,3-1,", "2024-03-14,owner,Ben,2-2,"]
    bad += ["2024-03-14,owner,,3-1,", "2024-03-14,Ben,ben,3-1,", "2024-03-14,friend,stranger,3-1,"]
    report = imported(owner.gm, SHEET + "\n".join(bad))
    causes = ["not a date", "not a whole date", "not a possible score", "no opponent", "two GMs", "only they can"]
    assert [note.row for note in report.problems] == [5, 6, 7, 8, 9, 10]
    assert all(cause in note.message for cause, note in zip(causes, report.problems, strict=True))
    assert (Series.objects.count(), owner.gm.guests.count()) == (0, 0)
    assert imported(owner.gm, SHEET + "\n".join(bad), skip_bad_rows=True).new == Series.objects.count() == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "empty"),
        ("Date,GM,Opponent\n2024-03-14,Ann,Ben", "No column is headed Score"),
        ("Date,GM,Score,Opponent,Score\n2024-03-14,Ann,3,Ben,1", "two columns for one thing"),
        (SHEET + "2024-03-14,owner,Ben,3-1,\n" * 5000, "up to 5,000 results"),
    ],
    ids=["empty", "no score", "two scores", "too long"],
)
def test_a_file_that_cannot_be_read_says_why(owner, text, message):
    with pytest.raises(Refusal, match=message):
        imported(owner.gm, text)


def test_twin_rows_are_two_series_and_the_file_adds_nothing_again_whatever_has_happened_since(owner, friend):
    assert imported(owner.gm, SHEET).new == 3
    first, second, _ = LoggedResult.objects.order_by("id")
    ben = first.gms[1]
    assert record(owner, owner.gm, ben) == [2, 1]
    changes.correct(by=owner.gm, result=first, card=card("3-0", day=5))
    changes.delete(by=owner.gm, result=second)
    sign_up(username="Ben", password="pick-and-roll-9")
    assert imported(owner.gm, SHEET).new == 0
    claim_guest(gm=friend.gm, token=ben.claim_token)
    assert imported(owner.gm, SHEET).new == 0
    assert imported(friend.gm, SHEET, names={"ben": "me"}).new == 0
    assert imported(owner.gm, SHEET + "2024-03-14,Ben,owner,1-3,").new == 1


def test_a_sheet_that_runs_backwards_keeps_each_days_order(owner):
    imported(owner.gm, "Date,Opponent,Score\n2024-03-15,Ben,0-3\n2024-03-15,Ben,3-0\n2024-03-14,Ben,3-0")
    assert [one["won"] for one in owner.api.get("records/gms/owner/").json()["form"]] == [True, True, False]


def test_an_opponent_confirms_them_all_at_once(owner, friend):
    assert imported(owner.gm, SHEET.replace("Ben", "friend")).unconfirmed == 3
    assert friend.gm.notices.get().text.startswith("owner imported 3 Series")
    assert "owner logged 3 Series that wait for you" in friend.reads("/results/")
    assert record(owner, owner.gm, friend.gm) == [0, 0]
    friend.submits("/results/answer-all/", logged_by="owner")
    assert record(owner, owner.gm, friend.gm) == [2, 1]


def test_an_upload_is_previewed_and_asked_about_before_it_is_saved(owner, friend):
    file = SimpleUploadedFile("ours.csv", (HEADER + "03/04/2024,Ann,friend,3-1,").encode())
    url = owner.post("/results/imports/", {"file": file}).url

    def after(**answers):
        owner.post(url, answers)
        run_jobs()
        return owner.reads(url)

    run_jobs()
    assert "Which date is “03/04/2024”?" in owner.reads(url)
    assert "“friend” is The member friend" in after(date_order="dmy")
    assert "3 Apr 2024 owner 3–1 friend" in after(**{"name-0": "me", "name-1": "guest"})
    assert not Series.objects.exists()
    assert "1 Series added." in after()
    assert "done with" in text_of(owner.post(url))
    assert bytes(ResultImport.objects.get().content) == b""


def test_the_api_saves_a_sheet_once_its_question_is_answered(owner):
    file = SimpleUploadedFile("ours.csv", (HEADER + "03/04/2024,Ann,Ben,3-1,").encode())
    path = f"result-imports/{owner.api.post('result-imports/', {'file': file}, format='multipart').json()['id']}/"
    run_jobs()
    assert owner.api.get(path).json()["report"]["questions"][0]["option"] == "date_order"
    owner.api.post(path + "answer/", {"date_order": "mdy", "names": {"Ann": "me"}})
    run_jobs()
    assert owner.api.get(path).json()["status"] == "saved"
    assert owner.gm.outcomes.get().played_on == date(2024, 3, 4)


def test_the_commands_import_a_sheet_and_show_its_rivalry(db, tmp_path, capsys):
    sheet = tmp_path / "results.csv"
    sheet.write_text(SHEET.replace("owner", "Ann"))
    assert "Ann is a guest, who can claim this history at /claim/" in command("import_results", sheet)
    assert json.loads(command("import_results", sheet, "--json"))["already_logged"] == 3
    assert json.loads(command("rivalry", "ann", "Ben", "--json")) == {"series": [2, 1], "games": [8, 5]}
    assert "Current streak        1, by Ben" in command("rivalry", "Ann", "Ben")
    sheet.write_text(HEADER + "03/04/2024,Ann,Ben,3-1,")
    for arguments, message in [
        (("import_results", sheet), "--date-order dmy"),
        (("rivalry", "Ann", "Cy"), "No GM is called"),
    ]:
        with pytest.raises(SystemExit, match="1"):
            command(*arguments)
        assert message in capsys.readouterr().err


def test_the_command_does_not_speak_for_members(owner, friend, tmp_path):
    sheet = tmp_path / "results.csv"
    sheet.write_text(SHEET.replace("Ben", "friend"))
    command("import_results", sheet)
    owner.api.post("results/answer-all/", {"logged_by": "house"})
    assert record(owner, owner.gm, friend.gm) == [0, 0]
    friend.api.post("results/answer-all/", {"logged_by": "house"})
    assert record(owner, owner.gm, friend.gm) == [2, 1]


def test_the_rivalry_command_tells_guests_of_one_name_apart_by_whom_they_met(owner, friend):
    agreed(owner.gm, "Ben", "3-0")
    agreed(friend.gm, "Ben", "0-3")
    assert json.loads(command("rivalry", "Ben", "friend", "--json"))["series"] == [1, 0]
