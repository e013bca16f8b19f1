"""The pages at which a scorecard is filled in: to log a result, or to correct one."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.current import required_gm
from accounts.models import GM
from accounts.pages import posted, refusals_into
from decks.models import Deck
from matches.leagues.finding import visible_fixtures
from matches.leagues.progress import require_open
from matches.models import League, LoggedResult
from matches.records.scope import Scope
from matches.results import changes, services
from matches.results.authority import Authority, speaker
from matches.results.forms import MembersForm, OpponentForm, ScorecardForm, initial_from
from matches.results.opponents import WhoIsIt, typed_as, usual_opponents
from matches.results.scorecards import Scorecard
from matches.results.storing import card_of
from matches.results.views import number_in, twin_answer, visible_result
from rules.errors import Refusal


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
            except WhoIsIt as question:
                context["who"] = question
    decks = (required_gm(request).decks.all() | Deck.objects.starters()).filter(game=form.game)
    context |= {"form": form, "deck_names": decks.values_list("name", flat=True)[:60]}
    return render(request, "results/scorecard.html", context)


@login_required
def log_page(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    scope = Scope.asked_for({"game": request.GET.get("game")}, gm=gm)
    against = GM.objects.filter(slug=request.GET.get("opponent", "").replace("\0", "")).first()
    initial = {"opponent": typed_as(against, gm) if against else ""}
    form = OpponentForm(posted(request), game=scope.game, names=("You", "Opponent"), initial=initial)

    @transaction.atomic
    def save(card: Scorecard) -> LoggedResult:
        return services.log_result(by=gm, gms=(gm, form.named(gm)), card=card, **twin_answer(request))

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
        return services.log_result(by=gm, gms=gms, card=card, league=league, **twin_answer(request))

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
        result = services.log_result(by=gm, gms=gms, card=card, fixture=fixture, **twin_answer(request))
        messages.success(
            request, "The result is logged." + ("" if result.counts else " It counts once it is confirmed.")
        )
        return fixture.season

    return _scorecard_page(request, form, save, heading=f"{gms[0]} against {gms[1]}", league=league)


@login_required
def correct_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm, result = required_gm(request), visible_result(request, pk)
    authority = Authority(gm, result.league)
    if not authority.may_change(result):
        raise Http404
    turned = result.gms[1] == gm
    gms, old = (result.gms[::-1], card_of(result).turned()) if turned else (result.gms, card_of(result))
    movable = services.may_move(by=gm, result=result)
    initial = initial_from(old) | {"opponent": typed_as(gms[1], gm) if movable else ""}
    form_type = OpponentForm if movable else ScorecardForm
    form = form_type(posted(request), game=result.game, names=_names(gms, gm), initial=initial)

    @transaction.atomic
    def save(card: Scorecard) -> LoggedResult:
        seen, card = number_in(request.POST.get("seen")), card.turned() if turned else card
        if isinstance(form, OpponentForm) and (opponent := form.named(gm)) != gms[1]:
            twin = twin_answer(request)
            return services.move_result(by=gm, result=result, opponent=opponent, card=card, seen=seen, **twin)
        return changes.correct(by=gm, result=result, card=card, seen=seen)

    asking = [speaker(party.gm) for party in authority.must_ask(result)]
    return _scorecard_page(
        request,
        form,
        save,
        heading=f"Correct {gms[0]} against {gms[1]}",
        result=result,
        asking=asking,
        opponents=usual_opponents(gm),
    )
