"""From decks and rulesets as they are today to an experiment, which keeps its own copy of them."""

from collections.abc import Sequence
from dataclasses import replace

from accounts.models import GM
from cards.faces import player_card
from cards.models import Ruleset
from cards.rulesets.store import rules_of
from decks.legality import Judge, entry_of
from decks.models import Deck
from decks.plans import Plan, plans_of
from matches.games import hosted
from rules.errors import Refusal
from rules.legends import state
from rules.legends.game import LEGENDS
from rules.legends.lab.balance import Balance
from rules.legends.lab.improve import Improve
from rules.legends.lab.odds import Odds, Rival
from rules.legends.lab.scouting import Picks, Scouting

USUAL_BOTS = ("quick", "quick")
LARGEST_FIELD = 40


def _table(one: Plan, other: Plan, abilities: bool = True) -> state.Setup:
    for plan in (one, other):
        if plan.stored and plan.stored.game != LEGENDS.key:
            raise Refusal(f"The lab plays {LEGENDS.name}, and {plan.name} is a deck for another game.")
    setup: state.Setup = hosted(LEGENDS.key).lay_table([one, other], abilities).setup
    return setup


def _pair(bots: Sequence[str]) -> tuple[str, str]:
    if len(bots) != 2:
        raise Refusal("Name two bots, such as quick,strong.")
    for bot in bots:
        LEGENDS.require_bot(bot)
    return bots[0], bots[1]


def field_for(plan: Plan) -> list[Plan]:
    """The other public decks that can meet this one, the most lately changed first."""
    decks = Deck.objects.visible_to(None).filter(game=LEGENDS.key, format=plan.format, legal=True)
    decks = decks.exclude(pk=plan.stored.pk) if plan.stored else decks
    latest = list(decks.select_related("ruleset", "set", "team")[:LARGEST_FIELD])
    judge = Judge()
    return [rival for rival in plans_of(latest) if judge.check(replace(rival, ruleset=plan.ruleset)).legal]


def odds(
    plan: Plan, against: Plan | None, *, series: int, seed: int, bots: Sequence[str], abilities: bool = True
) -> Odds:
    """Against the field, if no deck is given."""
    setup = _table(plan, against or plan, abilities)
    rivals = [Rival(rival.name, _deck(rival)) for rival in ([against] if against else field_for(plan))]
    if not rivals:
        raise Refusal(f"No other public deck can meet this one in {plan.format.label}. Choose a deck to play against.")
    return Odds(setup, tuple(rivals), series, seed, _pair(bots))


def _deck(plan: Plan) -> state.Deck:
    return state.Deck(tuple(map(player_card, plan.cards)), plan.cards.index(plan.star) if plan.star else None)


def improve(plan: Plan, gm: GM | None, *, owned_only: bool, series: int, seed: int) -> Improve:
    setup, empty = _table(plan, plan), Judge().build(replace(plan, cards=[]))
    pool = plan.pool(gm).exclude(pk__in=[card.pk for card in plan.cards]).order_by("pk")
    others = [card for card in (pool.owned_by(gm) if owned_only else pool) if not empty.obstacle(entry_of(card))]
    if owned_only and not others:
        raise Refusal(f"Your collection has no other card of {plan.pool_name} that this deck could take.")
    scouting = Scouting.of(empty, [(player_card(card), entry_of(card)) for card in (*plan.cards, *others)])
    return Improve(setup, scouting, Picks(tuple(range(len(plan.cards))), setup.decks[0].star), series, seed)


def balance(ruleset: Ruleset, plans: Sequence[Plan] = (), *, series: int, seed: int, bot: str) -> Balance:
    """With the starter decks, if none are given. A deck need only be legal under its own rules."""
    if ruleset.game != LEGENDS.key:
        raise Refusal(f"The lab plays {LEGENDS.name}, and {ruleset} is a ruleset for another game.")
    rules = rules_of(ruleset)
    rules.check()
    plans = plans or plans_of(list(Deck.objects.starters().filter(game=LEGENDS.key, legal=True)))
    if not plans:
        raise Refusal("A balance report is played with the starter decks, and they have been removed.")
    return Balance(tuple(replace(_table(plan, plan), ruleset=rules) for plan in plans), series, seed, _pair([bot] * 2))
