"""Baskets, fouls and free throws."""

from rules.engine import SEATS
from rules.hexhoops.attempts import TARGETS
from rules.hexhoops.court import points_from
from rules.hexhoops.flow.table import Ending, Table
from rules.hexhoops.players import seat_of
from rules.hexhoops.positioning import OPEN
from rules.hexhoops.state import DEAD_BALL, INBOUND

FOULS_TO_GIVE = 5
FREE_THROW_BONUS = 1


def score(table: Table, lucky: bool = False) -> Ending:
    floor = table.floor
    table.emit(
        "basket", player=floor.handler, points=points_from(floor.pose(floor.handler), floor.offense), lucky=lucky
    )
    return Ending("basket", INBOUND, floor.defense)


def foul(table: Table, player: int, fouled: int, shooting: bool) -> Ending:
    floor, seat = table.floor, seat_of(player)
    throws = 2 if floor.team_fouls(seat) >= FOULS_TO_GIVE else int(shooting)
    table.emit("foul", player=player, on=fouled, offensive=seat == floor.offense, free_throws=throws)
    for _ in range(throws):
        if not table.target_reached:
            _free_throw(table, fouled)
    if seat == floor.offense:
        return Ending("offensive_foul", DEAD_BALL, floor.defense)
    return Ending("foul", DEAD_BALL, floor.defense if throws else floor.offense)


def shoot_out(table: Table) -> None:
    """Each side's best shooter takes a free throw, until one makes it and the other misses."""
    floor = table.floor
    table.emit("shoot_out", possessions=floor.possession)
    while floor.points[0] == floor.points[1]:
        for seat in SEATS:
            _free_throw(table, max(floor.lineups[seat], key=lambda player: table.stat(player, "shot")))


def _free_throw(table: Table, player: int) -> None:
    roll, bonus = table.roll(), table.stat(player, "shot") + FREE_THROW_BONUS
    table.emit("free_throw", player=player, roll=roll, bonus=bonus, made=roll + bonus >= TARGETS[OPEN])
