"""An uploaded sheet waits in its Import row: for a worker, for its owner to confirm it, and for a worker again."""

from dataclasses import asdict

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import limits
from accounts.models import GM
from cards.models import Import
from cards.sheets import job
from cards.sheets.options import Options
from cards.sheets.reader import check_size
from jobs.queue import cancel, enqueue
from rules.errors import Refusal

MOST_WAITING = 5
MOST_PREVIEWS = 5
_WAITING, _PREVIEW = Import.Status.WAITING, Import.Status.PREVIEW


def imports_of(gm: GM) -> QuerySet[Import]:
    """A GM's own; and for staff, all that have gone into the shared catalogue."""
    theirs = Q(by=gm) | Q(shared=True, published__isnull=False) if gm.is_staff else Q(by=gm)
    return Import.objects.filter(theirs).select_related("job").defer("content", "plan")


def upload_sheet(
    *, gm: GM, file: UploadedFile, options: Options, shared: bool = False, preview: bool = False
) -> Import:
    _check_may_share(gm, shared)
    check_size(file.size or 0)
    limits.spend(limits.UPLOADS)
    content = file.read()
    with transaction.atomic():
        # Makes one GM's uploads take turns, so that the counts below hold.
        GM.objects.select_for_update(no_key=True).get(pk=gm.pk)
        if gm.imports.filter(status=_WAITING).count() >= MOST_WAITING:
            raise Refusal(f"You have {MOST_WAITING} sheets being read. Wait until one of them is done.")
        # The file of an import that failed waits for a retry, but only until its GM has moved on.
        gm.imports.filter(status=Import.Status.REFUSED).exclude(content=b"").update(content=b"")
        stale = gm.imports.filter(status=_PREVIEW).values_list("pk", flat=True)[MOST_PREVIEWS - 1 :]
        why = {"refusal": f"It was never confirmed, and only your last {MOST_PREVIEWS} previews are kept."}
        gm.imports.filter(pk__in=list(stale)).update(status=Import.Status.REFUSED, content=b"", report=why)
        upload = gm.imports.create(filename=file.name or "", content=content, status=_PREVIEW, previewed=preview)
        _queue(upload, options, shared=shared, confirmed=not preview)
    return upload


@transaction.atomic
def revise(*, upload: Import, gm: GM, options: Options, shared: bool, confirmed: bool = False) -> None:
    """Reads a previewed sheet again with other options; and imports it, if it is `confirmed`."""
    _check_may_share(gm, shared)
    _queue(upload, options, shared=shared, confirmed=confirmed)


def confirm(*, upload: Import, gm: GM, skip_bad_rows: bool = False) -> None:
    options = Options(**upload.options | ({"skip_bad_rows": True} if skip_bad_rows else {}))
    revise(upload=upload, gm=gm, options=options, shared=upload.shared, confirmed=True)


@transaction.atomic
def discard(*, upload: Import) -> None:
    """Drops an import that has saved nothing, and stops its job."""
    unsaved = Import.objects.filter(pk=upload.pk, published=None)
    if not unsaved.update(status=Import.Status.REFUSED):
        raise Refusal("This import has been saved. Undo it instead.")
    if upload.job:
        cancel(upload.job)
    unsaved.delete()


def _check_may_share(gm: GM, shared: bool) -> None:
    if shared and not gm.is_staff:
        raise Refusal("Only staff import into the shared catalogue.")


def _queue(upload: Import, options: Options, *, shared: bool, confirmed: bool) -> None:
    limits.spend(limits.JOBS)
    task = enqueue(job.KIND, {"import": upload.pk}, owner=upload.by)
    fields = {"status": _WAITING, "options": asdict(options), "shared": shared, "confirmed": confirmed, "job": task}
    # A second click on Import finds the row waiting already.
    if not Import.objects.filter(pk=upload.pk, status=_PREVIEW).update(**fields):
        raise Refusal("This import is no longer waiting to be confirmed.")
    upload.refresh_from_db(fields=list(fields))
