"""A deck as a file to download."""

from collections.abc import Callable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from decks.lists.structured import write_json
from decks.lists.tables import write_csv
from decks.lists.text import write_list
from decks.plans import Plan

WRITERS: dict[str, tuple[str, Callable[[Plan], str | bytes]]] = {
    "txt": ("text/plain; charset=utf-8", write_list),
    "csv": ("text/csv; charset=utf-8", write_csv),
    "json": ("application/json", write_json),
}


def list_file(plan: Plan, kind: str) -> HttpResponse:
    """Text opens in the browser, to be copied; the others are saved."""
    content_type, write = WRITERS[kind]
    disposition = content_disposition_header(kind != "txt", f"{slugify(plan.name) or 'deck'}.{kind}")
    return HttpResponse(write(plan), content_type=content_type, headers={"Content-Disposition": disposition})
