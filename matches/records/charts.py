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
class Chart:
    description: str
    line: str
    areas: dict[str, str]  # by CSS class
    rules: list[tuple[int, str]]  # height and label
    dates: list[tuple[int, str, str]]  # per cent across, text anchor and label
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


def _dates(days: Sequence[date]) -> list[tuple[int, str, str]]:
    marks = [(0, "start", days[0]), (50, "middle", days[(len(days) - 1) // 2]), (100, "end", days[-1])]
    distinct = {day: (across, anchor) for across, anchor, day in (marks[1], marks[0], marks[2])}
    return [(across, anchor, format_date(day, "j M Y")) for day, (across, anchor) in distinct.items()]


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
    rules = [(scale.height(tick), f"+{abs(tick)}" if tick else "Level") for tick in scale.ticks]
    return Chart(
        description, scale.path(points), areas, rules, _dates([day for day, _ in leads]), scale.height(values[-1])
    )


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
        [(scale.height(tick), str(tick)) for tick in scale.ticks],
        _dates([step.played_on for step in steps]),
        scale.height(middle[-1]),
    )
