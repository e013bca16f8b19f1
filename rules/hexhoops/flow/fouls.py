"""Baskets, fouls and free throws."""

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
            roll, bonus = table.roll(), table.stat(fouled, "shot") + FREE_THROW_BONUS
            table.emit("free_throw", player=fouled, roll=roll, bonus=bonus, made=roll + bonus >= TARGETS[OPEN])
    if seat == floor.offense:
        return Ending("offensive_foul", DEAD_BALL, floor.defense)
    return Ending("foul", DEAD_BALL, floor.defense if throws else floor.offense)
