"""Making in a deck the changes that a search has proposed."""

from collections.abc import Collection
from typing import Any

from decks.editing import cards_by_id, editing
from decks.models import Deck
from decks.plans import Plan
from matches.models import Study
from rules.errors import Refusal

# One of the `proposals` in a study's findings.
Proposal = dict[str, Any]


def proposals_of(study: Study) -> list[Proposal]:
    proposals: list[Proposal] = (study.findings or {}).get("proposals", [])
    return proposals


def is_made(proposal: Proposal, plan: Plan) -> bool:
    add, star = proposal["add"], proposal["star"]
    joined = not add or add["id"] in [card.pk for card in plan.cards]
    return joined and (not star or (plan.star is not None and plan.star.pk == star["id"]))


def apply_proposals(*, study: Study, places: Collection[int] | None = None) -> Deck:
    """Makes the proposals at these places, counted from 0, or else those recommended, as one version of the deck."""
    chosen = _chosen(study, places)
    if study.deck is None:
        raise Refusal("The deck has been deleted.")
    with editing(study.deck) as edit:
        plan, edit.action = edit.plan, "Improved in the lab."
        to_make = [proposal for proposal in chosen if not is_made(proposal, plan)]
        if not to_make:
            raise Refusal(f"{'That change is' if len(chosen) == 1 else 'Those changes are'} in {study.deck} already.")
        for proposal in to_make:
            _make(proposal, plan, study)
        if problems := edit.judge.check(plan).problems:
            raise Refusal(f"Those changes would leave the deck illegal. {' '.join(it.message for it in problems)}")
    return study.deck


def _chosen(study: Study, places: Collection[int] | None) -> list[Proposal]:
    if study.running:
        raise Refusal("The study is still running. Wait for it, or stop it.")
    if not (proposals := proposals_of(study)):
        raise Refusal("This study has proposed no change.")
    if places is None:
        places = [place for place, proposal in enumerate(proposals) if proposal["recommended"]]
        if not places:
            raise Refusal("No change did better than your deck. To make one all the same, name its place.")
    if not places:
        raise Refusal("Choose at least one change.")
    if unknown := [place for place in places if place not in range(len(proposals))]:
        raise Refusal(f"No proposal has the place {unknown[0]}. The places are 0 to {len(proposals) - 1}.")
    return [proposal for place, proposal in enumerate(proposals) if place in places]


def _make(proposal: Proposal, plan: Plan, study: Study) -> None:
    remove, add, star = proposal["remove"], proposal["add"], proposal["star"]
    held = [card.pk for card in plan.cards]
    if add and add["id"] not in held:
        if remove["id"] not in held:
            raise Refusal(f"{remove['name']} is no longer in the deck. Leave that swap out, or search again.")
        (plan.cards[held.index(remove["id"])],) = cards_by_id([add["id"]], study.owner)
        plan.star = plan.star if plan.star in plan.cards else None
    if star:
        plan.star = next((card for card in plan.cards if card.pk == star["id"]), None)
        if plan.star is None:
            raise Refusal(f"{star['name']} can be the star only if he is swapped in too.")
