"""How many players a set offers in each tier, on which backfill depends (ruling 10)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from cards.careers import careers_of, whole_seasons
from cards.models import CardFace, CardSet, SeasonLine
from rules.figures import figure
from rules.legends.formats import Pool
from rules.legends.ruleset import Ruleset


@dataclass(frozen=True)
class Supply:
    pool: Pool
    basis: str  # where the supply was counted, in a sentence


def supply_of(card_set: CardSet, ruleset: Ruleset) -> Supply:
    if card_set.complete:
        playable = CardFace.objects.filter(card__set=card_set, unplayable="")
        faces = list(playable.values_list("card__player", "tier_ppg", "tier_bar"))
        eligible = _by_tier(((player, ppg) for player, ppg, bar in faces if not bar), ruleset)
        pool = Pool(card_set.name, card_set.pk, players=len({player for player, _, _ in faces}), supply=eligible)
        return Supply(pool, f"{card_set.name} is complete, so backfill follows its own cards.")
    if card_set.year in whole_seasons(card_set.owner_id, card_set.league):
        pool = Pool(card_set.name, card_set.pk, supply=_by_tier(_league_scoring(card_set), ruleset))
        return Supply(pool, f"{card_set.name} is partial, so backfill follows the whole league in {card_set.season}.")
    why = f"{card_set.name} is partial and {card_set.season} is not on record, so the base limits apply."
    return Supply(Pool(card_set.name, card_set.pk), why)


def _by_tier(scoring: Iterable[tuple[int | None, Decimal | None]], ruleset: Ruleset) -> Counter[str]:
    placed = {(player, ruleset.tier_of(figure(ppg)).name) for player, ppg in scoring if ppg is not None}
    return Counter(tier for _, tier in placed)


def _league_scoring(card_set: CardSet) -> Iterable[tuple[int, Decimal | None]]:
    year, owner = card_set.year, card_set.owner_id
    players = (
        SeasonLine.objects.serving(owner).filter(year=year, league=card_set.league).values_list("player", flat=True)
    )
    careers = careers_of(set(players), owner, card_set.league)
    return ((player, career.lines[year].ppg) for player, career in careers.items() if not career.nothing_before(year))
