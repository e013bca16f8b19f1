"""Short ways through an import, as a GM makes it."""

import textwrap

from django.core.files.uploadedfile import SimpleUploadedFile

from cards.models import Import
from cards.sheets.importing import import_sheet
from cards.sheets.options import Options
from cards.sheets.uploads import upload_sheet
from tests.support.catalogue import run_jobs


def as_bytes(text):
    return text if isinstance(text, bytes) else textwrap.dedent(text).strip("\n").encode()


def dry_run(text, filename="sheet.csv", **options):
    return import_sheet(as_bytes(text), filename, Options(**options), dry_run=True)


def queued(visitor, text, *, preview=False, shared=False, **options):
    file = SimpleUploadedFile("mine.csv", as_bytes(text))
    return upload_sheet(gm=visitor.gm, file=file, options=Options(**options), preview=preview, shared=shared)


def uploaded(visitor, text, **options):
    upload = queued(visitor, text, **options)
    run_jobs()
    return Import.objects.get(pk=upload.pk)
