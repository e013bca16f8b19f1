"""The geometry of the charts, which records/parts/chart.html draws as SVG.

Lines are laid out on a fixed width and stretched to the page's, while labels are placed by percentage, so that text
keeps its size on a phone.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

from django.utils.dateformat import format as format_date

from matches.models import RatingStep

WIDTH, HEIGHT, MOST_POINTS = 1000, 180, 400
Point = tuple[float, float]  # from 0 to 1 across, and a value


@dataclass(frozen=True)
class Mark:
    """A Series on the horizontal axis, which is spaced by Series and not by time."""

    across: int  # per cent
    anchor: str
    label: str
    day: str


@dataclass(frozen=True)
class Chart:
    description: str
    line: str
    areas: dict[str, str]  # by CSS class
    rules: list[tuple[int, str, str]]  # height, label and CSS class
    marks: list[Mark]
    end: int  # the height of the line's last point


class _Scale:
    def __init__(self, low: int, high: int) -> None:
        steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
        step = next(step for step in steps if high - low <= 4 * step)
        self.ticks = range(low // step * step, high + step, step)

    def height(self, value: float) -> int:
        return round(HEIGHT * (self.ticks[-1] - value) / (self.ticks[-1] - self.ticks[0]))

    def path(self, points: Iterable[Point]) -> str:
        return " ".join(f"{across * WIDTH:.0f},{self.height(value)}" for across, value in points)


def _marks(places: Sequence[tuple[float, int, date]]) -> list[Mark]:
    """Of each point's place across, Series number and date, the first, the last and perhaps the middle."""
    chosen = {0: "start" if places[0][0] < 0.2 else "end", len(places) - 1: "end"} | (
        {len(places) // 2: "middle"} if len(places) > 8 else {}
    )
    return [
        Mark(round(100 * across), anchor, f"Series {number:,}", format_date(day, "j M Y"))
        for at, anchor in chosen.items()
        for across, number, day in [places[at]]
    ]


def lead_chart(leads: Sequence[tuple[date, int]], names: Sequence[str]) -> Chart:
    """The first GM's lead after each Series, starting from level."""
    values = [0, *(lead for _, lead in leads)]
    places = sorted({*range(0, len(values), -(-len(values) // MOST_POINTS)), len(leads)})
    points = [(place / len(leads), values[place]) for place in places]
    scale = _Scale(min(-1, *values), max(1, *values))
    areas = {
        name: scale.path([*((across, side(value, 0)) for across, value in points), (1, 0)])
        for name, side in (("first", max), ("second", min))
    }
    description = (
        f"The lead after each of {len(leads):,} Series. {names[0]} has led by up to {max(values)}, "
        f"and {names[1]} by up to {-min(values)}."
    )
    rules = [
        (scale.height(tick), f"+{abs(tick)}", "first" if tick > 0 else "second")
        if tick
        else (scale.height(0), "Level", "")
        for tick in scale.ticks
    ]
    marks = _marks([(number / len(leads), number, day) for number, (day, _) in enumerate(leads, 1)])
    return Chart(description, scale.path(points), areas, rules, marks, scale.height(values[-1]))


def rating_chart(steps: Sequence[RatingStep]) -> Chart:
    """The rating, inside a band of one deviation either way."""
    drawn = list(steps) * (2 if len(steps) == 1 else 1)
    across = [place / (len(drawn) - 1) for place in range(len(drawn))]
    middle, upper, lower = ([step.value + side * step.deviation for step in drawn] for side in (0, 1, -1))
    scale = _Scale(min(lower), max(upper))
    band = [*zip(across, upper, strict=True), *zip(across[::-1], lower[::-1], strict=True)]
    return Chart(
        f"The rating over {steps[-1].played:,} Series, from {middle[0]} to {middle[-1]}.",
        scale.path(zip(across, middle, strict=True)),
        {"band": scale.path(band)},
        [(scale.height(tick), str(tick), "") for tick in scale.ticks],
        _marks([(at, step.played, step.played_on) for at, step in zip(across[-len(steps) :], steps, strict=True)]),
        scale.height(middle[-1]),
    )
