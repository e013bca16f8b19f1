"""Writing a Series down: when it opens, and once when it ends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F

from accounts.models import GM
from decks.models import Deck
from decks.plans import Plan
from matches.games import HostedGame, LaidTable
from matches.masking import mask_of
from matches.models import Game, Matchup, Seat, Series, SeriesLog
from matches.provenance import OWN_FIGURES, cards_with_own_figures
from rules.engine import Match
from rules.errors import Refusal
from rules.results import Result

# Each is called with a Series inside the transaction that finishes it, once its Games are indexed.
FINISHED: list[Callable[[Series], None]] = []
# Each is called with a Series' id, under its lock. One that hears of a resumption may refuse it.
STOPPED: list[Callable[[int], None]] = []
RESUMED: list[Callable[[int], None]] = []


@dataclass(frozen=True)
class Entrant:
    gm: GM
    plan: Plan | None
    bot: str = ""


def plans_of(entrants: Sequence[Entrant]) -> list[Plan]:
    return [entrant.plan for entrant in entrants if entrant.plan]


@transaction.atomic
def open_series(
    *,
    game: HostedGame,
    table: LaidTable,
    entrants: Sequence[Entrant],
    kind: str,
    seed: int,
    pace: str = "",
    turn_seconds: int | None = None,
    suggestions: bool = True,
) -> Series:
    for entrant in entrants:
        if entrant.bot or not pace:
            game.rules.require_bot(entrant.bot)
    host = entrants[0].gm
    private = kind in (Series.Kind.EXHIBITION, Series.Kind.LOGGED)
    series = Series.objects.create(
        game=game.rules.key,
        format=table.format,
        kind=kind,
        seed=seed,
        pace=pace,
        turn_seconds=turn_seconds,
        suggestions=suggestions,
        private_to=host if private and not host.is_house else None,
        why_unrated=_why_unrated(kind, entrants) or table.why_unrated,
    )
    Seat.objects.bulk_create(_seat(series, number, entrant) for number, entrant in enumerate(entrants))
    SeriesLog.objects.create(series=series, rules_version=game.rules.version, setup=msgspec.to_builtins(table.setup))
    return series


def _seat(series: Series, number: int, entrant: Entrant) -> Seat:
    seat = Seat(series=series, number=number, gm=entrant.gm, bot=entrant.bot)
    if plan := entrant.plan:
        seat.deck, seat.deck_name = plan.stored, (plan.stored and mask_of(plan.stored)) or plan.name[:80]
        seat.deck_was_public = plan.stored is not None and plan.stored.visibility == Deck.Visibility.PUBLIC
    return seat


def _why_unrated(kind: str, entrants: Sequence[Entrant]) -> str:
    if kind == Series.Kind.EXHIBITION:
        return "It is an exhibition."
    if kind == Series.Kind.PLAYED and any(entrant.bot for entrant in entrants):
        return "A bot played."
    if any(map(cards_with_own_figures, plans_of(entrants))):
        return OWN_FIGURES
    return ""


@transaction.atomic
def record(series: Series, match: Match[Any, Any, Any]) -> bool:
    """Writes down a Series that bots played in one go. Returns whether this call was the one that finished it."""
    running = Series.objects.filter(pk=series.pk, status=Series.Status.RUNNING)
    # Of two workers that were handed the same job, only one finds the Series still running.
    if not running.select_for_update().values_list("pk"):
        return False
    SeriesLog.objects.filter(series=series).update(decisions=match.decisions, events=match.events)
    finish(series, match.result())
    return True


def finish(
    series: Series, result: Result, ending: str = Series.Ending.PLAYED_OUT, status: str = Series.Status.FINISHED
) -> None:
    """The caller holds the running Series' lock, and has saved its log."""
    series.status, series.winner, series.ending = status, result.winner, ending
    series.version += 1
    series.save(update_fields=["status", "winner", "ending", "version"])
    for number, wins in enumerate(result.score):
        series.seats.filter(number=number).update(wins=wins, prompt=None, deadline=None)
    _index(series, result)
    if series.finished:
        for listener in FINISHED:
            listener(series)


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


@transaction.atomic
def stop(series_id: int, why: str) -> None:
    """A stopped Series counts for nobody."""
    running = Series.objects.filter(pk=series_id, status=Series.Status.RUNNING)
    if running.update(status=Series.Status.STOPPED, why_stopped=why, version=F("version") + 1):
        Seat.objects.filter(series=series_id).update(prompt=None, deadline=None)
        for listener in STOPPED:
            listener(series_id)


@transaction.atomic
def resume(series_id: int, stopped_for: str) -> None:
    """Takes back a `stop`, if that is why the Series is stopped."""
    stopped = Series.objects.filter(pk=series_id, status=Series.Status.STOPPED, why_stopped=stopped_for)
    if not stopped.update(status=Series.Status.RUNNING, why_stopped="", version=F("version") + 1):
        raise Refusal("Its Series has been deleted, or has ended in another way.")
    for listener in RESUMED:
        listener(series_id)
