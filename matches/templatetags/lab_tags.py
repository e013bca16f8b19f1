"""Shares as the lab's pages print and draw them."""

from django import template

from rules.legends.cards import Stat

register = template.Library()
# An estimate, or a row of shares, from a study's stored findings.
Figures = dict[str, float]


@register.filter
def percent(share: float, places: int = 1) -> str:
    return f"{100 * share:.{places}f}%"


@register.filter
def points(difference: float) -> str:
    """Percentage points, signed."""
    return f"{round(100 * difference, 1) + 0:+.1f}".replace("-", "−")


@register.filter
def margin(estimate: Figures) -> str:
    return f"±{50 * (estimate['high'] - estimate['low']):.1f}"


@register.filter
def heat(row: Figures) -> str:
    """A class for how far a matchup leans: `up-0` to `up-3`, or `down-1` to `down-3`."""
    lean = row["won"] - row["lost"]
    return f"{'up' if lean >= 0 else 'down'}-{sum(abs(lean) >= step for step in (0.05, 0.2, 0.4))}"


@register.filter
def stat_name(key: str) -> str:
    return Stat(key).label


@register.inclusion_tag("lab/parts/gauge.html")
def gauge(estimate: Figures, middle: float = 0.5, reach: float = 0.5, fair: float = 0) -> dict[str, object]:
    """A bar out from `middle`, with its interval, on a scale that runs `reach` either way. `fair` shades a band."""

    def place(value: float) -> float:
        return min(max(50 + 50 * (value - middle) / reach, 0), 100)

    end = place(estimate["value"])
    spots = {
        "start": min(end, 50),
        "width": abs(end - 50),
        "low": place(estimate["low"]),
        "high": place(estimate["high"]),
    }
    spots |= {"band_start": place(middle - fair), "band_width": 100 * fair / reach}
    return {"up": end >= 50, **{name: f"{spot:.2f}%" for name, spot in spots.items()}}


@register.filter
def of_tallest(share: float, rows: list[Figures]) -> str:
    return percent(share / (max(row["share"] for row in rows) or 1))
