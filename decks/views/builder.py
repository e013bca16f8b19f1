"""The builder: the pool beside the deck. Each click is saved at once, with or without JavaScript."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.current import required_gm
from accounts.pages import posted, refusals_into, wants_panel
from cards.models import Card, CardSet, SeasonLine
from cards.search import Search
from cards.search.boxes import search_box
from cards.search.filters import id_in
from decks import editing, pools
from decks.forms import DetailsForm, OwnCardForm
from decks.legality import Judge
from decks.models import Deck
from decks.own_cards import add_own_card
from decks.plans import plan_of
from decks.versions import can_undo
from decks.views.access import own_deck, version_seen
from decks.views.deck import deck_context
from rules.errors import Refusal

POOL_PAGE = 40
_WITH_A_CARD = {"add": editing.add_card, "remove": editing.remove_card, "star": editing.choose_star}
_WITH_THE_DECK = {"undo": editing.undo, "complete": editing.complete_deck}


@login_required
@never_cache
def builder(request: HttpRequest, pk: int) -> HttpResponse:
    deck, outcome, edit = own_deck(request, pk), {}, None
    if request.method == "POST":
        button = request.POST.get("edit", "")
        try:
            edit = _edit(deck, button, version_seen(request))
        except Refusal as refusal:
            outcome = {"refusal": str(refusal), "retry": button if isinstance(refusal, editing.StaleDeck) else ""}
        else:
            if not wants_panel(request):
                return redirect(request.get_full_path())
            outcome = {"done": edit.saved.summary if edit and edit.saved else ""}
    template = "decks/builder_update.html" if wants_panel(request) else "decks/builder.html"
    return render(request, template, _context(request, deck, edit) | outcome)


def _edit(deck: Deck, button: str, version: int | None) -> editing.Edit | None:
    """A button's value is an edit and what it acts on, such as "add 12" or "add-named yao"."""
    edit, _, subject = button.partition(" ")
    if edit in _WITH_THE_DECK:
        return _WITH_THE_DECK[edit](deck=deck, version=version)
    if edit == "offer":
        editing.update_deck(deck=deck, owned_only=subject == "owned")
        return None
    if edit == "add-named":
        return editing.add_card(deck=deck, card=_only_match(deck, subject), version=version)
    if edit in _WITH_A_CARD and subject.isdecimal():
        (card,) = editing.cards_by_id([id_in(subject)], deck.owner, deck)
        return _WITH_A_CARD[edit](deck=deck, card=card, version=version)
    raise Refusal("That is not a card.")


def _only_match(deck: Deck, text: str) -> Card:
    cards = Search(text, deck.owner, **pools.search_options(deck, plan_of(deck), Judge()))[:POOL_PAGE]
    if not cards:
        raise Refusal(f"No card here matches “{text}”.")
    if len({card.player_id or card.name for card in cards}) > 1:
        raise Refusal(f"More than one player matches “{text}”. Type more, or press ↓ and choose.")
    return cards[0]


def _context(request: HttpRequest, deck: Deck, edit: editing.Edit | None) -> dict[str, Any]:
    """An edit has just read the deck's cards and its rules."""
    judge, plan = (edit.judge, edit.plan) if edit else (Judge(), plan_of(deck))
    box = search_box(request, POOL_PAGE, **pools.search_options(deck, plan, judge))
    pool = box | {"offers": pools.offers(box.get("page", ()), plan, judge)}
    shown = {} if _pool_will_do(request, deck) else {"with_deck": True, "can_undo": can_undo(deck)}
    return deck_context(deck, required_gm(request), judge, plan) | pool | shown


def _pool_will_do(request: HttpRequest, deck: Deck) -> bool:
    """A search changes only the pool, unless its page says that it shows another version of the deck."""
    current = str(deck.version)
    return request.method != "POST" and wants_panel(request) and request.headers.get("Deck-Version", current) == current


@login_required
def own_card(request: HttpRequest, pk: int) -> HttpResponse:
    deck, form = own_deck(request, pk), OwnCardForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            card = add_own_card(deck=deck, **form.card())
            messages.success(request, f"{card.name}, {card.set}, is in the deck and in your collection.")
            more = "again" in request.POST and deck.size < deck.full_size
            return redirect("add-own-card" if more else "builder", pk)
    year = deck.set.year if deck.set else deck.year
    lines = SeasonLine.objects.serving(deck.owner).filter(
        year=year, teams__contains=deck.team.team_id if deck.team else ""
    )
    suggestions = {
        "player_names": lines.order_by("player__name").values_list("player__name", flat=True).distinct(),
        "set_names": CardSet.objects.serving(deck.owner).filter(year=year).values_list("name", flat=True),
    }
    return render(request, "decks/own_card.html", {"deck": deck, "form": form} | suggestions)


@login_required
@never_cache
def deck_details(request: HttpRequest, pk: int) -> HttpResponse:
    deck = own_deck(request, pk)
    form, stale = DetailsForm(posted(request), deck=deck), ""
    if form.is_valid():
        try:
            editing.update_deck(deck=deck, **form.cleaned_data)
        except editing.StaleDeck as refusal:
            # What was typed stays, against the version that the GM has now been told of.
            form, stale = DetailsForm(request.POST.dict() | {"version": deck.version}, deck=deck), str(refusal)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The deck is saved.")
            return redirect(deck)
    return render(request, "decks/details.html", {"deck": deck, "form": form, "stale": stale})
