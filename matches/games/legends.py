"""Card Court Legends, as a hosted game."""

from collections.abc import Sequence

from cards.faces import player_card
from cards.rulesets.store import rules_of
from decks.legality import check
from decks.models import Deck
from decks.plans import Plan, plan_of
from matches.games import HostedGame, Table
from rules.errors import Refusal
from rules.legends import state
from rules.legends.box_score import box_score
from rules.legends.formats import Format
from rules.legends.game import LEGENDS


def lay_table(plans: Sequence[Plan], abilities: bool) -> Table:
    one, other = plans
    if one.format is not other.format:
        raise Refusal(
            f"Both decks must be of one format, but {one.name} is {one.format.label} "
            f"and {other.name} is {other.format.label}."
        )
    if one.ruleset != other.ruleset:
        raise Refusal(f"Both decks must use one ruleset, not {one.ruleset} and {other.ruleset}.")
    for plan in plans:
        if problems := check(plan).problems:
            raise Refusal(f"{plan.name} is not legal. {' '.join(problem.message for problem in problems)}")
    ruleset = rules_of(one.ruleset)
    ruleset.check()
    return Table(state.Setup(one.format, (_snapshot(one), _snapshot(other)), ruleset, abilities), one.format.value)


def _snapshot(plan: Plan) -> state.Deck:
    return state.Deck(tuple(map(player_card, plan.cards)), plan.cards.index(plan.star) if plan.star else None)


def starter_decks() -> list[Plan]:
    decks = Deck.objects.starters().filter(format=Format.TIER)[:2]
    if len(decks) < 2:
        raise Refusal("The starter decks have been removed. Name two decks.")
    return [plan_of(deck) for deck in decks]


GAME = HostedGame(LEGENDS, lay_table, starter_decks, box_score, "matches/legends/box_score.html")
