"""From decks and rulesets as they are today to an experiment, which keeps its own copy of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Window
from django.db.models.functions import RowNumber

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
MOST_FROM_ONE_GM = 3
# Under house rules few decks may be legal. The search for them goes this many times as deep as the field.
_DEPTH = 10


def _table(one: Plan, other: Plan, abilities: bool = True) -> state.Setup:
    for plan in (one, other):
        if plan.stored and plan.stored.game != LEGENDS.key:
            raise Refusal(f"The lab plays {LEGENDS.name}, and {plan.name} is a deck for another game.")
    setup: state.Setup = hosted(LEGENDS.key).lay_table([one, other], abilities).setup
    return setup


def _pair(bots: Sequence[str]) -> tuple[str, str]:
    for bot in bots:
        LEGENDS.require_bot(bot)
    if len(bots) != 2:
        raise Refusal("Name two bots, such as quick,strong.")
    return bots[0], bots[1]


def field_for(plan: Plan) -> list[Plan]:
    """The other public decks that can meet this one, the most lately changed first, and only a few of each GM's."""
    decks = Deck.objects.visible_to(None).filter(game=LEGENDS.key, format=plan.format, legal=True)
    decks = decks.exclude(pk=plan.stored.pk) if plan.stored else decks
    place = Window(RowNumber(), partition_by="owner", order_by=["-updated", "-id"])
    each_gms_latest = decks.annotate(place=place).filter(place__lte=_DEPTH * MOST_FROM_ONE_GM)
    latest = list(each_gms_latest.values_list("pk", "owner")[: _DEPTH * LARGEST_FIELD])
    field: list[Plan] = []
    judge, taken = Judge(), Counter[int]()
    for first in range(0, len(latest), LARGEST_FIELD):
        wanted = [pk for pk, owner in latest[first : first + LARGEST_FIELD] if taken[owner] < MOST_FROM_ONE_GM]
        batch = list(Deck.objects.filter(pk__in=wanted).select_related("ruleset", "set", "team"))
        for deck, rival in zip(batch, plans_of(batch), strict=True):
            if taken[deck.owner_id] < MOST_FROM_ONE_GM and judge.check(replace(rival, ruleset=plan.ruleset)).legal:
                taken[deck.owner_id] += 1
                field.append(rival)
                if len(field) == LARGEST_FIELD:
                    return field
    return field


def odds(
    plan: Plan, against: Plan | None, *, series: int, seed: int, bots: Sequence[str], abilities: bool = True
) -> Odds:
    """Against the field, if no deck is given."""
    setup = _table(plan, against or plan, abilities)
    rivals = [Rival(rival.name, rival.as_played()) for rival in ([against] if against else field_for(plan))]
    if not rivals:
        raise Refusal(f"No other public deck can meet this one in {plan.format.label}. Choose a deck to play against.")
    return Odds(setup, tuple(rivals), series, seed, _pair(bots))


def improve(plan: Plan, gm: GM | None, *, owned_only: bool, series: int, seed: int) -> Improve:
    setup, empty = _table(plan, plan), Judge().build(replace(plan, cards=[]))
    pool = plan.pool(gm).exclude(pk__in=[card.pk for card in plan.cards]).order_by("pk")
    others = [card for card in (pool.owned_by(gm) if owned_only else pool) if not empty.obstacle(entry_of(card))]
    if owned_only and not others:
        raise Refusal(f"Your collection has no other card of {plan.pool_name} that this deck could take.")
    scouting = Scouting.of(empty, [(player_card(card), entry_of(card)) for card in (*plan.cards, *others)])
    return Improve(setup, scouting, Picks(tuple(range(len(plan.cards))), setup.decks[0].star), series, seed)


def balance(ruleset: Ruleset, plans: Sequence[Plan] = (), *, series: int, seed: int, bots: Sequence[str]) -> Balance:
    """With the starter decks, if none are given. A deck need only be legal under its own rules."""
    if ruleset.game != LEGENDS.key:
        raise Refusal(f"The lab plays {LEGENDS.name}, and {ruleset} is a ruleset for another game.")
    rules = rules_of(ruleset)
    rules.check()
    plans = plans or plans_of(list(Deck.objects.starters().filter(game=LEGENDS.key, legal=True)))
    if not plans:
        raise Refusal("A balance report is played with the starter decks, and they have been removed.")
    return Balance(tuple(replace(_table(plan, plan), ruleset=rules) for plan in plans), series, seed, _pair(bots))
