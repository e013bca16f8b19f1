"""A career as bars: one small chart for each stat, a bar for each season."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from accounts.models import GM
from cards.models import SeasonLine
from cards.models.base import AVERAGES
from cards.seasons import NBA, season_name


@dataclass(frozen=True)
class Bar:
    year: int
    value: Decimal | None  # None for a season that he missed, or a figure that is not known
    height: int  # in hundredths of his best


@dataclass(frozen=True)
class Chart:
    stat: str
    bars: list[Bar]
    best: Decimal
    best_season: str


def lines_of(player: int, gm: GM | None) -> list[SeasonLine]:
    """One line for each season and league: of a shared one and the GM's own, the one that a card would use."""
    lines = SeasonLine.objects.serving(gm).filter(player=player)
    ranked = sorted(lines, key=lambda line: (line.year, line.authority, line.source_id or 0))
    return list({(line.year, line.league): line for line in ranked}.values())


def career_charts(lines: Sequence[SeasonLine]) -> list[Chart]:
    by_year = {line.year: line for line in sorted(lines, key=lambda line: line.league == NBA)}
    if len(by_year) < 2:
        return []
    charts = []
    for field in AVERAGES.values():
        values = {year: getattr(by_year.get(year), field, None) for year in range(min(by_year), max(by_year) + 1)}
        if known := {year: value for year, value in values.items() if value}:
            peak = max(known, key=known.__getitem__)
            bars = [Bar(year, value, int(100 * (value or 0) / known[peak])) for year, value in values.items()]
            charts.append(Chart(field, bars, known[peak], season_name(peak)))
    return charts
