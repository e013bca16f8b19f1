"""What a page needs to draw a search box, its controls and its results."""

from typing import Any

from django.http import HttpRequest

from accounts.current import current_gm
from accounts.pages import page_of
from cards.models.base import AVERAGES
from cards.search.finding import search_from
from cards.search.syntax import LONGEST_QUERY, BadQuery

SORTS = {"name": "Name", "tier": "Tier"} | {field: field.upper() for field in AVERAGES.values()} | {"ft": "FT%"}


def search_box(request: HttpRequest, size: int, **options: Any) -> dict[str, Any]:
    """Has a `page` of cards, or else the query's `mistake`."""
    text = request.GET.get("q", "")
    box: dict[str, Any] = {"q": text, "sorts": SORTS, "figures": AVERAGES.values()}
    try:
        search = search_from(request.GET, current_gm(request), **options)
    except BadQuery as mistake:
        shown = text[: LONGEST_QUERY + 20]
        parts = shown[: mistake.start], shown[mistake.start : mistake.end], shown[mistake.end :]
        return box | {"mistake": str(mistake), "pointer": parts}
    return box | {"page": page_of(request, search, size), "forgiven": search.forgiven}
