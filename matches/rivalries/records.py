"""A rivalry's figures. Each pair is (the first GM's, the opponent's)."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from django.db.models import Count, Exists, OuterRef

from accounts.models import GM
from matches.models import Game, Series
from matches.records.players import PlayerRecord, top_players
from matches.records.scope import Scope
from matches.records.tallies import IN_ORDER, Pair, Split, Streaks, splits, streaks, won_lost

PLAYERS = 5
COLUMNS = (
    "played_on", "kind", "format", "deck_name", "won", "games_won", "games_lost", "points_for", "points_against",
    "sweep", "comeback", "decider",
)  # fmt: skip


@dataclass(frozen=True)
class Rivalry:
    gm: GM
    opponent: GM
    series: Pair
    games: Pair
    points: Pair
    streaks: Streaks
    sweeps: Pair
    comebacks: Pair
    deciders: Pair
    overtimes: Pair
    home: Pair  # the Games in which the first GM was at home
    away: Pair
    with_points: int  # the Series whose Games' points are known
    with_home: int  # and those that say who was at home
    by_kind: list[Split]
    by_format: list[Split]
    by_deck: list[Split]
    by_opponent_deck: list[Split]
    by_theme: list[Split]  # of Games
    players: list[PlayerRecord]
    opponent_players: list[PlayerRecord]
    leads: list[tuple[date, int]]  # the first GM's lead after each Series


def rivalry(gm: GM, opponent: GM, scope: Scope) -> Rivalry:
    outcomes = scope.outcomes(gm=gm, opponent=opponent)
    met = list(outcomes.order_by(*IN_ORDER).values_list(*COLUMNS, named=True))
    games = [
        (theme, winner == seat, None if home is None else home == seat, overtime, count)
        for seat in (0, 1)
        for theme, winner, home, overtime, count in Game.objects.filter(
            series__in=outcomes.filter(seat=seat).values("series")
        )
        .order_by()
        .values_list("theme", "winner", "home", "overtime")
        .annotate(Count("id"))
    ]
    their_decks = scope.outcomes(gm=opponent, opponent=gm).values_list("deck_name", "won").annotate(Count("id"))

    def by(column: str, labels: Mapping[str, str] | None = None) -> list[Split]:
        return splits(((getattr(one, column), one.won, 1) for one in met), labels)

    return Rivalry(
        gm=gm,
        opponent=opponent,
        series=won_lost((one.won, 1) for one in met),
        games=(sum(one.games_won for one in met), sum(one.games_lost for one in met)),
        points=(sum(one.points_for for one in met), sum(one.points_against for one in met)),
        streaks=streaks([one.won for one in met]),
        sweeps=won_lost((one.won, one.sweep) for one in met),
        comebacks=won_lost((one.won, one.comeback) for one in met),
        deciders=won_lost((one.won, one.decider) for one in met),
        overtimes=won_lost((won, count) for _, won, _, overtime, count in games if overtime),
        home=won_lost((won, count) for _, won, at_home, _, count in games if at_home),
        away=won_lost((won, count) for _, won, at_home, _, count in games if at_home is False),
        with_points=sum(one.points_for + one.points_against > 0 for one in met),
        with_home=outcomes.filter(Exists(Game.objects.filter(series=OuterRef("series"), home__isnull=False))).count(),
        by_kind=by("kind", dict(Series.Kind.choices)),
        by_format=by("format", scope.formats),
        by_deck=by("deck_name"),
        by_opponent_deck=splits((name, not won, count) for name, won, count in their_decks),
        by_theme=splits((theme, won, count) for theme, won, _, _, count in games),
        players=top_players(outcomes, scope, PLAYERS),
        opponent_players=top_players(outcomes, scope, PLAYERS, theirs=True),
        leads=list(zip((one.played_on for one in met), accumulate(1 if one.won else -1 for one in met), strict=True)),
    )


@dataclass(frozen=True)
class Duel(Split):
    """A figure as the first GM's and the opponent's."""

    basis: str = ""  # the Series that it comes from, if only some have it


def duels(record: Rivalry, scope: Scope) -> list[Duel]:
    """The figures that this game has, and that at least one of these Series records."""
    scoring, every = scope.scoring, sum(record.series)
    several = scoring.wins > 1
    rows = (
        ("Games", record.games, every * several),
        (scoring.points_name, record.points, record.with_points),
        ("Longest streak", record.streaks.longest, every),
        ("Sweeps", record.sweeps, every * several),
        (f"Comebacks from 0–{scoring.wins - 1}", record.comebacks, record.with_points * several),
        ("Deciding Games", record.deciders, every * several),
        ("Overtimes", record.overtimes, record.with_points * scoring.overtime),
        ("Games won at home", (record.home[0], record.away[1]), record.with_home),
        ("Games won away", (record.away[0], record.home[1]), record.with_home),
    )
    return [
        Duel(name, *pair, f"from {some:,} of {every:,} Series" if some < every else "")
        for name, pair, some in rows
        if some
    ]
