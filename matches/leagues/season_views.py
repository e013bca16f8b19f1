"""A season's pages: its table and bracket, and each fixture."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.models import GM
from accounts.pages import posted, refusals_into
from matches.leagues import seasons, services, simulating
from matches.leagues.finding import member_named, visible_fixtures
from matches.leagues.forms import FixtureChallengeForm, SeasonForm
from matches.leagues.overview import meeting_of, overview
from matches.leagues.playing import challenge_for
from matches.leagues.standings import TIE_BREAKS
from matches.leagues.views import visible_league
from matches.models import Season
from matches.records.scope import Scope
from rules.errors import Refusal


@require_safe
def league_page(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    gm, league = current_gm(request), visible_league(request, pk)
    every_season = league.seasons.select_related("champion", "job")
    season = every_season.first() if number is None else get_object_or_404(every_season, number=number)
    memberships = list(league.memberships.select_related("gm", "deck"))
    context = {
        "league": league,
        "scope": Scope(league.game),
        "season": season,
        "seasons": every_season,
        "memberships": memberships,
        "organising": gm == league.organiser,
    }
    if gm == league.organiser:
        context["invite"] = request.build_absolute_uri(league.invite_url)
        if not services.season_under_way(league):
            context["season_form"] = SeasonForm(members=len(memberships))
    return render(request, "leagues/league.html", context | (_season_context(request, season, gm) if season else {}))


def _season_context(request: HttpRequest, season: Season, gm: GM | None) -> dict[str, Any]:
    shown = overview(season)
    asked = (one for one in shown.rounds if str(one.number) == request.GET.get("round"))
    unfinished = (one for one in shown.rounds if not one.done)
    waiting = [meeting for meeting in shown.meetings if meeting.is_open]
    return {
        "overview": shown,
        "round": next(asked, None) or next(unfinished, shown.rounds[-1]),
        "next_open": waiting[0] if waiting else None,
        "own_open": [meeting for meeting in waiting if gm and gm.pk in meeting.fixture.gm_ids][:5],
        "tie_breaks": list(TIE_BREAKS),
    }


@login_required
@require_POST
def start_season(request: HttpRequest, pk: int) -> HttpResponse:
    league, form = visible_league(request, pk), SeasonForm(request.POST, members=0)
    if form.is_valid():
        with refusals_into(form):
            seasons.start_season(gm=required_gm(request), league=league, **form.cleaned_data)
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect(league)


@login_required
@require_POST
def simulate(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    gm, season = required_gm(request), get_object_or_404(visible_league(request, pk).seasons, number=number)
    try:
        simulating.start_simulating(gm=gm, season=season, whole_season="whole_season" in request.POST)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(season)


@login_required
@require_POST
def stop(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    season = get_object_or_404(visible_league(request, pk).seasons, number=number)
    simulating.stop_simulating(gm=required_gm(request), season=season)
    return redirect(season)


def fixture_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm = current_gm(request)
    fixture = get_object_or_404(visible_fixtures(gm), pk=pk)
    league, form = fixture.season.league, None
    if gm and gm.pk in fixture.gm_ids:
        entered = league.memberships.filter(gm=gm).values_list("deck", flat=True).first()
        form = FixtureChallengeForm(posted(request), league=league, gm=gm, initial={"deck": entered})
        if form.is_valid():
            with refusals_into(form):
                return redirect(challenge_for(gm=gm, fixture=fixture, **form.cleaned_data))
    context = {
        "league": league,
        "fixture": fixture,
        "meeting": meeting_of(fixture),
        "form": form,
        "both_members": all(one and one.user_id for one in (fixture.gm_0, fixture.gm_1)),
        "organising": gm == league.organiser,
    }
    return render(request, "leagues/fixture.html", context)


@login_required
@require_POST
def simulate_fixture(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    fixture = get_object_or_404(visible_fixtures(gm), pk=pk)
    simulating.start_simulating(gm=gm, season=fixture.season, fixture=fixture)
    return redirect(fixture.season)


@login_required
@require_POST
def walkover(request: HttpRequest, pk: int) -> HttpResponse:
    """With no winner, it is taken back."""
    gm, named = required_gm(request), request.POST.get("winner")
    fixture = get_object_or_404(visible_fixtures(gm), pk=pk)
    seasons.award_walkover(gm=gm, fixture=fixture, winner=member_named(fixture.season.league, named) if named else None)
    return redirect(fixture.season)
