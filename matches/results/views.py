"""A result's page, the list of them, and answering them."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, F, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.models import GM
from accounts.pages import page_of
from matches.leagues.finding import visible_fixtures
from matches.models import LoggedResult, Party
from matches.ratings.reading import why_unrated
from matches.records.scope import Scope
from matches.results import changes
from matches.results.authority import Authority, speaker
from matches.results.scorecards import differences
from matches.results.storing import card_of, proposed_card
from rules.errors import Refusal

Consent = Party.Consent


def number_in(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 19 else None


def twin_answer(request: HttpRequest) -> dict[str, Any]:
    return {"same_as": number_in(request.POST.get("same_as")), "another": "another" in request.POST}


def visible_result(request: HttpRequest, pk: int) -> LoggedResult:
    return get_object_or_404(LoggedResult.objects.visible_to(current_gm(request)).in_full(), pk=pk)


@require_safe
def result_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm, result = current_gm(request), visible_result(request, pk)
    parties = list(result.parties.all())
    context: dict[str, Any] = {"result": result, "gms": result.gms, "scope": Scope(result.game)}
    if result.series:
        card, proposed = card_of(result), proposed_card(result)
        context |= {
            "card": card,
            "format": Scope(result.game).formats.get(card.format, card.format),
            "why_unrated": why_unrated(result.series, result.gms),
            "proposed": differences(card, proposed, result.gms) if proposed else "",
            "waiting_for": [speaker(one.gm) for one in parties if one.asked or one.consent == Consent.AWAITED],
            "disputed_by": [speaker(one.gm) for one in parties if one.consent == Consent.REFUSED],
            "fixture": visible_fixtures(gm).filter(series=result.series).first(),
        }
    if gm and LoggedResult.objects.involving(gm).filter(pk=pk).exists():
        authority = Authority(gm, result.league)
        own = authority.own_parties(result)
        context |= {
            "trail": result.trail.select_related("by"),
            "may_change": authority.may_change(result),
            "asked": any(party.asked for party in own),
            "consents": {party.consent for party in own},
            "guests": [party.gm for party in own if party.gm.is_guest],
        }
    return render(request, "results/result.html", context)


@login_required
@require_POST
def act(request: HttpRequest, pk: int, deed: str) -> HttpResponse:
    given: dict[str, Any] = {"by": required_gm(request), "result": visible_result(request, pk)}
    if deed in ("dispute", "decline"):
        given["reason"] = request.POST.get("reason", "")
    try:
        changes.DEEDS[deed](**given, seen=number_in(request.POST.get("seen")))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(given["result"])


@login_required
@require_safe
def results_page(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    waiting = LoggedResult.objects.waiting_for(gm)
    unanswered = Party.objects.answered_by(gm).filter(consent__in=changes.UNANSWERED, result__series__isnull=False)
    batches = unanswered.values("consent", logger=F("result__logged_by__name"), slug=F("result__logged_by__slug"))
    shown = waiting if waiting.exists() and "all" not in request.GET else LoggedResult.objects.involving(gm)
    page = page_of(request, shown.in_full(), 50)
    context = {
        "batches": batches.annotate(count=Count("result", distinct=True), seen=Max("result__revision")).order_by(
            "consent", "slug"
        ),
        "waiting": waiting.count(),
        "only_waiting": shown is waiting,
        "page": page,
        "rows": [(result, card_of(result) if result.series else None) for result in page],
    }
    return render(request, "results/list.html", context)


@login_required
@require_POST
def answer_all(request: HttpRequest) -> HttpResponse:
    logger, agree = get_object_or_404(GM, slug=request.POST.get("logged_by", "")), "dispute" not in request.POST
    seen, consent = number_in(request.POST.get("seen")), request.POST.get("consent", "")
    count = changes.answer_all(by=required_gm(request), logged_by=logger, agree=agree, consent=consent, seen=seen)
    messages.success(request, f"You {'confirmed' if agree else 'disputed'} {count:,} Series logged by {logger}.")
    return redirect("results")
