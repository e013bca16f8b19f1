"""Puts today's catalogue and a deck before the formats' rules."""

from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Q, QuerySet

from cards.catalogue import Change
from cards.models import Card
from cards.rulesets.store import rules_of
from cards.seasons import season_name
from cards.supply import supply_of
from decks.models import Deck
from decks.plans import Plan, plan_of
from rules.figures import figure
from rules.legends.formats import Entry, Format, Pool, Verdict, check_deck


@dataclass(frozen=True)
class Legality(Verdict):
    notes: tuple[str, ...]
    provisional: bool

    def as_json(self) -> dict[str, Any]:
        return {
            "legal": self.legal,
            "problems": [asdict(problem) for problem in self.problems],
            "tiers": [{"name": use.name, "limit": use.limit, "used": use.used, "base": use.base} for use in self.tiers],
            "provisional": self.provisional,
            "notes": self.notes,
        }


def check(plan: Plan) -> Legality:
    rules = rules_of(plan.ruleset)
    notes, provisional = [], False
    if plan.set is None:
        pool = Pool(plan.pool_name, team=plan.team.team_id if plan.team else "", year=season_name(plan.year or 0))
    else:
        supply = supply_of(plan.set, rules)
        pool = supply.pool
        if plan.format is Format.TIER:
            notes.append(supply.basis)
            if provisional := any(card.face.provisional for card in plan.cards):
                notes.append(f"Some tiers are provisional: a back's PPG stands in until you import {plan.set.season}.")
    verdict = check_deck(plan.format, pool, [_entry(card) for card in plan.cards], rules)
    return Legality(verdict.problems, verdict.tiers, tuple(notes), provisional)


def _entry(card: Card) -> Entry:
    face = card.face
    return Entry(
        name=card.name,
        person=card.player_id,
        set_key=card.set_id,
        set_name=card.set.name,
        year=card.set.season,
        teams=frozenset(face.teams.split()),
        tier_ppg=None if face.tier_ppg is None else figure(face.tier_ppg),
        unplayable=face.unplayable,
        tier_bar=face.tier_bar,
    )


def recheck(decks: QuerySet[Deck]) -> None:
    for deck in decks.select_related("ruleset", "set", "team"):
        legal = check(plan_of(deck)).legal
        if legal != deck.legal:
            Deck.objects.filter(pk=deck.pk).update(legal=legal)


def follow_catalogue(change: Change) -> None:
    touched = Q(set__in=change.sets) | Q(slots__card__set__in=change.sets) | Q(ruleset__in=change.rulesets)
    recheck(Deck.objects.filter(touched).distinct())
