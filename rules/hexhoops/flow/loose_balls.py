"""Loose balls and rebounds. Nobody is asked anything: to go for the ball is never the wrong choice."""

from collections.abc import Sequence

from rules.engine import SEATS
from rules.hexhoops.attempts import TARGETS
from rules.hexhoops.court import Hex, distance, step
from rules.hexhoops.flow.moving import move
from rules.hexhoops.flow.scoring import score
from rules.hexhoops.flow.table import Ending, Table
from rules.hexhoops.movement import reach
from rules.hexhoops.players import seat_of
from rules.hexhoops.positioning import OPEN
from rules.hexhoops.state import DEAD_BALL, LIVE_BALL

LUCKY_BOUNCE = 6
MOST_TURNS = 8  # of a chase. Only a ball that is walled in could take more


def loose_ball(table: Table) -> Ending | None:
    floor = table.floor
    direction, hexes = table.roll(6), table.roll(6)
    table.emit("loose_ball", player=floor.handler, rebound=False, direction=direction, hexes=hexes)
    facing = floor.pose(floor.handler)[2]
    return _follow(table, floor.at(floor.handler), facing + direction - 1, hexes, "loose_ball")


def rebound(table: Table) -> Ending | None:
    floor = table.floor
    direction, hexes = table.roll(6), table.roll(6)
    if direction == LUCKY_BOUNCE:
        return score(table, lucky=True)
    table.emit("loose_ball", player=floor.handler, rebound=True, direction=direction, hexes=hexes)
    # Counted clockwise from the backboard, whose place the lucky 6 takes.
    return _follow(table, floor.hoop, 3 * floor.offense + direction, hexes, "rebound")


def _follow(table: Table, origin: Hex, direction: int, hexes: int, kind: str) -> Ending | None:
    floor = table.floor
    tried = {*floor.stopped, *([floor.handler] if kind == "loose_ball" else [])}
    for gone in range(1, hexes + 1):
        at = step(origin, direction, gone)
        if at not in floor.in_bounds:
            table.emit("bounce", to=[*at], out=True)
            return Ending("out_of_bounds" if kind == "loose_ball" else "missed_out", DEAD_BALL, floor.defense)
        near = [it for it in floor.attackers + floor.defenders if it not in tried and distance(floor.pose(it), at) <= 1]
        if near or gone == hexes:
            table.emit("bounce", to=[*at], out=False)
        while near:
            rivals = _best_of_each_side(table, near, kind)
            if (player := _grab(table, rivals, kind)) is not None:
                return _gain(table, player, kind)
            tried.update(rivals)
            near = [it for it in near if it not in tried]
    return _gain(table, _chase(table, at), kind)


def _hands(table: Table, player: int, kind: str) -> int:
    stats = ("rebound",) if kind == "rebound" else ("steal", "dribble", "rebound")
    return max(table.stat(player, stat) for stat in stats)


def _best_of_each_side(table: Table, players: Sequence[int], kind: str) -> list[int]:
    sides = ([player for player in players if seat_of(player) == seat] for seat in SEATS)
    return [max(side, key=lambda player: _hands(table, player, kind)) for side in sides if side]


def _grab(table: Table, rivals: Sequence[int], kind: str) -> int | None:
    tries = [{"player": player, "roll": table.roll(), "bonus": _hands(table, player, kind)} for player in rivals]
    scores = [it["roll"] + it["bonus"] for it in tries]
    if len(rivals) == 1:
        winner = rivals[0] if scores[0] >= TARGETS[OPEN] else None
    else:
        winner = rivals[scores.index(max(scores))] if scores[0] != scores[1] else None
    table.emit("grab", tries=tries, player=winner)
    return winner


def _chase(table: Table, ball: Hex) -> int:
    """The coaches take turns to run their nearest player at the ball, until one is next to it."""
    floor = table.floor

    def nearest(seat: int) -> int:
        return min(floor.able(seat), key=lambda player: distance(floor.pose(player), ball))

    first = _first_to_go(table, [nearest(seat) for seat in SEATS], ball)
    for turn in range(MOST_TURNS):
        player = nearest((first + turn) % 2)
        if distance(floor.pose(player), ball) > 1:
            allowance = table.stat(player, "move")
            poses = reach(floor, player, allowance)
            move(table, player, allowance, min(poses, key=lambda it: (max(1, distance(it, ball)), poses[it])))
        if distance(floor.pose(player), ball) <= 1:
            break
    return player


def _first_to_go(table: Table, rivals: Sequence[int], ball: Hex) -> int:
    leads = [-distance(table.floor.pose(player), ball) for player in rivals]
    while leads[0] == leads[1]:
        tries = [{"player": player, "roll": table.roll(), "bonus": table.bbiq(player)} for player in rivals]
        table.emit("race", tries=tries)
        leads = [it["roll"] + it["bonus"] for it in tries]
    return leads.index(max(leads))


def _gain(table: Table, player: int, kind: str) -> Ending | None:
    table.emit("ball", player=player, by=kind)
    if seat_of(player) == table.floor.offense:
        return None
    return Ending("rebound" if kind == "rebound" else "turnover", LIVE_BALL, table.floor.defense)
