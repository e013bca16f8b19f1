"""How a card stands: among its set's cards, and in the tier table."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Count, Q

from cards.models import Card, CardFace
from cards.models.base import AVERAGES
from rules.figures import figure, show
from rules.legends.ruleset import Tier, tier_of


@dataclass(frozen=True)
class Rank:
    stat: str
    value: Decimal
    percentile: int  # the share of the set's playable cards that it beats, counting a tie as half
    place: int
    of: int


def ranks_in_set(card: Card) -> list[Rank]:
    if card.face.unplayable:
        return []
    values = {field: getattr(card.face, field) for field in AVERAGES.values()}
    comparisons = {f"{field}__{side}": value for field, value in values.items() for side in ("lt", "gt")}
    counts = CardFace.objects.filter(set=card.set_id, unplayable="").aggregate(
        total=Count("pk"), **{f"n_{name}": Count("pk", filter=Q((name, value))) for name, value in comparisons.items()}
    )
    ranks, total = [], counts["total"]
    for field, value in values.items():
        below, above = counts[f"n_{field}__lt"], counts[f"n_{field}__gt"]
        ranks.append(Rank(field, value, 50 * (total + below - above) // total, above + 1, total))
    return ranks


def tier_name(face: CardFace, tiers: Sequence[Tier]) -> str:
    """The card's tier, or nothing if Tier Mode does not take it."""
    if face.tier_ppg is None or face.tier_bar or face.unplayable or not tiers:
        return ""
    return tier_of(tiers, figure(face.tier_ppg)).name


def tier_range(tier: Tier, tiers: Sequence[Tier]) -> str:
    ceiling = min((other.floor for other in tiers if other.floor > tier.floor), default=None)
    if ceiling is None:
        return f"{show(tier.floor)} and up"
    return f"{show(tier.floor)} to {show(ceiling - figure('0.1'))}" if tier.floor else f"under {show(ceiling)}"


def tier_reason(card: Card, tiers: Sequence[Tier]) -> str:
    face, season = card.face, card.set.season
    if face.tier_bar:
        return f"Not eligible. {face.tier_bar}"
    if face.unplayable or face.tier_ppg is None:
        return "Not until it can be played."
    tier = tier_of(tiers, figure(face.tier_ppg))
    band = f"Tier {tier.name} is {tier_range(tier, tiers)}."
    if face.provisional:
        return f"Provisional: the back's {face.tier_ppg} PPG stands in until {season} is imported. {band}"
    reason = f"He averaged {face.tier_ppg} PPG in {season}, the print year. {band}"
    if face.ppg is not None and tier_of(tiers, figure(face.ppg)) != tier:
        reason += f" He plays with the {face.ppg} on his back all the same."
    return reason
