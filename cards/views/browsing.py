"""A page that lists cards under a search box."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from accounts.current import current_gm
from accounts.pages import wants_panel
from cards.models import CardSet, TeamName
from cards.rulesets.store import standard_tiers
from cards.search.boxes import search_box

CARDS_A_PAGE = 48


def browse(
    request: HttpRequest,
    template: str,
    surroundings: Callable[[], dict[str, Any]] = dict,
    *,
    within: Q | None = None,
    copies: bool = False,
    export: str = "",
) -> HttpResponse:
    """Typing in the box asks for the results alone, so the rest of the page is worked out only when it is drawn."""
    tiers = standard_tiers()
    context = search_box(request, CARDS_A_PAGE, within=within, copies=copies, tiers=tiers)
    context |= {"tiers": tiers, "as_table": request.GET.get("view") == "table", "export": export}
    if wants_panel(request):
        response = render(request, "cards/parts/results.html", context | {"typing": True})
    else:
        controls = {
            "set_names": CardSet.objects.visible_to(current_gm(request)).values_list("name", flat=True),
            "teams": TeamName.objects.filter(last_year=None).values_list("team", "name"),
        }
        response = render(request, template, context | controls | surroundings())
    patch_vary_headers(response, ["HX-Request"])
    return response
