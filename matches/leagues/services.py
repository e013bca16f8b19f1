"""Starting a league, joining and leaving it, and running its seasons."""

from random import SystemRandom

from django.db import transaction

from accounts.guests import guest_of
from accounts.inbox import notify
from accounts.models import GM
from cards.models import Ruleset
from decks.models import Deck
from matches.games import hosted
from matches.leagues.decks import require_fit
from matches.leagues.draws import round_robin
from matches.leagues.progress import advance, announce
from matches.models import Entry, Fixture, League, Ledger, Membership, Season
from matches.models.leagues import new_invite
from matches.results.scorecards import format_key
from rules.errors import Refusal

MOST_MEMBERS, MOST_LEAGUES, MOST_LEGS = 32, 50, 4
USUAL_PLAYOFF_PLACES = 8
INVITE_IS_DEAD = "This invitation is not in use. Ask the league's organiser for the present link."


def require_organiser(league: League, gm: GM) -> None:
    if league.organiser_id != gm.pk:
        raise Refusal(f"Only {league.organiser}, its organiser, can do that in {league}.")


@transaction.atomic
def start_league(
    *,
    gm: GM,
    name: str,
    game: str,
    format: str = "",
    ruleset: Ruleset | None = None,
    abilities: bool = True,
    public: bool = False,
) -> League:
    if League.objects.filter(organiser=gm).count() >= MOST_LEAGUES:
        raise Refusal(f"A GM may organise up to {MOST_LEAGUES} leagues. Delete one first.")
    league = League(organiser=gm, game=game, name=name, abilities=abilities, public=public)
    _set_terms(league, format, ruleset)
    league.save()
    league.memberships.create(gm=gm)
    return league


@transaction.atomic
def change_league(
    *, gm: GM, league: League, name: str, format: str, ruleset: Ruleset | None, abilities: bool, public: bool
) -> League:
    require_organiser(league, gm)
    Ledger.hold()
    before = (league.format, league.ruleset_id, league.abilities)
    league.name, league.abilities, league.public = name, abilities, public
    _set_terms(league, format, ruleset)
    if before != (league.format, league.ruleset_id, league.abilities) and season_under_way(league):
        raise Refusal("The format, the ruleset and the abilities can change only between seasons.")
    league.save()
    league.memberships.exclude(deck__format=league.format).update(deck=None)
    return league


def _set_terms(league: League, format: str, ruleset: Ruleset | None) -> None:
    formats, league.format = hosted(league.game).formats, format_key(league.game, format)
    if formats and not league.format:
        raise Refusal(f"A league needs a format: {', '.join(formats)}.")
    rulesets = Ruleset.objects.usable_by(league.organiser).filter(game=league.game)
    if ruleset and ruleset != league.ruleset and not rulesets.filter(pk=ruleset.pk).exists():
        raise Refusal("Choose the standard ruleset, or one of your own for this game.")
    league.ruleset = ruleset or rulesets.filter(standard=True).first()


def season_under_way(league: League) -> Season | None:
    latest = league.seasons.first()
    return latest if latest and latest.stage != Season.Stage.FINISHED else None


def renew_invite(*, gm: GM, league: League) -> None:
    require_organiser(league, gm)
    league.invite = new_invite()
    league.save(update_fields=["invite"])


@transaction.atomic
def delete_league(*, gm: GM, league: League) -> None:
    """Its Series stay in their GMs' records."""
    require_organiser(league, gm)
    Ledger.hold()
    league.delete()


@transaction.atomic
def join(*, gm: GM, invite: str, deck: Deck | None = None) -> League:
    """A GM who joins during a season plays from the next."""
    league = League.objects.filter(invite=invite).first()
    if league is None:
        raise Refusal(INVITE_IS_DEAD)
    if _admit(league, gm):
        notify(gm=league.organiser, text=f"{gm} has joined {league}.", url=league.get_absolute_url())
    if deck:
        enter_deck(gm=gm, league=league, member=gm, deck=deck)
    return league


@transaction.atomic
def add_guest(*, gm: GM, league: League, name: str) -> GM:
    require_organiser(league, gm)
    guest = guest_of(host=gm, name=name)
    if not _admit(league, guest):
        raise Refusal(f"{guest} is in {league} already.")
    return guest


def _admit(league: League, gm: GM) -> bool:
    Ledger.hold()
    if league.memberships.filter(gm=gm).exists():
        return False
    if league.memberships.count() >= MOST_MEMBERS:
        raise Refusal(f"{league} is full: a league takes up to {MOST_MEMBERS} GMs.")
    league.memberships.create(gm=gm)
    return True


def _membership(league: League, member: GM) -> Membership:
    membership = league.memberships.filter(gm=member).first()
    if membership is None:
        raise Refusal(f"{member} is not in {league}.")
    return membership


def enter_deck(*, gm: GM, league: League, member: GM, deck: Deck | None = None) -> None:
    """The deck that plays a member's simulated fixtures. A host chooses for a guest."""
    if gm.pk != (member.host_id or member.pk):
        raise Refusal(f"Only {member} can choose their deck.")
    membership = _membership(league, member)
    if deck:
        if deck.owner != gm and not deck.owner.is_house:
            raise Refusal("Enter a deck of your own, or a starter deck.")
        require_fit(league, deck)
    membership.deck = deck
    membership.save(update_fields=["deck"])


@transaction.atomic
def remove_member(*, gm: GM, league: League, member: GM) -> None:
    """A member leaves, or the organiser removes them. Their unplayed fixtures go to their opponents."""
    if gm != member:
        require_organiser(league, gm)
    if member == league.organiser:
        raise Refusal("An organiser cannot leave their league. Delete it instead.")
    Ledger.hold()
    _membership(league, member).delete()
    if gm != member:
        notify(gm=member, text=f"{gm} has removed you from {league}.")
    Entry.objects.filter(season__league=league, gm=member, season__champion=None).update(withdrawn=True)
    if season := season_under_way(league):
        advance(season)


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
    places = min(len(members), USUAL_PLAYOFF_PLACES) if playoff_places is None else playoff_places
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
    if None in fixture.gm_ids:
        raise Refusal("This fixture does not have both its GMs yet.")
    if fixture.series and fixture.series.finished:
        raise Refusal("This fixture has a result already.")
    if winner and winner.pk not in fixture.gm_ids:
        raise Refusal(f"This fixture is {fixture}.")
    fixture.walkover = fixture.gm_ids.index(winner.pk) if winner else None
    fixture.series = None if winner else fixture.series
    fixture.save(update_fields=["walkover", "series"])
    advance(fixture.season)
