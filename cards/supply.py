"""How many players a set offers in each tier, on which backfill depends (ruling 10)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from django.db.models import Exists, OuterRef

from cards.careers import careers_of, whole_seasons
from cards.models import CardFace, CardSet, SeasonLine
from rules.figures import figure
from rules.legends.formats import Pool, TierUse, backfill
from rules.legends.ruleset import Ruleset

# A playable card's player, its tier PPG, and why Tier Mode bars it, if it does.
Scorer = tuple[int, Decimal | None, str]


@dataclass(frozen=True)
class Supply:
    pool: Pool
    basis: str  # where the supply was counted, in a sentence

    def limits(self, ruleset: Ruleset) -> list[tuple[TierUse, int | None]]:
        """Each tier's limit, with the number of players in it if that is known."""
        counts = self.pool.supply
        return [(use, None if counts is None else counts.get(use.name, 0)) for use in backfill(ruleset, counts)]


def supply_of(card_set: CardSet, ruleset: Ruleset) -> Supply:
    return supplies_of([card_set], ruleset)[card_set.pk]


def supplies_of(sets: Collection[CardSet], ruleset: Ruleset) -> dict[int, Supply]:
    scorers: dict[int, list[Scorer]] = defaultdict(list)
    playable = CardFace.objects.filter(set__in=[one for one in sets if one.complete], unplayable="")
    for set_id, player, ppg, bar in playable.values_list("set", "card__player", "tier_ppg", "tier_bar"):
        scorers[set_id].append((player, ppg, bar))

    @cache
    def of_the_league(year: int, owner: int | None, league: str) -> Counter[str] | None:
        on_record = year in whole_seasons(owner, league)
        return players_by_tier(_league_scorers(year, owner, league), ruleset) if on_record else None

    def supply(one: CardSet) -> Supply:
        if one.complete:
            players = len({player for player, _, _ in scorers[one.pk]})
            pool = Pool(one.name, one.pk, players=players, supply=players_by_tier(scorers[one.pk], ruleset))
            return Supply(pool, f"{one.name} is complete, so backfill follows its own cards.")
        pool = Pool(one.name, one.pk, supply=of_the_league(one.year, one.owner_id, one.league))
        if pool.supply is None:
            return Supply(pool, f"{one.name} is partial and {one.season} is not on record, so the base limits apply.")
        return Supply(pool, f"{one.name} is partial, so backfill follows the whole league in {one.season}.")

    return {one.pk: supply(one) for one in sets}


def players_by_tier(scorers: Iterable[Scorer], ruleset: Ruleset) -> Counter[str]:
    placed = {(who, ruleset.tier_of(figure(ppg)).name) for who, ppg, bar in scorers if ppg is not None and not bar}
    return Counter(tier for _, tier in placed)


def _league_scorers(year: int, owner: int | None, league: str) -> list[Scorer]:
    lines = SeasonLine.objects.serving(owner).filter(league=league)
    earlier = Exists(lines.filter(player=OuterRef("player"), year__lt=year))
    season = sorted(lines.filter(year=year).annotate(veteran=earlier), key=lambda it: (it.authority, it.source_id or 0))
    # Whole careers are read only for those who may be rookies.
    careers = careers_of({line.player_id for line in season if not line.veteran}, owner, league)
    rookies = {player for player, career in careers.items() if career.nothing_before(year)}
    scoring = {line.player_id: line.ppg for line in season}
    return [(player, ppg, "") for player, ppg in scoring.items() if player not in rookies]
