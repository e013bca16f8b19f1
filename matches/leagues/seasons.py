"""Starting a season, and settling its fixtures without a Series."""

from random import SystemRandom

from django.db import transaction

from accounts.models import GM
from matches.leagues.draws import round_robin
from matches.leagues.progress import advance, announce, follow_series, require_ready
from matches.leagues.services import require_organiser, season_under_way
from matches.models import Entry, Fixture, League, Ledger, Season
from rules.errors import Refusal

MOST_LEGS = 4


def usual_playoff_places(members: int) -> int:
    """In any league but the smallest, somebody misses out."""
    return 8 if members > 8 else max(2, min(members, 4))


@transaction.atomic
def start_season(*, gm: GM, league: League, legs: int = 1, playoff_places: int | None = None) -> Season:
    require_organiser(league, gm)
    Ledger.hold()
    if current := season_under_way(league):
        raise Refusal(f"{current} has no champion yet.")
    members = list(league.memberships.values_list("gm", flat=True))
    if len(members) < 2:
        raise Refusal("A season takes at least two GMs. Send the invitation, or add a guest.")
    if not 1 <= legs <= MOST_LEGS:
        raise Refusal(f"Each pair meets from 1 to {MOST_LEGS} times.")
    places = usual_playoff_places(len(members)) if playoff_places is None else playoff_places
    if not 2 <= places <= len(members):
        raise Refusal(f"The playoffs take from 2 to {len(members)} GMs.")
    season = league.seasons.create(number=league.seasons.count() + 1, playoff_places=places)
    lots = SystemRandom().sample(range(1, len(members) + 1), len(members))
    Entry.objects.bulk_create(Entry(season=season, gm_id=one, lot=lot) for one, lot in zip(members, lots, strict=True))
    Fixture.objects.bulk_create(
        Fixture(season=season, round=number, slot=slot, gm_0_id=one, gm_1_id=other)
        for number, pairs in enumerate(round_robin(members, legs), 1)
        for slot, (one, other) in enumerate(pairs)
    )
    announce(season, f"{season} of {league} has begun.")
    return season


@transaction.atomic
def award_walkover(*, gm: GM, fixture: Fixture, winner: GM | None) -> None:
    """Settles a fixture without a Series, and so touches nobody's record. With no winner, takes that back."""
    require_organiser(fixture.season.league, gm)
    Ledger.hold()
    fixture.refresh_from_db()
    require_ready(fixture)
    if fixture.series and fixture.series.finished:
        raise Refusal("This fixture has a result already.")
    if winner and winner.pk not in fixture.gm_ids:
        raise Refusal(f"This fixture is {fixture}.")
    fixture.walkover = fixture.gm_ids.index(winner.pk) if winner else None
    fixture.series = None if winner else fixture.series
    fixture.save(update_fields=["walkover", "series"])
    if fixture.challenge and fixture.challenge.series_id:  # It was accepted just as the walkover was awarded.
        follow_series([fixture.challenge.series_id])
    advance(fixture.season)
