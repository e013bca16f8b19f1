"""The catalogue's pages."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.pages import page_of
from cards.catalogue import update_set
from cards.models import Card, CardSet, SeasonLine
from cards.rulesets.store import rules_of, standard_ruleset, tiers_of
from cards.search import IN_SET_ORDER, SORTS, CardFilter
from cards.supply import supply_of
from rules.legends.formats import backfill


def _browsing(request: HttpRequest, cards: QuerySet[Card]) -> dict[str, Any]:
    ruleset = standard_ruleset()
    search = CardFilter(request.GET, cards, ruleset=ruleset)
    return {"page": page_of(request, search.qs, 48), "search": search.form, "sorts": SORTS, "tiers": tiers_of(ruleset)}


@require_safe
def card_list(request: HttpRequest) -> HttpResponse:
    gm = current_gm(request)
    context = _browsing(request, Card.objects.visible_to(gm).with_faces())
    return render(request, "cards/list.html", context | {"sets": CardSet.objects.visible_to(gm)})


@require_safe
def card_page(request: HttpRequest, pk: int) -> HttpResponse:
    cards = Card.objects.visible_to(current_gm(request)).with_faces()
    card = get_object_or_404(cards, pk=pk)
    context = {"card": card, "tiers": tiers_of(standard_ruleset())}
    if card.player_id:
        context["others"] = cards.filter(player=card.player_id).exclude(pk=pk).order_by(*IN_SET_ORDER)[:12]
        context["lines"] = SeasonLine.objects.serving(current_gm(request)).filter(player=card.player_id)
    return render(request, "cards/card.html", context)


@require_safe
def set_list(request: HttpRequest) -> HttpResponse:
    sets = CardSet.objects.visible_to(current_gm(request)).with_sizes()
    return render(request, "cards/sets.html", {"page": page_of(request, sets, 60)})


@require_safe
def set_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm = current_gm(request)
    card_set = get_object_or_404(CardSet.objects.visible_to(gm).with_sizes(), pk=pk)
    rules = rules_of(standard_ruleset())
    supply = supply_of(card_set, rules)
    counts = supply.pool.supply
    context = _browsing(request, card_set.cards.with_faces()) | {
        "set": card_set,
        "basis": supply.basis,
        "limits": [(use, None if counts is None else counts.get(use.name, 0)) for use in backfill(rules, counts)],
        "editable": card_set.editable_by(gm),
    }
    return render(request, "cards/set.html", context)


@login_required
@require_POST
def set_settings(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    card_set = get_object_or_404(CardSet.objects.visible_to(gm), pk=pk)
    update_set(card_set=card_set, gm=gm, published="published" in request.POST, complete="complete" in request.POST)
    messages.success(request, "The set is saved.")
    return redirect(card_set)
