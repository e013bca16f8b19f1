from collections.abc import Sequence
from decimal import Decimal

from django import template

from cards.models import CardFace
from cards.seasons import season_name
from rules.figures import figure
from rules.legends.ruleset import Tier, tier_of

register = template.Library()
register.filter("season", season_name)


@register.filter
def stat(value: Decimal | int | None) -> str:
    return "–" if value is None else f"{value:,}"


@register.filter
def percentage(value: Decimal | None) -> str:
    return "–" if value is None else f"{value:.3f}".removeprefix("0")


@register.filter
def initials(name: str) -> str:
    return "".join(word[0] for word in name.split()[:2]).upper()


@register.filter
def tier(face: CardFace, tiers: Sequence[Tier]) -> str:
    """The card's tier, or nothing if Tier Mode does not take it."""
    if face.tier_ppg is None or face.tier_bar or face.unplayable or not tiers:
        return ""
    return tier_of(tiers, figure(face.tier_ppg)).name
