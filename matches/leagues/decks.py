"""The deck that each member brings to a league's fixtures."""

from dataclasses import replace

from django.db.models import QuerySet

from accounts.models import GM
from decks.models import Deck
from decks.plans import Plan, plan_of
from matches.games import hosted
from matches.models import League, Membership
from rules.errors import Refusal


def decks_for(league: League, gm: GM) -> QuerySet[Deck]:
    decks = gm.decks.all() | Deck.objects.starters()
    return decks.filter(game=league.game, format=league.format).select_related("owner").order_by("-id")


def deck_name_for(membership: Membership, viewer: GM | None) -> str | None:
    deck = membership.deck
    shown = deck and (deck.visibility == Deck.Visibility.PUBLIC or (viewer and deck.owner_id == viewer.pk))
    return deck.name if deck and shown else None


def require_fit(league: League, deck: Deck) -> None:
    if (deck.game, deck.format) != (league.game, league.format):
        raise Refusal(f"{deck} is not of the format that {league} plays.")
    hosted(league.game).lay_table([_under_ruleset(league, plan_of(deck))] * 2, league.abilities, league.options)


def plan_for(membership: Membership) -> Plan | None:
    """A member who has entered no deck borrows a starter deck, and always the same one."""
    league = membership.league
    if not hosted(league.game).uses_decks:
        return None
    if membership.deck:
        return _under_ruleset(league, plan_of(membership.deck))
    starters = Deck.objects.starters().filter(game=league.game, format=league.format)
    if not starters:
        raise Refusal(f"{membership.gm} has entered no deck, and there is no starter deck of this format.")
    return _under_ruleset(league, plan_of(starters[membership.pk % len(starters)]))


def _under_ruleset(league: League, plan: Plan) -> Plan:
    return replace(plan, ruleset=league.ruleset or plan.ruleset)
