"""Lists of decks, a deck's page, and making and deleting decks."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.pages import page_of, posted, refusals_into
from cards.rulesets.store import tiers_of
from decks.editing import create_deck
from decks.forms import ListForm, NewDeckForm
from decks.legality import check
from decks.lists import read_list, write_list
from decks.models import Deck
from decks.plans import plan_of
from rules.legends.formats import Format


def visible_deck(request: HttpRequest, pk: int) -> Deck:
    return get_object_or_404(Deck.objects.visible_to(current_gm(request)), pk=pk)


def own_deck(request: HttpRequest, pk: int) -> Deck:
    return get_object_or_404(required_gm(request).decks, pk=pk)


def deck_context(deck: Deck) -> dict[str, Any]:
    plan = plan_of(deck)
    return {
        "deck": deck,
        "plan": plan,
        "cards": sorted(plan.cards, key=lambda card: (card != plan.star, -(card.face.tier_ppg or 0))),
        "legality": check(plan),
        "tiers": tiers_of(deck.ruleset) if plan.format is Format.TIER else (),
    }


@require_safe
def deck_list(request: HttpRequest) -> HttpResponse:
    gm = current_gm(request)
    public = Deck.objects.visible_to(None).exclude(owner=gm).for_listing()
    mine = gm.decks.all().for_listing() if gm else None
    return render(request, "decks/list.html", {"mine": mine, "page": page_of(request, public, 24)})


@require_safe
def deck_page(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "decks/deck.html", deck_context(visible_deck(request, pk)))


@require_safe
def deck_text(request: HttpRequest, pk: int) -> HttpResponse:
    return HttpResponse(write_list(plan_of(visible_deck(request, pk))), content_type="text/plain; charset=utf-8")


@login_required
def new_deck(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = NewDeckForm(posted(request), gm=gm, initial=request.GET.dict())
    if form.is_valid():
        with refusals_into(form):
            return redirect("builder", create_deck(owner=gm, plan=form.plan()).pk)
    return render(request, "decks/new.html", {"form": form})


@login_required
def paste_deck(request: HttpRequest) -> HttpResponse:
    gm, form = required_gm(request), ListForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            return redirect("builder", create_deck(owner=gm, plan=read_list(form.cleaned_data["list"], gm=gm)).pk)
    return render(request, "decks/paste.html", {"form": form})


@login_required
@require_POST
def copy_deck(request: HttpRequest, pk: int) -> HttpResponse:
    plan = plan_of(visible_deck(request, pk))
    plan.name = f"Copy of {plan.name}"
    return redirect("builder", create_deck(owner=required_gm(request), plan=plan).pk)


@login_required
def delete_deck(request: HttpRequest, pk: int) -> HttpResponse:
    deck = own_deck(request, pk)
    if request.method != "POST":
        return render(request, "decks/delete.html", {"deck": deck})
    deck.delete()
    messages.success(request, f"{deck} is deleted.")
    return redirect("decks")
