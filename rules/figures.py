"""Exact figures: whole thousandths, so that no float decides a result."""

from decimal import ROUND_HALF_UP, Decimal
from typing import TypeAlias

Figure: TypeAlias = int
SCALE = 1000


def figure(value: str | int | Decimal) -> Figure:
    return int((Decimal(value) * SCALE).to_integral_value(ROUND_HALF_UP))


def show(value: Figure, places: int = 1) -> str:
    """The figure with at least `places` decimals, and all the others that it needs."""
    whole, part = divmod(abs(value), SCALE)
    decimals = f"{part:03}".rstrip("0").ljust(places, "0")
    return f"{'-' if value < 0 else ''}{whole:,}{'.' if decimals else ''}{decimals}"


def ratio(total: int, count: int, places: int) -> Decimal:
    """`total / count`, rounded half up as cards print it."""
    return Decimal((2 * total * 10**places + count) // (2 * count)).scaleb(-places)


def rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
