"""An uploaded sheet of results waits in its row for a worker."""

from datetime import timedelta

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.models import GM
from jobs.models import Job
from jobs.queue import Handler, enqueue, may_be_retried
from matches.leagues.services import require_organiser
from matches.models import League, ResultImport
from matches.results.sheets.importing import import_results
from matches.results.sheets.report import Options, Report
from rules.errors import Refusal

JOB = "results"
MOST_MEGABYTES, MOST_IN_A_DAY = 5, 100
Status = ResultImport.Status


@transaction.atomic
def upload_results(
    *, gm: GM, file: UploadedFile, options: Options, league: League | None = None, save: bool = False
) -> ResultImport:
    if league:
        require_organiser(league, gm)
    if (file.size or 0) > MOST_MEGABYTES * 2**20:
        raise Refusal(f"A sheet of results may be up to {MOST_MEGABYTES} MB. Split it, or save it as CSV.")
    limits.spend(limits.UPLOADS)
    own, yesterday = ResultImport.objects.filter(by=gm), timezone.now() - timedelta(days=1)
    if own.filter(created__gt=yesterday).count() >= MOST_IN_A_DAY:
        raise Refusal(f"A GM may upload {MOST_IN_A_DAY} sheets of results in a day. Try again tomorrow.")
    own.filter(created__lt=yesterday, status=Status.PREVIEWED).delete()
    # The file of an import that failed waits for a retry, but only until its GM has moved on.
    own.filter(status=Status.REFUSED).exclude(content=b"").update(content=b"")
    name = (file.name or "results")[:255]
    upload = ResultImport.objects.create(
        by=gm, league=league, filename=name, content=file.read(), status=Status.PREVIEWED
    )
    return read_again(upload=upload, options=options, save=save)


@transaction.atomic
def read_again(*, upload: ResultImport, options: Options, save: bool) -> ResultImport:
    limits.spend(limits.JOBS)
    job = enqueue(JOB, {"import": upload.pk, "save": save}, owner=upload.by)
    # Of two clicks, only one finds the preview still standing.
    previewed = ResultImport.objects.filter(pk=upload.pk, status=Status.PREVIEWED)
    if not previewed.update(status=Status.WAITING, options=msgspec.to_builtins(options), job=job):
        raise Refusal("This sheet is being read, or is done with. Upload it again to start over.")
    return ResultImport.objects.defer("content").get(pk=upload.pk)


def import_now(*, by: GM, filename: str, content: bytes, options: Options, league: League | None) -> tuple[int, Report]:
    """Without a worker, for a command. Returns the id by which a saved import is undone."""
    upload = ResultImport.objects.create(
        by=by, league=league, filename=filename[:255], options=msgspec.to_builtins(options), status=Status.REFUSED
    )
    report = import_results(by=by, content=content, options=options, league=league, upload=upload)
    if not report.saved:
        upload.report = msgspec.to_builtins(report)
        upload.save(update_fields=["report"])
    return upload.pk, report


def options_of(upload: ResultImport) -> Options:
    return msgspec.convert(upload.options, Options)


def report_of(upload: ResultImport) -> Report:
    return msgspec.convert(upload.report, Report)


def _run(job: Job) -> None:
    upload = ResultImport.objects.filter(job=job, status=Status.WAITING).first()
    if upload is None:
        return
    report = import_results(
        by=upload.by,
        content=bytes(upload.content),
        options=options_of(upload),
        league=upload.league,
        dry_run=not job.payload["save"],
        upload=upload,
    )
    if not report.saved:
        _finish(job, Status.PREVIEWED, report, keep_file=True)


def _finish(job: Job, status: str, report: Report, *, keep_file: bool) -> None:
    emptied = {} if keep_file else {"content": b""}
    waiting = ResultImport.objects.filter(job=job, status=Status.WAITING)
    waiting.update(status=status, report=msgspec.to_builtins(report), **emptied)


def _give_up(job: Job, why: str) -> None:
    _finish(job, Status.REFUSED, Report(refusal=why), keep_file=may_be_retried(job))


def _reopen(job: Job) -> None:
    if (
        not ResultImport.objects.filter(job=job, status=Status.REFUSED)
        .exclude(content=b"")
        .update(status=Status.WAITING)
    ):
        raise Refusal("Its sheet has since been followed by another upload.")


HANDLER = Handler(_run, Job.Priority.IMPORT, _give_up, _reopen)
