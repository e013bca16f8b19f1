from decimal import Decimal

from django import template

from cards.seasons import season_name
from cards.standing import tier_name, tier_range

register = template.Library()
register.filter("season", season_name)
register.filter("tier", tier_name)
register.filter("tier_range", tier_range)


@register.filter
def stat(value: Decimal | int | None) -> str:
    return "–" if value is None else f"{value:,}"


@register.filter
def percentage(value: Decimal | None) -> str:
    return "–" if value is None else f"{value:.3f}".removeprefix("0")


@register.filter
def initials(name: str) -> str:
    return "".join(word[0] for word in name.split()[:2]).upper()
