"""Small helpers that every app's pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest

from rules.errors import Refusal


def page_of(request: HttpRequest, items: Any, size: int = 30) -> Page:
    return Paginator(items, size).get_page(request.GET.get("page"))


def posted(request: HttpRequest) -> Any:
    """What to bind a form to: the POST data, even if it is empty, and nothing on a GET."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_into(form: BaseForm) -> Iterator[None]:
    """Shows a service's refusal above the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


def wants_panel(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
