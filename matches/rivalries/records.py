from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet, Sum

from accounts.models import GM
from matches.models import Seat, Series
from matches.models.series import SeriesQuerySet


@dataclass(frozen=True)
class Record:
    """Each pair is (won, lost), from the first GM's side."""

    opponent: GM
    series: tuple[int, int]
    games: tuple[int, int]


def series_between(one: GM, other: GM) -> SeriesQuerySet:
    return Series.objects.counted().of(one).of(other)


def records_of(gm: GM, series: QuerySet[Series] | None = None) -> list[Record]:
    """A GM's record against each opponent, the most played first."""
    series = Series.objects.counted().of(gm) if series is None else series
    across = Seat.objects.filter(series__in=series, series__seats__gm=gm).exclude(gm=gm)
    rows = across.values("gm").annotate(
        played=Count("id"),
        lost=Count("id", filter=Q(series__winner=F("number"))),
        games_won=Sum("series__seats__wins"),
        games_lost=Sum("wins"),
    )
    opponents = GM.objects.in_bulk([row["gm"] for row in rows])
    return [
        Record(opponents[row["gm"]], (row["played"] - row["lost"], row["lost"]), (row["games_won"], row["games_lost"]))
        for row in sorted(rows, key=lambda row: (-row["played"], row["gm"]))
    ]


def rivalry(one: GM, other: GM) -> Record:
    found = records_of(one, series_between(one, other)) if one != other else []
    return found[0] if found else Record(other, (0, 0), (0, 0))
