"""The builder: the pool beside the deck. Each click is saved at once, with or without JavaScript."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.pages import page_of, wants_panel
from cards.search import SORTS, CardFilter
from decks import editing
from decks.forms import DetailsForm
from decks.models import Deck
from decks.views import deck_context, own_deck
from rules.errors import Refusal

POOL_PAGE = 60
_EDITS = {"add": editing.add_card, "remove": editing.remove_card, "star": editing.choose_star}


@login_required
def builder(request: HttpRequest, pk: int) -> HttpResponse:
    deck, refusal = own_deck(request, pk), ""
    if request.method == "POST":
        try:
            _edit(deck, request.POST.get("edit", ""))
        except Refusal as error:
            refusal = str(error)
        if not (refusal or wants_panel(request)):
            return redirect(request.get_full_path())
    template = "decks/builder_update.html" if wants_panel(request) else "decks/builder.html"
    return render(request, template, _context(request, deck) | {"refusal": refusal})


def _edit(deck: Deck, button: str) -> None:
    """A button's value is an edit and a card's id, such as "add 12"."""
    edit, _, card_id = button.partition(" ")
    if edit not in _EDITS or not card_id.isdecimal():
        raise Refusal("That is not a card.")
    _EDITS[edit](deck=deck, card=editing.cards_by_id([int(card_id[:20])], deck.owner, deck)[0])


def _context(request: HttpRequest, deck: Deck) -> dict[str, Any]:
    context = deck_context(deck)
    pool = context["plan"].pool(deck.owner).order_by("face__unplayable", "-face__tier_ppg", "id")
    search = CardFilter(request.GET, pool, ruleset=deck.ruleset)
    return context | {
        "page": page_of(request, search.qs, POOL_PAGE),
        "search": search.form,
        "sorts": SORTS,
        "details": DetailsForm(initial={"name": deck.name, "visibility": deck.visibility}),
    }


@login_required
@require_POST
def deck_details(request: HttpRequest, pk: int) -> HttpResponse:
    deck, form = own_deck(request, pk), DetailsForm(request.POST)
    if not form.is_valid():
        return render(request, "decks/builder.html", _context(request, deck) | {"details": form})
    editing.update_deck(deck=deck, **form.cleaned_data)
    messages.success(request, "The deck is saved.")
    return redirect("builder", pk)
