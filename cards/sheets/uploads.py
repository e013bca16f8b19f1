"""An uploaded sheet waits in its Import row for a worker."""

from dataclasses import asdict

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from accounts.models import GM
from cards.models import Import
from cards.sheets.importing import finish, import_sheet
from cards.sheets.options import Options
from cards.sheets.reader import check_size
from jobs.models import Job
from jobs.queue import Handler, enqueue
from rules.errors import Refusal

JOB = "import"


def upload_sheet(*, gm: GM, file: UploadedFile, options: Options, shared: bool = False) -> Import:
    if shared and not gm.is_staff:
        raise Refusal("Only staff import into the shared catalogue.")
    check_size(file.size or 0)
    content = file.read()
    with transaction.atomic():
        upload = Import.objects.create(by=gm, shared=shared, filename=file.name or "", options=asdict(options))
        upload.content, upload.job = content, enqueue(JOB, {"import": upload.pk}, owner=gm)
        upload.save()
    return upload


def _run(job: Job) -> None:
    upload = Import.objects.filter(pk=job.payload["import"], status=Import.Status.WAITING).first()
    if upload is None:
        return
    report = import_sheet(bytes(upload.content), upload.filename, Options(**upload.options), upload=upload)
    if not report.saved:
        finish(upload, Import.Status.REFUSED, report.as_json())


def _give_up(job: Job, why: str) -> None:
    for upload in Import.objects.filter(pk=job.payload["import"], status=Import.Status.WAITING).defer("content"):
        finish(upload, Import.Status.REFUSED, {"refusal": why})


HANDLER = Handler(_run, Job.Priority.IMPORT, _give_up)
