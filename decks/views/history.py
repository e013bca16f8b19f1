"""A deck's versions, which only its owner sees."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.pages import page_of
from cards.search.filters import id_in
from decks import editing
from decks.versions import diff
from decks.views.access import own_deck, version_seen


@login_required
@require_safe
def version_list(request: HttpRequest, pk: int) -> HttpResponse:
    deck = own_deck(request, pk)
    return render(request, "decks/versions.html", {"deck": deck, "page": page_of(request, deck.versions.all(), 50)})


@login_required
def version_page(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """Shows how a version differs from the current one, or from the one named by `against`. A POST restores it."""
    deck, refusal = own_deck(request, pk), ""
    version = get_object_or_404(deck.versions, number=number)
    if request.method == "POST":
        try:
            done = editing.restore(deck=deck, number=number, version=version_seen(request))
        except editing.StaleDeck as stale:
            refusal = str(stale)
        else:
            messages.success(request, done)
            return redirect("builder", pk)
    against = get_object_or_404(deck.versions, number=id_in(request.GET.get("against", "")) or deck.version)
    older, newer = sorted([version, against], key=lambda one: one.number)
    context: dict[str, Any] = {"deck": deck, "version": version, "against": against, "older": older, "newer": newer}
    context |= {"diff": diff(older.snapshot, newer.snapshot), "refusal": refusal}
    return render(request, "decks/version.html", context | {"numbers": deck.versions.values_list("number", flat=True)})
