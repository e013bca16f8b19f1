"""A deck, as anyone who may see it does."""

import secrets
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from accounts.models import GM
from accounts.pages import wants_panel
from cards.search.filters import id_in
from decks import advice
from decks.comparing import compare
from decks.fielding import lacking
from decks.games import OTHER_GAMES
from decks.legality import Judge
from decks.lists.files import list_file
from decks.models import Deck
from decks.plans import Plan, plan_of
from decks.views.access import visible_deck
from rules.errors import Refusal
from rules.legends.formats import Format

RIVALS_OFFERED = 200


def deck_context(deck: Deck, gm: GM | None, judge: Judge | None = None, plan: Plan | None = None) -> dict[str, Any]:
    """Coverage and what is lacking are worked out only if the template shows them."""
    plan, judge = plan or plan_of(deck), judge or Judge()
    tiered = plan.format is Format.TIER
    scoring = {card: (card.face.tier_ppg if tiered else card.face.ppg) or 0 for card in plan.cards}
    return {
        "deck": deck,
        "key_query": deck.key_query,
        "plan": plan,
        "cards": sorted(plan.cards, key=lambda card: (card != plan.star, -scoring[card])),
        "legality": judge.check(plan),
        "tiers": judge.rules(plan).tiers if tiered else (),
        "coverage": SimpleLazyObject(partial(advice.coverage, plan, judge, gm)),
        "lacking": SimpleLazyObject(partial(lacking, plan, gm)) if gm else [],
    }


@require_safe
def deck_page(request: HttpRequest, pk: int) -> HttpResponse:
    deck = visible_deck(request, pk)
    if deck.game in OTHER_GAMES:
        return redirect(reverse(OTHER_GAMES[deck.game].page, args=[pk]) + deck.key_query)
    context = deck_context(deck, current_gm(request))
    context |= {
        "link": request.build_absolute_uri(deck.share_url),
        "private_sets": context["plan"].sets_hidden_from(None),
    }
    return render(request, "decks/deck.html", context)


@require_safe
def deck_file(request: HttpRequest, pk: str, kind: str) -> HttpResponse:
    return list_file(plan_of(visible_deck(request, int(pk))), kind)


@require_safe
def registration_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    context = deck_context(visible_deck(request, pk), current_gm(request))
    blanks = range(len(context["cards"]) + 1, context["deck"].full_size + 1)
    return render(request, "decks/sheet.html", context | {"blanks": blanks})


@require_safe
def sample_team(request: HttpRequest, pk: int) -> HttpResponse:
    context = deck_context(visible_deck(request, pk), None)
    try:
        context["deal"] = advice.deal(context["plan"], id_in(request.GET.get("seed", "")) or secrets.randbits(32))
    except Refusal as refusal:
        context["why_not"] = str(refusal)
    return render(request, "decks/parts/sample.html" if wants_panel(request) else "decks/sample.html", context)


@require_safe
def compare_decks(request: HttpRequest, pk: int) -> HttpResponse:
    gm, deck = current_gm(request), visible_deck(request, pk)
    rivals = (Deck.objects.filter(owner=gm) | Deck.objects.starters()).exclude(pk=pk).order_by("-updated")
    context: dict[str, Any] = {"deck": deck, "rivals": rivals[:RIVALS_OFFERED]}
    if wanted := request.GET.get("link", "").strip() or request.GET.get("with", ""):
        address, _, query = wanted.partition("?")
        decks = Deck.objects.visible_to(gm, parse_qs(query).get("key", [""])[0])
        other = decks.filter(pk=id_in(address.rpartition("/decks/")[2].partition("/")[0])).first()
        context |= {"asked": True, "other": other, "comparison": other and compare(plan_of(deck), plan_of(other))}
    return render(request, "decks/compare.html", context)
