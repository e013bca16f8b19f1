from django import template

from rules.legends.formats import TierUse

register = template.Library()


@register.filter
def pips(use: TierUse) -> list[str]:
    """The classes of a tier meter's marks: one for each slot, and one for each card beyond them."""
    if use.base is None or use.limit is None:
        return ["used"] * use.used
    slots = [f"{'used' * (slot < use.used)} {'carried' * (slot >= use.base)}" for slot in range(use.limit)]
    return slots + ["over"] * (use.used - use.limit)
