"""Starting a league, and joining and leaving it."""

from collections.abc import Mapping

from django.db import transaction

from accounts.guests import guest_of, speaks_for
from accounts.inbox import notify
from accounts.models import GM
from accounts.moderation import takedowns
from accounts.moderation.blocks import require_welcome
from cards.models import Ruleset
from decks.models import Deck
from matches.challenges.services import require_use_of
from matches.games import hosted
from matches.games.formats import format_key
from matches.games.options import settle
from matches.leagues.decks import require_fit
from matches.leagues.progress import advance, withdraw_challenges
from matches.leagues.terms import other_options
from matches.models import Entry, Fixture, League, Ledger, Membership, Season
from matches.models.leagues import new_invite
from rules.errors import Refusal

MOST_MEMBERS, MOST_LEAGUES = 32, 50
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
    options: Mapping[str, str] | None = None,
    public: bool = False,
) -> League:
    if League.objects.filter(organiser=gm).count() >= MOST_LEAGUES:
        raise Refusal(f"A GM may organise up to {MOST_LEAGUES} leagues. Delete one first.")
    league = League(organiser=gm, game=game, name=name, abilities=abilities, public=public)
    _set_terms(league, format, ruleset, options or {})
    league.save()
    league.memberships.create(gm=gm)
    return league


@transaction.atomic
def change_league(
    *,
    gm: GM,
    league: League,
    name: str,
    format: str,
    ruleset: Ruleset | None,
    abilities: bool,
    options: Mapping[str, str],
    public: bool,
) -> League:
    require_organiser(league, gm)
    Ledger.hold()
    league.refresh_from_db()
    if public:
        takedowns.require_shareable(league)
    before = _terms(league)
    league.name, league.abilities, league.public = name, abilities, public
    _set_terms(league, format, ruleset, options)
    if before != _terms(league) and season_under_way(league):
        raise Refusal("The terms of play can change only between seasons.")
    league.save(update_fields=["name", "public", "format", "ruleset", "abilities", "options"])
    league.memberships.exclude(deck__format=league.format).update(deck=None)
    return league


def _terms(league: League) -> tuple[object, ...]:
    return league.format, league.ruleset_id, league.abilities, league.options


def _set_terms(league: League, format: str, ruleset: Ruleset | None, options: Mapping[str, str]) -> None:
    game = hosted(league.game)
    league.format = format_key(league.game, format) or (next(iter(game.formats)) if len(game.formats) == 1 else "")
    if game.formats and not league.format:
        raise Refusal(f"A league needs a format: {', '.join(game.formats)}.")
    league.options = settle(other_options(league.game, league.organiser, league.options), options)
    rulesets = Ruleset.objects.usable_by(league.organiser).filter(game=league.game)
    if ruleset and ruleset != league.ruleset and not rulesets.filter(pk=ruleset.pk).exists():
        raise Refusal("Choose the standard ruleset, or one of your own for this game.")
    league.ruleset = ruleset or rulesets.filter(standard=True).first()


def season_under_way(league: League) -> Season | None:
    """The latest without a champion. A dispute can reopen an earlier one."""
    return league.seasons.filter(champion=None).first()


def renew_invite(*, gm: GM, league: League) -> None:
    require_organiser(league, gm)
    league.invite = new_invite()
    league.save(update_fields=["invite"])


@transaction.atomic
def delete_league(*, gm: GM, league: League) -> None:
    """Its Series stay in their GMs' records."""
    require_organiser(league, gm)
    Ledger.hold()
    withdraw_challenges(Fixture.objects.filter(season__league=league))
    league.delete()


@transaction.atomic
def join(*, gm: GM, invite: str, deck: Deck | None = None) -> League:
    """A GM who joins during a season plays from the next."""
    league = League.objects.filter(invite=invite).first()
    if league is None:
        raise Refusal(INVITE_IS_DEAD)
    require_welcome(gm, league.organiser)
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
    if not speaks_for(gm, member):
        raise Refusal(f"Only {member} can choose their deck.")
    membership = _membership(league, member)
    if deck:
        require_use_of(deck, gm)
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
    withdraw(league, member)
    if gm != member and not member.is_guest:
        # They have the link, and could join again by it.
        renew_invite(gm=gm, league=league)
        notify(gm=member, text=f"{gm} has removed you from {league}.", by=gm)


def withdraw(league: League, member: GM) -> None:
    """The caller holds the ledger."""
    _membership(league, member).delete()
    Entry.objects.filter(season__league=league, gm=member, season__champion=None).update(withdrawn=True)
    for season in league.seasons.filter(champion=None):
        advance(season)
