import json
from datetime import date
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from accounts.gms import sign_up
from matches.leagues.seasons import start_season
from matches.models import Fixture, Ledger, LoggedResult, ResultImport, Series
from matches.results import changes
from matches.results.claiming import claim_guest
from matches.results.sheets import importing
from tests.support.cast import text_of
from tests.support.catalogue import run_jobs
from tests.support.results import agreed, card, imported, league_of, logged, record

HEADER = "Date,GM,Opponent,Score,Format\n"
SHEET = HEADER + "2024-03-14,owner,Ben,3-1,tier\n" * 2 + "2024-03-15,Ben,owner,3-2,Set Mode\n"


def command(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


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


def test_a_sheet_that_both_gms_import_is_confirmed_and_counts_once(owner, friend):
    sheet = SHEET.replace("Ben", "friend")
    imported(owner.gm, sheet)
    changes.dispute(by=friend.gm, result=LoggedResult.objects.first())
    report = imported(friend.gm, sheet)
    assert (report.new, report.confirmed, record(owner, owner.gm, friend.gm)) == (0, 2, [2, 0])
    assert owner.gm.notices.filter(text__startswith="friend imported 2 of your results too").exists()


def test_a_row_does_not_confirm_a_score_that_has_been_corrected_since(owner, friend):
    changes.correct(by=owner.gm, result=logged(owner.gm, friend.gm, "1-3"), card=card("3-0"))
    report = imported(friend.gm, HEADER + "2024-03-14,owner,friend,1-3")
    assert (report.new, report.confirmed, record(owner, owner.gm, friend.gm)) == (0, 0, [0, 0])


@pytest.mark.parametrize(
    ("row", "answer", "series", "won"),
    [
        ("2024-03-15,friend,owner,1-3", "same", 1, 1),
        ("2024-03-15,friend,owner,1-3", "another", 2, 0),
        ("2024-03-14,friend,owner,2-3", "same", 1, 0),
    ],
)
def test_a_row_that_nearly_matches_a_logged_result_is_asked_about(owner, friend, row, answer, series, won):
    logged(owner.gm, friend.gm, "3-1")
    (question,) = imported(friend.gm, HEADER + row).questions
    assert "owner, 14 Mar 2024 is logged already" in question.text
    assert imported(friend.gm, HEADER + row, near_repeats=answer).saved
    assert (Series.objects.count(), record(owner, owner.gm, friend.gm)) == (series, [won, 0])


def test_rows_are_sifted_before_the_lock_and_again_if_a_result_arrives_meanwhile(owner, friend, monkeypatch):
    sift, hold, steps = importing.sift, Ledger.hold, []

    def interrupted(*arguments):
        plan = sift(*arguments)
        if not steps:
            logged(friend.gm, owner.gm, "1-3")
        steps.append("sifted")
        return plan

    monkeypatch.setattr(importing, "sift", interrupted)
    monkeypatch.setattr(Ledger, "hold", lambda: (steps and steps.append("locked"), hold())[1])
    report = imported(owner.gm, HEADER + "2024-03-14,owner,friend,3-1")
    assert (steps[:3], report.new, Series.objects.count()) == (["sifted", "locked", "sifted"], 0, 1)


def test_a_leagues_sheet_is_held_to_its_format_and_fills_a_whole_season(owner, friend):
    season = start_season(gm=owner.gm, league=league_of(owner.gm, friend.gm), playoff_places=2)
    rows = ["2019-01-01,friend,owner,3-0,set", "2024-03-14,owner,friend,3-1,", "2024-03-15,friend,owner,3-2,tier"]
    sheet, options = HEADER + "\n".join(rows), {"fill_fixtures": True, "skip_bad_rows": True}
    preview = imported(owner.gm, sheet, season.league, dry_run=True, **options)
    assert preview.problems[0].message == "Garage League plays Tier Mode, and not Set Mode."
    assert [(line.format, line.fixture) for line in preview.results] == [("tier", "Round 1"), ("tier", "")]
    assert imported(owner.gm, sheet, season.league, **options).fixtures == 2
    season.refresh_from_db()
    assert season.champion == friend.gm


def test_older_history_in_a_leagues_sheet_does_not_settle_fixtures_unasked(owner, friend):
    league, today = league_of(owner.gm, friend.gm), timezone.localdate()
    start_season(gm=owner.gm, league=league)
    sheet = f"{HEADER}2019-01-01,friend,owner,3-0\n{today},owner,friend,3-1"
    assert imported(owner.gm, sheet, league, fill_fixtures=True).questions[0].option == "fixtures_from"
    imported(owner.gm, sheet, league, fill_fixtures=True, fixtures_from="season")
    assert Fixture.objects.get(playoff=False).series.played_on == today


def test_columns_names_and_bad_rows_are_mended_in_the_preview(owner, friend):
    def after(**answers):
        owner.post(url, answers)
        run_jobs()
        return owner.reads(url)

    sheet = b"Date,Foe,Score\n2024-03-14,Freddy,3-1\n2024-03-15,Fred,3-3"
    url = owner.post("/results/imports/", {"file": SimpleUploadedFile("ours.csv", sheet)}).url
    run_jobs()
    assert "Which column is which?" in owner.reads(url)
    page = after(**{"column-1": "opponent"})
    assert "not a possible score" in page
    assert "Nothing was saved" not in page
    assert "Nothing was saved" in after()
    assert "The same as Freddy" in after(**{"cell-0-score": "3-2"})
    assert "No GM is called “frend”" in after(**{"member-for": "Freddy", "member": "frend"})
    assert "2 Series to add, 2 for an opponent" in after(
        **{"name-2": "Freddy", "member-for": "Freddy", "member": "friend"}
    )
    assert "2 Series added" in after()
    url = owner.post("/results/imports/", {"file": SimpleUploadedFile("again.csv", sheet)}).url
    run_jobs()
    page = after(**{"column-1": "opponent"})
    assert "0 Series to add" in page
    assert "Import these results" not in page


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
