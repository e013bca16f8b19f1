"""A season's pages: its table and bracket, and each fixture."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.guests import speaks_for
from accounts.models import GM
from accounts.pages import posted, refusals_into
from matches.games import hosted
from matches.leagues import seasons, services, simulating
from matches.leagues.billing import corners
from matches.leagues.decks import deck_name_for
from matches.leagues.finding import member_named, visible_fixtures
from matches.leagues.forms import FixtureChallengeForm, SeasonForm
from matches.leagues.overview import meeting_of, overview
from matches.leagues.playing import challenge_for
from matches.leagues.standings import TIE_BREAKS
from matches.leagues.terms import describe
from matches.leagues.views import visible_league
from matches.models import Fixture, Game, LoggedResult, Party, Season, Series
from matches.records.scores import written_score
from rules.errors import Refusal


@require_safe
def league_page(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    gm, league = current_gm(request), visible_league(request, pk)
    every_season = league.seasons.select_related("champion", "job")
    season = every_season.first() if number is None else get_object_or_404(every_season, number=number)
    memberships = list(league.memberships.select_related("gm", "deck"))
    context = {
        "league": league,
        "terms": describe(league),
        "game": hosted(league.game),
        "season": season,
        "seasons": every_season,
        "memberships": [(one, deck_name_for(one, gm)) for one in memberships],
        "organising": gm == league.organiser,
    }
    if gm == league.organiser:
        context["invite"] = request.build_absolute_uri(league.invite_url)
        if not services.season_under_way(league):
            context["season_form"] = SeasonForm(members=len(memberships))
    return render(request, "leagues/league.html", context | (_season_context(request, season, gm) if season else {}))


def _season_context(request: HttpRequest, season: Season, gm: GM | None) -> dict[str, Any]:
    shown, every_round = overview(season), request.GET.get("round") == "all"
    asked = (one for one in shown.rounds if str(one.number) == request.GET.get("round"))
    unfinished = (one for one in shown.rounds if not one.done)
    waiting = [meeting for meeting in shown.meetings if meeting.is_open]
    in_doubt = [meeting for meeting in shown.meetings if meeting.is_in_doubt]
    return {
        "overview": shown,
        "rounds": shown.rounds if every_round else [next(asked, None) or next(unfinished, shown.rounds[-1])],
        "every_round": every_round,
        "in_doubt": [(one, _result_for(one.fixture, gm)) for one in in_doubt[:5]],
        # A long season takes longer to draw, and so is drawn less often.
        "poll_ms": max(700, 3 * len(shown.meetings)),
        "next_open": waiting[0] if waiting else None,
        "own_open": [meeting for meeting in waiting if gm and gm.pk in meeting.fixture.gm_ids][:5],
        "tie_breaks": list(TIE_BREAKS),
    }


def _result_for(fixture: Fixture, gm: GM | None) -> dict[str, Any] | None:
    """A fixture's result that does not count yet, for those whom it involves."""
    results = LoggedResult.objects.filter(series__fixture=fixture).exclude(series__status=Series.Status.FINISHED)
    result = results.involving(gm).in_full().first() if gm else None
    if gm is None or result is None or result.series is None:
        return None
    awaited = [party.gm for party in result.parties.all() if party.consent == Party.Consent.AWAITED]
    return {
        "result": result,
        "headline": f"{result.gms[0]} {'–'.join(map(str, written_score(result.series)))} {result.gms[1]}",
        "awaited": awaited,
        "mine": any(speaks_for(gm, one) for one in awaited),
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


def _games(fixture: Fixture) -> list[tuple[Game, GM, tuple[int, ...]]]:
    """Each Game of its Series, its winner, and its points in the fixture's order."""
    if fixture.series is None or not fixture.series.finished:
        return []
    gms = [seat.gm for seat in fixture.series.seats.select_related("gm")]
    way = 1 if gms[0] == fixture.gm_0 else -1
    return [(game, gms[game.winner], (game.points_0, game.points_1)[::way]) for game in fixture.series.games.all()]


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
        "corners": corners(fixture),
        "games": _games(fixture),
        "unsettled": _result_for(fixture, gm),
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
