"""Bench contests: Sixth Man, Free Throws and overtime. They use printed figures, without modifiers."""

from collections.abc import Sequence

from rules.engine import SEATS
from rules.legends.cards import Stat
from rules.legends.matchup import higher
from rules.legends.table import Table
from rules.prompts import Choose, Flow

CONTESTS = {"sixth_man": "Sixth Man", "free_throws": "Free Throws", "overtime": "Overtime"}


def pick_together(table: Table, kind: str) -> Flow[Sequence[int]]:
    return (yield tuple(Choose(kind, seat, table.teams[seat].bench) for seat in SEATS))


def hold_contest(table: Table, key: str, players: Sequence[int], stat: Stat, scorers: Sequence[int] = ()) -> int | None:
    """Returns the winning seat, which gains a point if it is among the `scorers`."""
    values = [table.card(seat, players[seat]).back.get(stat) for seat in SEATS]
    winner = higher(*values)
    points = [int(seat == winner and seat in scorers) for seat in SEATS]
    for seat in SEATS:
        table.teams[seat].points += points[seat]
    table.announce(
        "contest",
        key=key,
        name=CONTESTS[key],
        players=list(players),
        stat=stat,
        values=values,
        winner=winner,
        points=points,
    )
    return winner
