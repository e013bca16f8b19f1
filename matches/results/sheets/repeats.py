"""Which of a sheet's results are logged already. Each logged result accounts for one row, so twins stay twins."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from accounts.models import GM
from matches.games import HOSTED
from matches.models import Game, Party, Seat, Series
from matches.results.scorecards import Scorecard

Key = tuple[str, date, frozenset[tuple[int, int]]]


def already_logged(results: Sequence[tuple[tuple[GM, GM], Scorecard]]) -> list[bool]:
    """A result is known by what was first logged too, so one that was corrected or deleted does not come back."""
    gms = {gm.pk for pair, _ in results for gm in pair if gm.pk}
    wanted = [
        (card.game, card.played_on, frozenset(zip((gm.pk for gm in pair), card.written_score, strict=True)))
        for pair, card in results
    ]
    found, used = [False] * len(results), set()
    for known in (_as_first_logged(gms), _as_they_stand(gms)):
        for place, key in enumerate(wanted):
            while not found[place] and known.get(key):
                series = known[key].pop()
                found[place] = series is None or series not in used
                used.add(series)
    return found


def _as_first_logged(gms: set[int]) -> dict[Key, list[int | None]]:
    columns = ("result", "result__series", "result__game", "result__first_played_on", "result__first_score")
    sides = defaultdict(list)
    for result, series, game, day, score, seat, gm in Party.objects.filter(gm__in=gms).values_list(
        *columns, "seat", "gm"
    ):
        sides[result, series, game, day].append((gm, score[seat]))
    known = defaultdict(list)
    for (_, series, game, day), pair in sides.items():
        known[game, day, frozenset(pair)].append(series)
    return known


def _as_they_stand(gms: set[int]) -> dict[Key, list[int | None]]:
    seats = Seat.objects.filter(gm__in=gms, series__kind=Series.Kind.LOGGED, series__winner__isnull=False)
    single = [key for key, game in HOSTED.items() if game.scoring.wins == 1]
    games = Game.objects.filter(series__in=seats.filter(series__game__in=single).values("series"))
    points = {row[0]: row[1:] for row in games.values_list("series", "points_0", "points_1")}
    sides = defaultdict(list)
    columns = ("series", "series__game", "series__played_on", "number", "gm", "wins")
    for series, game, day, seat, gm, wins in seats.values_list(*columns):
        sides[series, game, day].append((gm, points[series][seat] if series in points else wins))
    known: dict[Key, list[int | None]] = defaultdict(list)
    for (series, game, day), pair in sides.items():
        known[game, day, frozenset(pair)].append(series)
    return known
