"""Logging a result, and its own page."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Count, Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.models import GM
from accounts.pages import page_of, posted, refusals_into
from decks.models import Deck
from matches.leagues.finding import visible_fixtures
from matches.leagues.progress import require_open
from matches.models import League, LoggedResult, Party
from matches.ratings.reading import why_unrated
from matches.records.scope import Scope
from matches.results import changes, services
from matches.results.authority import Authority, speaker
from matches.results.forms import MembersForm, OpponentForm, ScorecardForm, initial_from
from matches.results.opponents import opponent_named, typed_as, usual_opponents
from matches.results.scorecards import Scorecard, differences
from matches.results.storing import card_of, proposed_card
from rules.errors import Refusal

Consent = Party.Consent


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 19 else None


def _names(gms: Sequence[GM], me: GM) -> list[str]:
    return ["You" if gm == me else gm.name for gm in gms]


def _scorecard_page(
    request: HttpRequest, form: ScorecardForm, save: Callable[[Scorecard], Any], **context: object
) -> HttpResponse:
    """`save` returns where to go next."""
    if form.is_valid():
        with refusals_into(form):
            try:
                return redirect(save(form.card()))
            except services.AlreadyLogged as question:
                context["question"] = question
    decks = (required_gm(request).decks.all() | Deck.objects.starters()).filter(game=form.game)
    context |= {"form": form, "deck_names": decks.values_list("name", flat=True)[:60]}
    return render(request, "results/scorecard.html", context)


def _twin_answer(request: HttpRequest) -> dict[str, Any]:
    return {"same_as": _number(request.POST.get("same_as")), "another": "another" in request.POST}


@login_required
def log_page(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    scope = Scope.asked_for({"game": request.GET.get("game")}, gm=gm)
    against = GM.objects.filter(slug=request.GET.get("opponent", "").replace("\0", "")).first()
    initial = {"opponent": typed_as(against, gm) if against else ""}
    form = OpponentForm(posted(request), game=scope.game, names=("You", "Opponent"), initial=initial)

    @transaction.atomic
    def save(card: Scorecard) -> LoggedResult:
        opponent = opponent_named(by=gm, name=form.cleaned_data["opponent"], guest=form.cleaned_data["guest"])
        return services.log_result(by=gm, gms=(gm, opponent), card=card, **_twin_answer(request))

    return _scorecard_page(request, form, save, heading="Log a Series", opponents=usual_opponents(gm), scope=scope)


@login_required
def log_in_league(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    league = get_object_or_404(League, organiser=gm, pk=pk)
    members = GM.objects.filter(pk__in=league.memberships.values("gm"))
    names, initial = ("First GM", "Second GM"), {"format": league.format}
    form = MembersForm(posted(request), game=league.game, names=names, members=members, initial=initial)

    def save(card: Scorecard) -> LoggedResult:
        gms = form.cleaned_data["gm_0"], form.cleaned_data["gm_1"]
        return services.log_result(by=gm, gms=gms, card=card, league=league, **_twin_answer(request))

    return _scorecard_page(request, form, save, heading="Log a Series outside the fixtures", league=league)


@login_required
def log_fixture(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    fixture = get_object_or_404(visible_fixtures(gm), pk=pk)
    if request.method != "POST":
        require_open(fixture)
    if fixture.gm_0 is None or fixture.gm_1 is None:
        raise Refusal("This fixture does not have both its GMs yet.")
    league, gms = (
        fixture.season.league,
        (fixture.gm_1, fixture.gm_0) if fixture.gm_1 == gm else (fixture.gm_0, fixture.gm_1),
    )
    Authority(gm, league).first_consents(gms)
    form = ScorecardForm(posted(request), game=league.game, names=_names(gms, gm), initial={"format": league.format})

    def save(card: Scorecard) -> object:
        services.log_result(by=gm, gms=gms, card=card, fixture=fixture, **_twin_answer(request))
        return fixture.season

    return _scorecard_page(request, form, save, heading=f"{gms[0]} against {gms[1]}", league=league)


def _result(request: HttpRequest, pk: int) -> LoggedResult:
    return get_object_or_404(LoggedResult.objects.visible_to(current_gm(request)).in_full(), pk=pk)


@login_required
def correct_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm, result = required_gm(request), _result(request, pk)
    authority = Authority(gm, result.league)
    if not authority.may_change(result):
        raise Http404
    turned = result.gms[1] == gm
    gms, old = (result.gms[::-1], card_of(result).turned()) if turned else (result.gms, card_of(result))
    form = ScorecardForm(posted(request), game=result.game, names=_names(gms, gm), initial=initial_from(old))

    def save(card: Scorecard) -> LoggedResult:
        seen = _number(request.POST.get("seen"))
        return changes.correct(by=gm, result=result, card=card.turned() if turned else card, seen=seen)

    asking = [speaker(party.gm) for party in authority.must_ask(result)]
    return _scorecard_page(
        request, form, save, heading=f"Correct {gms[0]} against {gms[1]}", result=result, asking=asking
    )


@require_safe
def result_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm, result = current_gm(request), _result(request, pk)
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
    given: dict[str, Any] = {"by": required_gm(request), "result": _result(request, pk)}
    if deed == "dispute":
        given["reason"] = request.POST.get("reason", "")
    try:
        changes.DEEDS[deed](**given, seen=_number(request.POST.get("seen")))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(given["result"])


@login_required
@require_safe
def results_page(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    waiting = LoggedResult.objects.waiting_for(gm)
    batches = waiting.filter(proposal="").order_by().values("logged_by__slug", "logged_by__name")
    shown = waiting if waiting.exists() and "all" not in request.GET else LoggedResult.objects.involving(gm)
    context = {
        "batches": batches.annotate(count=Count("id"), seen=Max("revision")),
        "waiting": waiting.count(),
        "only_waiting": shown is waiting,
        "page": page_of(request, shown.in_full(), 50),
    }
    return render(request, "results/list.html", context)


@login_required
@require_POST
def answer_all(request: HttpRequest) -> HttpResponse:
    logger, agree = get_object_or_404(GM, slug=request.POST.get("logged_by", "")), "dispute" not in request.POST
    seen = _number(request.POST.get("seen"))
    count = changes.answer_all(by=required_gm(request), logged_by=logger, agree=agree, seen=seen)
    messages.success(request, f"You {'confirmed' if agree else 'disputed'} {count:,} Series logged by {logger}.")
    return redirect("results")
