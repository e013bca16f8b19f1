"""Where a player can get to, and by which route."""

from functools import lru_cache
from typing import NamedTuple

from rules.hexhoops.court import HOOPS, Hex, Pose, ahead
from rules.hexhoops.players import seat_of
from rules.hexhoops.positioning import screened_hexes, sealed_off
from rules.hexhoops.reach import IN_VISION, Reach
from rules.hexhoops.state import Floor

# A bot, the prompt's check and the move itself all ask the same question in a row.
_search = lru_cache(maxsize=32)(Reach)


class Ground(NamedTuple):
    """The court as one player finds it."""

    bounds: frozenset[Hex]
    blocked: frozenset[Hex]
    screened: frozenset[Hex] = frozenset()  # entering one of these takes a BBIQ roll
    checkers: frozenset[Hex] = frozenset()  # so does moving within his Field of Vision while facing one of these

    def allows(self, at: Hex) -> bool:
        return at in self.bounds and at not in self.blocked

    def tests(self, pose: Pose, to: Hex, cost: int) -> bool:
        return to in self.screened or (cost == IN_VISION and ahead(pose) in self.checkers)


def ground_for(floor: Floor, player: int) -> Ground:
    blocked = {pose[:2] for other, pose in enumerate(floor.poses) if pose and other != player} | {*HOOPS}
    if floor.loose:
        return Ground(floor.in_bounds, frozenset(blocked))
    attacking = seat_of(player) == floor.offense
    ground = Ground(floor.in_bounds, frozenset(blocked if attacking else blocked | sealed_off(floor, player)))
    if player in floor.tested:
        return ground
    if attacking:
        return ground._replace(checkers=frozenset(floor.at(it) for it in floor.able(floor.defense)))
    return ground._replace(screened=screened_hexes(floor, player))


def reach(floor: Floor, player: int, move: int) -> Reach:
    ground = ground_for(floor, player)
    return _search(floor.pose(player), move, ground.bounds, ground.blocked, frozenset())


def safe_reach(floor: Floor, player: int, move: int) -> Reach:
    """The part of his reach that takes no BBIQ roll."""
    ground = ground_for(floor, player)
    return _search(floor.pose(player), move, ground.bounds, ground.blocked | ground.screened, ground.checkers)


def route(floor: Floor, player: int, move: int, end: Pose) -> list[tuple[Pose, int]]:
    """Each pose on the way and its cost: the cheapest way that needs no roll, or else the cheapest of all."""
    safe = safe_reach(floor, player, move)
    return (safe if end in safe else reach(floor, player, move)).steps_to(end)
