"""The history as a sheet. The score is in two columns, since a spreadsheet would turn 3-1 into a date."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import QuerySet, Sum

from matches.batching import batches
from matches.models import Game, Seat, Series
from rules.errors import Refusal

MOST_SERIES = 25_000
HEADER = (
    "Date", "GM", "Opponent", "GM wins", "Opponent wins", "Winner", "GM points", "Opponent points", "Game", "Format",
    "GM deck", "Opponent deck", "Kind", "Status", "Ending", "Series",
)  # fmt: skip


def history_rows(series: QuerySet[Series], first: Collection[int] = ()) -> Iterator[tuple[Any, ...]]:
    """Every Series that has a winner, oldest first. A GM whose id is in `first` goes in the GM column."""
    columns = ("pk", "played_on", "winner", "game", "format", "kind", "status", "ending")
    ended = series.exclude(winner=None).order_by("played_on", "pk").values_list(*columns, named=True)
    rows = list(ended[: MOST_SERIES + 1])
    if len(rows) > MOST_SERIES:
        raise Refusal(f"An export holds up to {MOST_SERIES:,} Series. Narrow it by GM or by date.")
    yield HEADER
    for batch in batches(rows):
        ids, seats = [row.pk for row in batch], defaultdict(list)
        fields = ("series", "number", "gm", "gm__name", "wins", "deck_name")
        for seat in Seat.objects.filter(series__in=ids).values_list(*fields, named=True):
            seats[seat.series].append(seat)
        games = Game.objects.filter(series__in=ids).order_by().values_list("series")
        points = {row[0]: row[1:] for row in games.annotate(Sum("points_0"), Sum("points_1"))}
        for row in batch:
            one, other = sorted(seats[row.pk], key=lambda seat: seat.gm not in first)
            scored = points.get(row.pk, (None, None))
            yield (
                *(row.played_on, one.gm__name, other.gm__name, one.wins, other.wins),
                *(seats[row.pk][row.winner or 0].gm__name, scored[one.number], scored[other.number]),
                *(row.game, row.format, one.deck_name, other.deck_name, row.kind, row.status, row.ending, row.pk),
            )
