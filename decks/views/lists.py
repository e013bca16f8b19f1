"""Lists of decks."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.current import current_gm, required_gm
from accounts.pages import page_of, wants_panel
from cards.models import Card, CardSet
from decks.browsing import DeckFilter, with_records
from decks.fielding import prospects
from decks.models import Deck
from rules.legends.formats import Format

DECKS_A_PAGE = 24
IN_A_PANEL = 6


def _browsing(request: HttpRequest, decks: QuerySet[Deck]) -> dict[str, Any]:
    found = DeckFilter(request.GET, with_records(decks))
    sets = CardSet.objects.visible_to(current_gm(request)).values_list("pk", "name")
    return {"page": page_of(request, found.qs, DECKS_A_PAGE), "filters": found.form, "set_choices": sets}


@require_safe
def deck_list(request: HttpRequest) -> HttpResponse:
    gm = current_gm(request)
    mine = with_records(gm.decks.all().for_listing())[:8] if gm else None
    context = _browsing(request, Deck.objects.visible_to(None).for_listing())
    return render(request, "decks/list.html", context | {"mine": mine})


@login_required
@require_safe
def own_decks(request: HttpRequest) -> HttpResponse:
    return render(request, "decks/mine.html", _browsing(request, required_gm(request).decks.all().for_listing()))


@require_safe
def decks_with_card(request: HttpRequest, pk: int) -> HttpResponse:
    """A panel of a card's page."""
    card = get_object_or_404(Card.objects.visible_to(current_gm(request)), pk=pk)
    decks = DeckFilter({"card": pk, "sort": "record"}, with_records(Deck.objects.visible_to(None).for_listing())).qs
    template = "decks/parts/with_card.html" if wants_panel(request) else "decks/with_card.html"
    return render(request, template, {"card": card, "page": page_of(request, decks, IN_A_PANEL)})


@login_required
@require_safe
def fieldable(request: HttpRequest) -> HttpResponse:
    """A panel of the collection's page shows the best few in each format, and the page of its own shows all."""
    found, panel = prospects(required_gm(request)), wants_panel(request)
    formats = {kind: [one for one in found if one.format is kind][: IN_A_PANEL if panel else None] for kind in Format}
    context = {"formats": formats, "any_prospect": bool(found)}
    return render(request, "decks/parts/fieldable.html" if panel else "decks/fieldable.html", context)
