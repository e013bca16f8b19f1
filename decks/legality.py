"""Puts today's catalogue and a deck before the formats' rules."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Q, QuerySet

from accounts.inbox import notify
from cards.catalogue import Change
from cards.models import Card
from cards.rulesets.store import building_rules_of
from cards.seasons import season_name
from cards.supply import Supply, supply_of
from cards.turns import in_turn
from decks import errata
from decks.games import other_problems
from decks.models import Deck, Slot
from decks.plans import Plan, plans_of
from rules.errors import Refusal
from rules.figures import figure
from rules.legends.building import Build
from rules.legends.formats import Entry, Format, Pool, Verdict, check_deck
from rules.legends.ruleset import Ruleset

DECKS_AT_A_TIME = 500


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


class Judge:
    """Reads each ruleset and each set's supply once, so keep one no longer than a request or a change."""

    def __init__(self) -> None:
        self._rules: dict[int, Ruleset] = {}
        self._supplies: dict[tuple[int, int], Supply] = {}

    def rules(self, plan: Plan) -> Ruleset:
        if plan.ruleset.pk not in self._rules:
            self._rules[plan.ruleset.pk] = building_rules_of(plan.ruleset)
        return self._rules[plan.ruleset.pk]

    def _supply(self, plan: Plan) -> Supply:
        if plan.set is None:
            team = plan.team.team_id if plan.team else ""
            return Supply(Pool(plan.pool_name, team=team, year=season_name(plan.year or 0)), "")
        key = plan.set.pk, plan.ruleset.pk
        if key not in self._supplies:
            self._supplies[key] = supply_of(plan.set, self.rules(plan))
        return self._supplies[key]

    def check(self, plan: Plan) -> Legality:
        supply, notes, provisional = self._supply(plan), [], False
        if plan.format is Format.TIER and plan.set:
            notes.append(supply.basis)
            if provisional := any(card.face.provisional for card in plan.cards):
                notes.append(f"Some tiers are provisional: a back's PPG stands in until you import {plan.set.season}.")
        verdict = check_deck(plan.format, supply.pool, [entry_of(card) for card in plan.cards], self.rules(plan))
        return Legality((*verdict.problems, *other_problems(plan.stored)), verdict.tiers, tuple(notes), provisional)

    def build(self, plan: Plan) -> Build:
        return Build(plan.format, self._supply(plan).pool, self.rules(plan), [entry_of(card) for card in plan.cards])

    def assess(self, deck: Deck, plan: Plan) -> Legality:
        """Sets the deck's derived fields, without saving them."""
        legality = self.check(plan)
        deck.legal, deck.size = legality.legal, len(plan.cards)
        deck.standing = errata.standing_of(plan, legality, self.rules(plan).tiers)
        return legality


def check(plan: Plan) -> Legality:
    return Judge().check(plan)


def require_legal(plan: Plan, *others: Plan) -> None:
    judge = Judge()
    for one in (plan, *others):
        if problems := judge.check(one).problems:
            raise Refusal(f"{one.name} is not legal. {' '.join(problem.message for problem in problems)}")


def entry_of(card: Card) -> Entry:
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


@in_turn()
def recheck(decks: QuerySet[Deck]) -> None:
    """Brings stored legality up to date, and tells each owner whose deck that affects."""
    judge = Judge()
    for deck, plan in _in_batches(decks):
        before = deck.legal, deck.size, deck.standing
        legality = judge.assess(deck, plan)
        if before != (deck.legal, deck.size, deck.standing):
            deck.save(update_fields=["legal", "size", "standing"])
            if news := errata.news(plan, legality, before[2], deck.standing):
                notify(gm=deck.owner, text=news, url=deck.get_absolute_url())


def _in_batches(decks: QuerySet[Deck]) -> Iterator[tuple[Deck, Plan]]:
    ids = list(decks.order_by("set", "pk").values_list("pk", flat=True))
    # Locked, so that none is deleted before its verdict is saved.
    locked = Deck.objects.select_for_update(of=["self"]).select_related("owner", "ruleset", "set", "team")
    for start in range(0, len(ids), DECKS_AT_A_TIME):
        batch = list(locked.filter(pk__in=ids[start : start + DECKS_AT_A_TIME]).order_by("pk"))
        yield from zip(batch, plans_of(batch), strict=True)


def follow_catalogue(change: Change) -> None:
    holding = Slot.objects.filter(card__set__in=change.sets).values("deck")
    recheck(Deck.objects.filter(Q(set__in=change.sets) | Q(pk__in=holding) | Q(ruleset__in=change.rulesets)))
