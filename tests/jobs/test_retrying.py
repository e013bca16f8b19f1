from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.models import User
from jobs.models import Job
from jobs.queue import HANDLERS
from matches import games
from matches.board import turns
from matches.board.services import suggest
from matches.lab.services import start_odds
from matches.models import Series
from rules.legends.lab import experiment
from tests.support.board import answer, fresh, seeded
from tests.support.catalogue import run_jobs, starter


def fail(kind):
    """Runs the jobs while that kind has a bug, and returns the one that failed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(HANDLERS, kind, replace(HANDLERS[kind], run=lambda _job: {}["<the bug>"]))
        for _ in range(len(HANDLERS[kind].waits) + 1):
            Job.objects.filter(kind=kind, status="queued").update(due=timezone.now())
            run_jobs()
    return Job.objects.get(status="failed")


def retry(visitor, job):
    said = visitor.submits("/admin/jobs/job/", action="retry_jobs", _selected_action=job.pk)
    run_jobs()
    return said


def test_staff_see_why_a_series_failed_and_have_it_played_after_all(owner, staff):
    User.objects.update(is_superuser=False)
    owner.api.post("series/", {"decks": [starter().pk] * 2})
    job = fail("series")
    assert "It failed 3 times (KeyError)" in staff.reads("/admin/jobs/job/", status__exact="failed")
    assert "KeyError: '<the bug>'" in staff.reads(f"/admin/jobs/job/{job.pk}/change/")
    assert b"the bug" not in owner.api.get(f"jobs/{job.pk}/").content

    retry(owner, job)
    assert Series.objects.get().status == "stopped"
    assert "1 job will be tried again" in retry(staff, job)
    assert Series.objects.get().status == "finished"
    assert "It has not failed" in retry(staff, job)


def test_a_job_whose_series_is_gone_stays_failed(owner, staff):
    owner.api.post("series/", {"decks": [starter().pk] * 2})
    job = fail("series")
    Series.objects.all().delete()
    assert "Its Series has been deleted" in retry(staff, job)
    assert Job.objects.get().status == "failed"


def test_a_board_goes_on_once_its_bot_is_retried(owner, staff, monkeypatch):
    monkeypatch.setitem(games.HOSTED, "legends", replace(games.hosted("legends"), slow_bots={"quick"}))
    with seeded(1):
        owner.api.post("challenges/", {"bot": "quick", "kind": "played", "deck": starter().pk})
    series = Series.objects.get()
    while not Job.objects.filter(kind=turns.JOB).exists():
        answer(
            series,
            0,
            suggest(series=fresh(series), gm=owner.gm, prompt=series.seats.get(number=0).prompt_number).answer,
        )
    job = fail(turns.JOB)
    decided = len(fresh(series).log.decisions)
    assert fresh(series).status == "stopped"
    retry(staff, job)
    assert (fresh(series).running, len(fresh(series).log.decisions) > decided) == (True, True)
    assert series.seats.get(number=0).prompt


def test_a_study_goes_on_in_all_its_lanes(owner, staff, monkeypatch):
    monkeypatch.setattr(experiment, "PIECE", 2)
    study = start_odds(gm=owner.gm, deck=starter(), series=10, seed=3)
    retry(staff, fail("study"))
    study.refresh_from_db()
    assert (study.status, study.played) == ("done", 10)


def upload(visitor):
    sheet = SimpleUploadedFile("mine.csv", b"Number,Player\n1,Tracy McGrady\n")
    return visitor.api.post("imports/", {"file": sheet, "set": "2003-04 Shoebox"}, format="multipart").json()["id"]


def test_an_import_that_failed_is_saved_after_all(owner, staff):
    path = f"imports/{upload(owner)}/"
    job = fail("import")
    assert owner.api.get(path).json()["status"] == "refused"
    retry(staff, job)
    assert owner.api.get(path).json()["report"]["counts"]["cards"] == {"new": 1}
    assert not owner.gm.imports.get().content


def test_an_import_that_failed_is_not_retried_over_a_later_upload(owner, staff):
    upload(owner)
    job = fail("import")
    upload(owner)
    assert "followed by another upload" in retry(staff, job)
    assert not owner.gm.imports.exclude(content=b"")


def test_a_sheet_of_results_that_failed_is_saved_after_all(owner, staff):
    sheet = SimpleUploadedFile("past.csv", b"Date,Winner,Loser,Score\n2024-03-01,owner,Dad,3-1\n")
    owner.api.post("result-imports/", {"file": sheet}, format="multipart")
    retry(staff, fail("results"))
    assert Series.objects.get().status == "finished"
