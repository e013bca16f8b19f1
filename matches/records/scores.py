"""A Series' score as people say it: Games won, or the points of a single Game."""

from collections.abc import Iterable

from django.db.models import prefetch_related_objects

from matches.games import hosted
from matches.models import Series


def _goes_by_points(series: Series) -> bool:
    return hosted(series.game).scoring.wins == 1


def written_score(series: Series) -> tuple[int, int]:
    if _goes_by_points(series) and (games := series.games.all()):
        return games[0].points_0, games[0].points_1
    one, other = series.seats.all()
    return one.wins, other.wins


def with_scores(listed: Iterable[Series]) -> list[tuple[Series, tuple[int, int]]]:
    listed = list(listed)
    prefetch_related_objects(list(filter(_goes_by_points, listed)), "games")
    return [(series, written_score(series)) for series in listed]
