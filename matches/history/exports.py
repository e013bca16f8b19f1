"""The history as a sheet. The score is in two columns, since a spreadsheet would turn 3-1 into a date."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from accounts.models import GM
from matches.batching import batches
from matches.models import Fixture, Game, League, LoggedResult, Seat, Series
from matches.records.outcomes import by_series
from matches.results.scorecards import dashed
from rules.errors import Refusal

MOST_SERIES = 25_000
HEADER = (
    "Date", "GM", "Opponent", "GM wins", "Opponent wins", "Winner", "GM points", "Opponent points", "Game", "Format",
    "GM deck", "Opponent deck", "Kind", "Status", "Ending", "Series", "League", "Game by Game", "Note",
)  # fmt: skip


def history_rows(series: QuerySet[Series], viewer: GM | None, first: Collection[int] = ()) -> Iterator[tuple[Any, ...]]:
    """Every Series that has a winner, oldest first. A GM whose id is in `first` goes in the GM column."""
    columns = ("pk", "played_on", "winner", "game", "format", "kind", "status", "ending")
    ended = series.exclude(winner=None).order_by("played_on", "pk").values_list(*columns, named=True)
    rows = list(ended[: MOST_SERIES + 1])
    if len(rows) > MOST_SERIES:
        raise Refusal(f"An export holds up to {MOST_SERIES:,} Series. Narrow it by GM or by date.")
    own = LoggedResult.objects.involving(viewer).exclude(note="") if viewer else LoggedResult.objects.none()
    notes, leagues = dict(own.values_list("series", "note")), League.objects.visible_to(viewer)
    yield HEADER
    for batch in batches(rows):
        ids = [row.pk for row in batch]
        seats = by_series(Seat, ids, "number", "gm", "gm__name", "wins", "deck_name")
        games = by_series(Game, ids, "points_0", "points_1", "winner")
        league_names = _league_names(ids, leagues)
        for row in batch:
            pair, played = seats[row.pk], games[row.pk]
            one, other = sorted(pair, key=lambda seat: seat.gm not in first)
            points = [(game.points_0, game.points_1)[:: -1 if one.number else 1] for game in played]
            totals = map(sum, zip(*points, strict=True)) if played else (None, None)
            each = (_game(scored, pair[game.winner].gm__name) for scored, game in zip(points, played, strict=True))
            yield (
                *(
                    row.played_on,
                    one.gm__name,
                    other.gm__name,
                    one.wins,
                    other.wins,
                    pair[row.winner or 0].gm__name,
                    *totals,
                ),
                *(row.game, row.format, one.deck_name, other.deck_name, row.kind, row.status, row.ending, row.pk),
                *(league_names.get(row.pk), ", ".join(each), notes.get(row.pk)),
            )


def _game(points: Sequence[int], winner: str) -> str:
    """With a dash that a spreadsheet does not read as a date's."""
    return dashed(points) + (f" ({winner})" if points[0] == points[1] else "")


def _league_names(ids: list[int], leagues: QuerySet[League]) -> dict[int, str]:
    logged = LoggedResult.objects.filter(series__in=ids, league__in=leagues).values_list("series", "league__name")
    fixtures = Fixture.objects.filter(series__in=ids, season__league__in=leagues)
    return dict(logged) | dict(fixtures.values_list("series", "season__league__name"))
