"""What a Series that counts means for each of its GMs."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from accounts.models import GM
from matches.models import Game, Outcome, Seat, Series

SERIES_FIELDS = ("pk", "game", "kind", "format", "played_on", "winner", "ending", "why_unrated")


def outcomes_of(ids: Collection[int]) -> Iterator[Outcome]:
    seats = by_series(Seat, ids, "gm", "gm__kind", "gm__host", "deck", "deck__owner", "deck_name", "wins")
    games = by_series(Game, ids, "winner", "points_0", "points_1")
    for series in Series.objects.counted().filter(pk__in=ids).order_by().values_list(*SERIES_FIELDS, named=True):
        pair, played = seats[series.pk], games[series.pk]
        if pair[0].gm == pair[1].gm:
            continue
        points = sum(game.points_0 for game in played), sum(game.points_1 for game in played)
        margins = [game.points_0 - game.points_1 for game in played]
        between_members = all(seat.gm__kind == GM.Kind.MEMBER for seat in pair)
        shared = {
            **{name: getattr(series, name) for name in ("game", "kind", "format", "played_on")},
            **_feats(series, [seat.wins for seat in pair], [game.winner for game in played]),
            "between_members": between_members,
            "rated": between_members and not series.why_unrated,
        }
        for number, (own, other) in enumerate((pair, pair[::-1])):
            yield Outcome(
                series_id=series.pk,
                seat=number,
                gm_id=own.gm,
                opponent_id=other.gm,
                # One GM's word, or a win over a bot, is no part of the record of another GM's deck.
                deck_id=own.deck if between_members or own.deck__owner == (own.gm__host or own.gm) else None,
                deck_name=own.deck_name,
                won=series.winner == number,
                games_won=own.wins,
                games_lost=other.wins,
                points_for=points[number],
                points_against=points[1 - number],
                widest_win=max([0, *(-margin if number else margin for margin in margins)]),
                **shared,
            )


def _feats(series: Any, wins: list[int], game_winners: list[int]) -> dict[str, bool]:
    needed, conceded = wins[series.winner], wins[1 - series.winner]
    whole = series.ending == Series.Ending.PLAYED_OUT and needed > 1
    decider = whole and conceded == needed - 1
    comeback = decider and game_winners[:conceded] == [1 - series.winner] * conceded
    return {"sweep": whole and not conceded, "decider": decider, "comeback": comeback}


def by_series(model: Any, ids: Collection[int], *fields: str) -> dict[int, list[Any]]:
    found = defaultdict(list)
    rows = model.objects.filter(series__in=ids).order_by("series_id", "number")
    for row in rows.values_list("series", *fields, named=True):
        found[row.series].append(row)
    return found
