from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import required_gm
from accounts.pages import page_of, posted, refusals_into, wants_panel
from cards.models import Card, Ruleset
from decks.views import visible_deck
from matches.lab import services
from matches.lab.forms import BalanceForm, ImproveForm, OddsForm
from matches.lab.quota import quota_of
from matches.models import Study
from rules.errors import Refusal
from rules.legends.game import LEGENDS


def _own_study(request: HttpRequest, pk: int) -> Study:
    return get_object_or_404(Study.objects.filter(owner=required_gm(request)).select_related("deck", "ruleset"), pk=pk)


def _showing(study: Study | None) -> dict[str, Any]:
    findings = study.findings if study else None
    context = {"study": study, "findings": findings}
    if proposals := getattr(findings, "proposals", None):
        named = [it for proposal in proposals for it in (proposal.remove, proposal.add, proposal.star) if it]
        cards = Card.objects.with_faces().in_bulk([it.id for it in named])
        context["rows"] = [(proposal, cards.get((proposal.add or proposal.star).id)) for proposal in proposals]
    return context


@login_required
@require_safe
def studies(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    page = page_of(request, Study.objects.filter(owner=gm).defer("design", "counts"))
    decks = gm.decks.filter(game=LEGENDS.key, legal=True)[:8]
    return render(request, "lab/studies.html", {"page": page, "decks": decks, "quota": quota_of(gm)})


@login_required
def deck_lab(request: HttpRequest, pk: int) -> HttpResponse:
    """A page, and also the panel that the builder loads."""
    gm, deck = required_gm(request), visible_deck(request, pk)
    if deck.game != LEGENDS.key:
        raise Http404
    improving = "source" in request.POST
    odds = OddsForm(None if improving else posted(request), gm=gm, deck=deck)
    improve = ImproveForm(request.POST if improving else None, deck=deck)
    started = None
    if odds.is_valid():
        with refusals_into(odds):
            given = odds.cleaned_data
            bots = [given["bot"]] * 2
            started = services.start_odds(gm=gm, deck=deck, against=given["against"], series=given["series"], bots=bots)
    if improve.is_valid():
        with refusals_into(improve):
            started = services.start_improving(gm=gm, deck=deck, owned_only=improve.cleaned_data["source"] == "owned")
    if started and not wants_panel(request):
        return redirect(started)
    latest = started or Study.objects.filter(owner=gm, deck=deck, deck_version=deck.version).first()
    context = {"deck": deck, "odds": odds, "improve": improve, "quota": quota_of(gm), **_showing(latest)}
    return render(request, "lab/parts/deck.html" if wants_panel(request) else "lab/deck.html", context)


@login_required
def balance(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    ruleset = get_object_or_404(Ruleset.objects.usable_by(gm, request.GET.get("key", "")), pk=pk)
    form = BalanceForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            return redirect(services.start_balance(gm=gm, ruleset=ruleset, **form.cleaned_data))
    earlier = Study.objects.filter(owner=gm, ruleset=ruleset).defer("design", "counts")[:10]
    context = {"ruleset": ruleset, "form": form, "quota": quota_of(gm), "studies": earlier}
    return render(request, "lab/balance.html", context)


@login_required
@require_safe
def study_page(request: HttpRequest, pk: int) -> HttpResponse:
    template = "lab/parts/study.html" if wants_panel(request) else "lab/study.html"
    return render(request, template, _showing(_own_study(request, pk)))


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
        deck = services.apply_proposals(study=study, places=places)
    except Refusal as refusal:
        return render(request, "lab/study.html", _showing(study) | {"refusal": refusal, "ticked": places})
    messages.success(request, f"The changes are made in {deck}. Undo takes them back.")
    return redirect("builder", deck.pk)
