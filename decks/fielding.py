"""A collection against the formats: what it can field, and what a deck lacks."""

from collections import defaultdict
from dataclasses import dataclass

from accounts.models import GM
from cards.models import Card, CardSet, TeamName
from cards.rulesets.store import rules_of, standard_ruleset
from cards.search import Search
from cards.search.terms import owned_by
from cards.seasons import season_name
from cards.supply import Scorer, players_by_tier, supplies_of
from cards.teams import TeamDirectory
from decks.models import pool_name
from decks.plans import Plan
from rules.legends.formats import Format


@dataclass(frozen=True)
class Prospect:
    """How many of a deck's slots a GM can fill from one pool, under the standard rules."""

    format: Format
    filled: int
    set: CardSet | None = None
    team: TeamName | None = None
    year: int | None = None

    @property
    def name(self) -> str:
        return pool_name(self.set, self.team, self.year)

    @property
    def season(self) -> str | None:
        return None if self.year is None else season_name(self.year)

    @property
    def lacking(self) -> int:
        return max(0, self.format.size - self.filled)


def prospects(gm: GM) -> list[Prospect]:
    """The nearest to a whole deck first."""
    by_set: dict[int, list[Scorer]] = defaultdict(list)
    by_team: dict[tuple[str, int], set[int]] = defaultdict(set)
    owned = Search("is:playable", gm, within=owned_by(gm), tiers=()).faces
    rows = owned.values_list("set", "year", "teams", "card__player", "tier_ppg", "tier_bar")
    for set_id, year, teams, player, ppg, bar in rows:
        by_set[set_id].append((player, ppg, bar))
        for team in teams.split():
            by_team[team, year].add(player)

    rules, directory, sets = rules_of(standard_ruleset()), TeamDirectory(), CardSet.objects.in_bulk(by_set)
    found = [
        Prospect(Format.TEAM, len(players), team=name, year=year)
        for (team, year), players in by_team.items()
        if (name := directory.in_season(team, year)) and not name.years_from(year)
    ]
    for set_id, supply in supplies_of(sets.values(), rules).items():
        held = players_by_tier(by_set[set_id], rules)
        limits = {use.name: Format.TIER.size if use.limit is None else use.limit for use, _ in supply.limits(rules)}
        slots = (min(held[tier], limit) for tier, limit in limits.items())
        found.append(Prospect(Format.TIER, sum(slots), sets[set_id]))
        found.append(Prospect(Format.SET, len({player for player, _, _ in by_set[set_id]}), sets[set_id]))
    return sorted(found, key=lambda one: (one.lacking, one.name, one.format))


def lacking(plan: Plan, gm: GM) -> list[Card]:
    """The deck's cards that are not in the GM's collection."""
    owned = set(Card.objects.filter(pk__in=[card.pk for card in plan.cards]).owned_by(gm).values_list("pk", flat=True))
    return [card for card in plan.cards if card.pk not in owned]
