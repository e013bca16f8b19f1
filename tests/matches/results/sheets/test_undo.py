import json
from io import StringIO
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from jobs.queue import cancel
from matches.leagues.seasons import start_season
from matches.models import LoggedResult, ResultImport, Series
from matches.results import changes
from matches.results.claiming import claim_guest
from matches.results.sheets import importing, uploads
from matches.results.sheets.report import Options
from matches.results.sheets.undo import undo_import
from matches.results.sheets.uploads import import_now
from rules.errors import Refusal
from tests.support.results import imported, league_of, logged, record

SHEET = "Date,GM,Opponent,Score\n2024-03-14,owner,friend,3-1\n2024-03-15,owner,friend,3-2\n2024-03-16,owner,Bne,3-0"


def saved(gm, text=SHEET, league=None, **options):
    pk, _ = import_now(by=gm, filename="ours.csv", content=text.encode(), options=Options(**options), league=league)
    return ResultImport.objects.get(pk=pk)


def test_an_undo_leaves_nothing_of_the_sheet_so_it_can_be_imported_again(owner, friend):
    kept, upload = logged(owner.gm, "Cy"), saved(owner.gm)
    assert "Undone: 3 Series removed." in owner.submits(f"/results/imports/{upload.pk}/undo/", yes="")
    assert (list(LoggedResult.objects.all()), [guest.name for guest in owner.gm.guests.all()]) == ([kept], ["Cy"])
    assert owner.gm.outcomes.count() == 1
    with pytest.raises(Refusal, match="not undone"):
        undo_import(by=owner.gm, upload=upload)
    assert imported(owner.gm, SHEET).new == 3


@pytest.mark.parametrize(("button", "left"), [("agree", 0), ("keep", 1)])
def test_what_an_opponent_has_confirmed_stands_until_they_agree(owner, friend, stranger, button, left):
    upload = saved(owner.gm)
    changes.confirm(by=friend.gm, result=LoggedResult.objects.last())
    undone = owner.api.post(f"result-imports/{upload.pk}/undo/").json()["report"]["undone"]
    assert (undone, record(owner, owner.gm, friend.gm)) == ({"removed": 2, "proposed": 1}, [1, 0])
    url = friend.gm.notices.get(text__contains="proposes to delete 1 Series").url
    assert stranger.post(url, {"agree": ""}).status_code == 404
    assert owner.api.post(f"result-imports/{upload.pk}/deletions/", {"agree": True}).json() == {"answered": 0}
    assert "owner 3–1 friend, 14 Mar 2024" in friend.reads(url)
    friend.submits(url, **{button: ""})
    assert record(owner, owner.gm, friend.gm) == [left, 0]
    assert not LoggedResult.objects.waiting_for(friend.gm).exists()
    assert imported(owner.gm, SHEET).new == 3 - left


def test_a_claimed_history_is_not_taken_back_unasked(owner, friend, stranger):
    upload = saved(owner.gm)
    claim_guest(gm=stranger.gm, token=owner.gm.guests.get().claim_token)
    assert undo_import(by=owner.gm, upload=upload).proposed == 1
    assert record(owner, owner.gm, stranger.gm) == [1, 0]


def test_an_organisers_undo_opens_the_fixtures_again(owner, friend):
    season = start_season(gm=owner.gm, league=league_of(owner.gm, friend.gm), playoff_places=2)
    upload = saved(owner.gm, league=season.league, fill_fixtures=True)
    season.refresh_from_db()
    assert season.champion == owner.gm
    assert undo_import(by=owner.gm, upload=upload).removed == 3
    season.refresh_from_db()
    assert (season.stage, season.fixtures.get().series) == ("regular", None)


def test_the_command_undoes_its_import(db, tmp_path):
    sheet, out = tmp_path / "results.csv", StringIO()
    sheet.write_text(SHEET.replace("Opponent", "Foe"))
    call_command("import_results", sheet, "--column", "Foe=opponent", "--name", "Bne=Ben", "--json", stdout=out)
    report = json.loads(out.getvalue())
    assert (report["results"][-1]["gms"], Series.objects.count()) == (["owner", "Ben"], 3)
    call_command("import_results", "--undo", str(report["id"]), stdout=out)
    assert not Series.objects.exists()


def waiting(gm):
    file = SimpleUploadedFile("ours.csv", SHEET.encode())
    return uploads.upload_results(gm=gm, file=file, options=Options(), save=True)


def test_an_import_whose_worker_dies_as_it_commits_is_still_reported_and_undone(owner, friend):
    upload = waiting(owner.gm)

    def import_and_die(**given):
        importing.import_results(**given)
        raise SystemExit

    with patch.object(uploads, "import_results", import_and_die), pytest.raises(SystemExit):
        uploads.HANDLER.run(upload.job)
    uploads.HANDLER.run(upload.job)
    upload.refresh_from_db()
    assert (upload.status, uploads.report_of(upload).new, bytes(upload.content)) == ("saved", 3, b"")
    undo_import(by=owner.gm, upload=upload)
    assert not owner.gm.guests.exists()


def test_an_import_that_is_cancelled_while_it_is_read_saves_nothing(owner, friend):
    upload, read = waiting(owner.gm), importing.read_file
    with patch.object(importing, "read_file", lambda *given, **more: cancel(upload.job) or read(*given, **more)):
        uploads.HANDLER.run(upload.job)
    assert (ResultImport.objects.get().status, Series.objects.count()) == ("refused", 0)
