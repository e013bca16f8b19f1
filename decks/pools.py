"""A deck's pool as its builder offers it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q

from cards.models import Card
from cards.search.terms import of_team, owned_by
from decks.legality import Judge, entry_of
from decks.models import Deck
from decks.plans import Plan
from rules.legends.formats import Format
from rules.problems import Problem


@dataclass(frozen=True)
class Offer:
    card: Card
    held: bool
    obstacle: Problem | None


def search_options(deck: Deck, plan: Plan, judge: Judge) -> dict[str, Any]:
    """Keeps a search to the pool, with the best scorers first and the cards that it can never take last."""
    within = Q(set=plan.set) if plan.team is None else Q(year=plan.year) & of_team(plan.team.team_id)
    scoring = ["tier_bar", "tier_ppg"] if plan.format is Format.TIER else ["ppg"]
    order = [F(field).asc() for field in ("unplayable", *scoring[:-1])] + [F(scoring[-1]).desc(nulls_last=True)]
    copies = plan.set is not None and plan.set.owner_id is not None
    owned = owned_by(deck.owner, copies=copies) if deck.owned_only else Q()
    return {"within": within & owned, "order": order, "tiers": judge.rules(plan).tiers, "copies": copies}


def offers(cards: Iterable[Card], plan: Plan, judge: Judge) -> list[Offer]:
    build = judge.build(plan)
    return [
        Offer(card, card in plan.cards, None if card in plan.cards else build.obstacle(entry_of(card)))
        for card in cards
    ]
