from collections.abc import Collection
from typing import NamedTuple

from django import template

from rules.pickup.zones import ROLLS, TOTALS, show_zones, ways

register = template.Library()
register.filter("zones", show_zones)


class Bar(NamedTuple):
    total: int
    ways: int
    scores: bool


@register.filter
def chance(zones: Collection[int]) -> str:
    return f"{ways(zones) / ROLLS:.0%}"


@register.filter
def bars(zones: Collection[int]) -> list[Bar]:
    return [Bar(total, ways([total]), total in zones) for total in TOTALS]
