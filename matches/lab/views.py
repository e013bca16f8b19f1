from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap

from accounts.current import current_gm, required_gm
from accounts.pages import page_of, posted, refusals_into, wants_panel
from cards.models import Card, Ruleset
from decks.models import Deck
from decks.plans import plan_of
from decks.views import visible_deck
from matches.lab import services
from matches.lab.forms import BalanceForm, ImproveForm, OddsForm
from matches.lab.proposals import apply_proposals, is_made, proposals_of
from matches.lab.quota import quota_of
from matches.models import Study
from rules.errors import Refusal
from rules.legends.game import LEGENDS

EARLIER_SHOWN = 6


def _own_study(request: HttpRequest, pk: int) -> Study:
    return get_object_or_404(Study.objects.of(required_gm(request)).select_related("deck", "ruleset"), pk=pk)


def _showing(study: Study, ticked: Collection[int] | None = None) -> dict[str, Any]:
    context = {"study": study, "findings": study.findings}
    plan = plan_of(study.deck) if study.deck and study.kind == Study.Kind.IMPROVE and not study.running else None
    if proposals := proposals_of(study):
        cards = Card.objects.with_faces().in_bulk([(it["add"] or it["star"])["id"] for it in proposals])
        context["rows"] = [
            proposal
            | {
                "card": cards.get((proposal["add"] or proposal["star"])["id"]),
                "made": plan is not None and is_made(proposal, plan),
                "ticked": proposal["recommended"] if ticked is None else place in ticked,
            }
            for place, proposal in enumerate(proposals)
        ]
    if plan and study.owned_only:
        owned = Card.objects.filter(slots__deck=study.deck).owned_by(study.owner).count()
        context["lacking"] = len(plan.cards) - owned
    return context


def _whole_page(request: HttpRequest, study: Study, context: dict[str, Any]) -> HttpResponse:
    """It links to its deck or ruleset for as long as its GM's key to that holds."""
    deck = Deck.objects.visible_to(study.owner, study.link_key).filter(pk__in=[study.deck_id]).first()
    ruleset = Ruleset.objects.usable_by(study.owner, study.link_key).filter(pk__in=[study.ruleset_id]).first()
    return render(request, "lab/study.html", context | {"deck": deck, "ruleset": ruleset})


@require_safe
def studies(request: HttpRequest) -> HttpResponse:
    gm, legal = current_gm(request), Deck.objects.filter(game=LEGENDS.key, legal=True).for_listing()
    own = list(legal.filter(owner=gm)[:6]) if gm else []
    context: dict[str, Any] = {"decks": own or legal.starters(), "own": bool(own)}
    if gm:
        context |= {"page": page_of(request, Study.objects.of(gm).select_related("deck")), "quota": quota_of(gm)}
    return render(request, "lab/studies.html", context)


@login_required
def deck_lab(request: HttpRequest, pk: int) -> HttpResponse:
    """A page, and also the panel that the builder loads. Its two forms are sent together, and keep their choices."""
    gm, deck = required_gm(request), visible_deck(request, pk)
    if deck.game != LEGENDS.key:
        raise Http404
    improving, chosen = request.POST.get("start") == "improve", request.POST.dict()
    odds = OddsForm(None if improving else posted(request), gm=gm, deck=deck, initial=chosen)
    improve = ImproveForm(request.POST if improving else None, deck=deck, initial=chosen)
    started = None
    if odds.is_valid():
        with refusals_into(odds):
            given = odds.cleaned_data
            started = services.start_odds(gm=gm, deck=deck, against=given["against"], **given["size"])
    if improve.is_valid():
        with refusals_into(improve):
            started = services.start_improving(gm=gm, deck=deck, owned_only=improve.cleaned_data["source"] == "owned")
    if started and not wants_panel(request):
        return redirect(started)
    recent = list(Study.objects.of(gm).filter(deck=deck).select_related("deck")[: 1 + EARLIER_SHOWN])
    context = {"deck": deck, "odds": odds, "improve": improve, "quota": quota_of(gm), "studies": recent[1:]}
    context |= _showing(recent[0]) if recent else {}
    response = render(request, "lab/parts/deck.html" if wants_panel(request) else "lab/deck.html", context)
    return reswap(response, "outerHTML show:#latest-study:top") if started else response  # type: ignore[arg-type]


@login_required
def balance(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    ruleset = get_object_or_404(Ruleset.objects.usable_by(gm, request.GET.get("key", "")), pk=pk)
    form = BalanceForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            return redirect(services.start_balance(gm=gm, ruleset=ruleset, **form.cleaned_data["size"]))
    earlier = Study.objects.of(gm).filter(ruleset=ruleset)[:EARLIER_SHOWN]
    context = {"ruleset": ruleset, "form": form, "quota": quota_of(gm), "studies": earlier}
    return render(request, "lab/balance.html", context)


@login_required
@require_safe
def study_page(request: HttpRequest, pk: int) -> HttpResponse:
    study = _own_study(request, pk)
    if wants_panel(request):
        return render(request, "lab/parts/study.html", _showing(study))
    return _whole_page(request, study, _showing(study))


@login_required
@require_POST
def stop(request: HttpRequest, pk: int) -> HttpResponse:
    study = _own_study(request, pk)
    services.stop_study(study=study)
    return HttpResponse(status=204) if wants_panel(request) else redirect(study)


@login_required
@require_POST
def apply(request: HttpRequest, pk: int) -> HttpResponse:
    study = _own_study(request, pk)
    places = [int(text) for text in request.POST.getlist("proposals") if text.isdecimal() and len(text) < 4]
    try:
        deck = apply_proposals(study=study, places=places)
    except Refusal as refusal:
        return _whole_page(request, study, _showing(study, places) | {"refusal": refusal})
    messages.success(request, f"{deck.versions.get(number=deck.version).summary} Undo takes that back.")
    return redirect("builder", deck.pk)
