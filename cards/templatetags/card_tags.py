from collections.abc import Sequence
from decimal import Decimal

from django import template

from cards import chips
from cards.models import Card, CardFace
from cards.seasons import season_name
from cards.standing import tier_name, tier_range
from rules.legends.ruleset import Tier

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


@register.filter
def tier_chip(face: CardFace, tiers: Sequence[Tier]) -> str:
    name = tier_name(face, tiers)
    return name and chips.tier_chip(name, str(face.tier_ppg), face.provisional)


@register.filter
def mini(card: Card | None) -> str:
    team = card.face.team if card else None
    return chips.mini(initials(card.name) if card else "", (team.colour, team.trim) if team else None)


@register.filter
def averages(face: CardFace) -> str:
    return chips.averages(*map(str, (face.ppg, face.apg, face.rpg, face.spg, face.bpg)))
