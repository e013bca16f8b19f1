"""Writing a Series down: when it opens, and once when it ends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction

from accounts.models import GM
from decks.plans import Plan
from matches.games import HostedGame, Table
from matches.models import Game, Matchup, Seat, Series, SeriesLog
from matches.provenance import cards_with_own_figures
from rules.engine import Match
from rules.results import Result

# Each is called with a Series inside the transaction that finishes it, once its Games are indexed.
FINISHED: list[Callable[[Series], None]] = []


@dataclass(frozen=True)
class Entrant:
    gm: GM
    plan: Plan
    bot: str


@transaction.atomic
def open_series(*, game: HostedGame, table: Table, entrants: Sequence[Entrant], kind: str, seed: int) -> Series:
    for entrant in entrants:
        game.rules.require_bot(entrant.bot)
    host = entrants[0].gm
    private_to = host if kind == Series.Kind.EXHIBITION and not host.is_house else None
    series = Series.objects.create(
        game=game.rules.key,
        format=table.format,
        kind=kind,
        seed=seed,
        private_to=private_to,
        why_unrated=_why_unrated(kind, entrants),
    )
    Seat.objects.bulk_create(
        Seat(series=series, number=number, gm=one.gm, bot=one.bot, deck=one.plan.stored, deck_name=one.plan.name[:80])
        for number, one in enumerate(entrants)
    )
    SeriesLog.objects.create(series=series, rules_version=game.rules.version, setup=msgspec.to_builtins(table.setup))
    return series


def _why_unrated(kind: str, entrants: Sequence[Entrant]) -> str:
    if kind == Series.Kind.EXHIBITION:
        return "It is an exhibition."
    if kind == Series.Kind.PLAYED and any(entrant.bot for entrant in entrants):
        return "A bot played."
    if any(cards_with_own_figures(entrant.plan) for entrant in entrants):
        return "A card has a GM's own figures."
    return ""


@transaction.atomic
def record(series: Series, match: Match[Any, Any, Any]) -> bool:
    """Returns whether this call was the one that finished the Series."""
    result = match.result()
    # Of two workers that were handed the same job, only one finds the Series still running.
    running = Series.objects.filter(pk=series.pk, status=Series.Status.RUNNING)
    if not running.update(status=Series.Status.FINISHED, winner=result.winner):
        return False
    series.status, series.winner = Series.Status.FINISHED, result.winner
    SeriesLog.objects.filter(series=series).update(decisions=match.decisions, events=match.events)
    for number, wins in enumerate(result.score):
        series.seats.filter(number=number).update(wins=wins)
    _index(series, result)
    for listener in FINISHED:
        listener(series)
    return True


def _index(series: Series, result: Result) -> None:
    games = Game.objects.bulk_create(
        Game(
            series=series,
            number=number,
            winner=game.winner,
            home=game.home,
            overtime=game.overtime,
            theme=game.theme,
            **_pair("points", game.points),
        )
        for number, game in enumerate(result.games, 1)
    )
    Matchup.objects.bulk_create(
        Matchup(
            game=row,
            position=matchup.position,
            stat=matchup.stat,
            **_pair("card", matchup.cards),
            **_pair("player", matchup.players),
            **_pair("points", matchup.points),
        )
        for row, game in zip(games, result.games, strict=True)
        for matchup in game.matchups
    )


def _pair(column: str, values: Sequence[object]) -> dict[str, Any]:
    return {f"{column}_{seat}": value for seat, value in enumerate(values)}


def stop(series_id: int, why: str) -> None:
    """A stopped Series counts for nobody."""
    Series.objects.filter(pk=series_id, status=Series.Status.RUNNING).update(
        status=Series.Status.STOPPED, why_stopped=why
    )
