"""Simulating a fixture, a round or the rest of a season: one job, with one Series to a step."""

from typing import Any

from django.db import transaction

from accounts import limits
from accounts.models import GM
from jobs.models import Job
from jobs.queue import Handler, NextStep, cancel, enqueue
from matches.games import hosted
from matches.leagues.decks import plan_for
from matches.leagues.progress import is_open, require_open
from matches.leagues.services import require_organiser
from matches.leagues.terms import options_of
from matches.models import Fixture, Ledger, Season, Series
from matches.recording import Entrant, open_series, plans_of, record
from matches.simulation import new_seed
from rules.engine import simulate
from rules.errors import Refusal

JOB = "league"


@transaction.atomic
def start_simulating(*, gm: GM, season: Season, fixture: Fixture | None = None, whole_season: bool = False) -> Job:
    """By default, the earliest round that has a fixture open."""
    require_organiser(season.league, gm)
    Ledger.hold()
    season.refresh_from_db()
    if season.simulating:
        raise Refusal("A simulation is under way already.")
    waiting = _open_fixtures(season, None)
    if fixture:
        fixture.refresh_from_db()
        require_open(fixture)
        waiting = [fixture]
    elif not waiting:
        raise Refusal("No fixture is waiting to be played.")
    elif not whole_season:
        waiting = [one for one in waiting if (one.playoff, one.round) == (waiting[0].playoff, waiting[0].round)]
    limits.spend(limits.JOBS)
    payload = {"season": season.pk, "fixtures": None if whole_season else [one.pk for one in waiting], "done": 0}
    season.job = job = enqueue(JOB, payload, owner=gm)
    season.save(update_fields=["job"])
    return job


def stop_simulating(*, gm: GM, season: Season) -> None:
    require_organiser(season.league, gm)
    if season.job:
        cancel(season.job)


def _open_fixtures(season: Season, among: list[int] | None) -> list[Fixture]:
    fixtures = season.fixtures.filter(series=None, walkover=None).select_related("challenge__series")
    return [fixture for fixture in fixtures if is_open(fixture) and (among is None or fixture.pk in among)]


def _run(job: Job) -> NextStep | None:
    season = Season.objects.filter(pk=job.payload["season"]).select_related("league").first()
    waiting = _open_fixtures(season, job.payload["fixtures"]) if season else []
    if season is None or not waiting:
        return None
    _play(season, waiting[0])
    done, left = job.payload["done"] + 1, len(waiting) - 1
    if job.payload["fixtures"] is None:
        left = _left_in_the_season(season)
    payload: dict[str, Any] = job.payload | {"done": done}
    return NextStep(payload, 100 * done // (done + left)) if left else None


def _left_in_the_season(season: Season) -> int:
    unplayed = season.fixtures.filter(series=None, walkover=None, bye=False).count()
    return unplayed + (0 if season.fixtures.filter(playoff=True).exists() else season.playoff_places - 1)


def _play(season: Season, fixture: Fixture) -> None:
    league, game = season.league, hosted(season.league.game)
    members = {one.gm_id: one for one in league.memberships.filter(gm__in=fixture.gm_ids)}
    if len(members) < 2:
        raise Refusal(f"{fixture} cannot be simulated, since one of them has left the league.")
    entrants = [Entrant(members[gm].gm, plan_for(members[gm]), game.default_bot) for gm in fixture.gm_ids if gm]
    options = options_of(league)
    for entrant in filter(lambda one: one.plan, entrants):
        try:
            game.lay_table(plans_of([entrant]) * 2, league.abilities, options)
        except Refusal:
            # The reasons would name the cards of a private deck.
            raise Refusal(
                f"{entrant.gm}'s deck is not legal in this league. They must mend it, or enter another."
            ) from None
    table = game.lay_table(plans_of(entrants), league.abilities, options)
    seed = new_seed()
    match = simulate(game.rules, table.setup, seed, [entrant.bot for entrant in entrants])
    with transaction.atomic():
        Ledger.hold()
        # Somebody may have logged it, or a second worker played it, while the bots were thinking.
        now = Fixture.objects.filter(pk=fixture.pk).first()
        if now and is_open(now) and now.gm_ids == fixture.gm_ids:
            series = open_series(game=game, table=table, entrants=entrants, kind=Series.Kind.SIMULATED, seed=seed)
            Fixture.objects.filter(pk=fixture.pk).update(series=series)
            record(series, match)


HANDLER = Handler(_run, Job.Priority.BACKGROUND)
