"""Telling a GM why a deck's legality changed under them. A deck keeps its last standing, to compare with."""

from collections.abc import Iterator, Sequence
from typing import Any

from cards.standing import tier_name
from decks.plans import Plan
from rules.legends.formats import Verdict
from rules.legends.ruleset import Tier

Standing = dict[str, Any]
MOST_SENTENCES = 4


def standing_of(plan: Plan, verdict: Verdict, tiers: Sequence[Tier]) -> Standing:
    tiered = plan.cards if verdict.tiers else []
    return {
        "problems": sorted({problem.code for problem in verdict.problems}),
        "limits": {use.name: [use.limit, use.base] for use in verdict.tiers},
        "cards": {str(card.pk): [tier_name(card.face, tiers), str(card.face.tier_ppg)] for card in tiered},
    }


def news(plan: Plan, verdict: Verdict, before: Standing, now: Standing) -> str:
    """Nothing, unless the deck has a new kind of problem or is rid of its last."""
    had = before.get("problems", [])
    problems = [problem.message for problem in verdict.problems if problem.code not in had]
    if problems:
        headline = "has a new problem" if had else "is no longer legal"
    elif had and verdict.legal:
        headline = "is legal now"
    else:
        return ""
    causes = [*_moved_cards(plan, before, now), *_moved_limits(plan, verdict, before)]
    why = [*causes[:MOST_SENTENCES], *problems[:MOST_SENTENCES]] or ["Its cards, or its set, have been corrected."]
    return " ".join([f"Your deck “{plan.name}” {headline}.", *why])


def _moved_cards(plan: Plan, before: Standing, now: Standing) -> Iterator[str]:
    for card in plan.cards:
        old_tier, old_ppg = before.get("cards", {}).get(str(card.pk), ("", ""))
        tier, ppg = now["cards"].get(str(card.pk), ("", ""))
        if old_tier and tier and tier != old_tier:
            if ppg == old_ppg:
                yield f"{plan.ruleset} now puts {card.name} in Tier {tier}, not Tier {old_tier}."
            else:
                yield f"{card.name} went from {old_ppg} to {ppg} PPG, and so from Tier {old_tier} to Tier {tier}."


def _moved_limits(plan: Plan, verdict: Verdict, before: Standing) -> Iterator[str]:
    for use in verdict.tiers:
        limit, base = before.get("limits", {}).get(use.name, (use.limit, use.base))
        if use.base != base:
            yield f"{plan.ruleset} changed Tier {use.name}'s base limit from {_words(base)} to {_words(use.base)}."
        elif use.limit != limit:
            slots = "fewer" if use.limit < limit else "more"
            yield (
                f"{plan.pool_name} now leaves {slots} Tier {use.carried_from} slots unfilled, "
                f"so Tier {use.name}'s limit went from {limit} to {use.limit}."
            )


def _words(limit: int | None) -> str:
    return "none" if limit is None else str(limit)
