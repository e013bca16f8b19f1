"""Where a player can get to, and by which route."""

from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from rules.hexhoops.court import FACINGS, HOOPS, Hex, Pose, ahead, step
from rules.hexhoops.players import seat_of
from rules.hexhoops.positioning import screened_hexes, sealed_off
from rules.hexhoops.state import Floor

PIVOT, IN_VISION, OUT_OF_VISION = 1, 1, 2

# For each pose in reach, what it costs and the pose before it. Shared between callers, so never changed.
Reach: TypeAlias = dict[Pose, tuple[int, Pose]]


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
        return ground._replace(checkers=frozenset(floor.at(it) for it in floor.defenders if it not in floor.stopped))
    return ground._replace(screened=screened_hexes(floor, player))


def reach(floor: Floor, player: int, move: int) -> Reach:
    return _search(floor.pose(player), move, Ground(*ground_for(floor, player)[:2]))


def safe_reach(floor: Floor, player: int, move: int) -> Reach:
    """The part of his reach that takes no BBIQ roll."""
    return _search(floor.pose(player), move, ground_for(floor, player))


def route(floor: Floor, player: int, move: int, end: Pose) -> list[tuple[Pose, int]]:
    """Each pose on the way and its cost: the cheapest way that needs no roll, or else the cheapest of all."""
    found = reach(floor, player, move)
    steps, ground = _steps_to(found, end), ground_for(floor, player)
    befores = [floor.pose(player), *(pose for pose, _ in steps)]
    if any(
        pose[:2] != before[:2] and ground.tests(before, pose[:2], cost)
        for before, (pose, cost) in zip(befores, steps, strict=False)
    ) and end in (safe := safe_reach(floor, player, move)):
        return _steps_to(safe, end)
    return steps


def _steps_to(found: Reach, end: Pose) -> list[tuple[Pose, int]]:
    steps = []
    while found[end][0]:
        spent, before = found[end]
        steps.append((end, spent - found[before][0]))
        end = before
    return steps[::-1]


@cache
def _ways_on(pose: Pose) -> tuple[tuple[Pose, Hex | None, int], ...]:
    q, r, facing = pose
    ways: list[tuple[Pose, Hex | None, int]] = []
    for turn in FACINGS:
        to = step(pose, facing + turn)
        ways.append(((*to, facing), to, IN_VISION if turn in (0, 1, 5) else OUT_OF_VISION))
    return (*ways, ((q, r, (facing + 1) % 6), None, PIVOT), ((q, r, (facing - 1) % 6), None, PIVOT))


# A bot, the prompt's check and the move itself all ask the same question in a row.
@lru_cache(maxsize=32)
def _search(start: Pose, move: int, ground: Ground) -> Reach:
    bounds, blocked, screened, checkers = ground
    careful = bool(screened or checkers)
    found: Reach = {start: (0, start)}
    by_cost: list[list[Pose]] = [[start], *([] for _ in range(move))]
    for spent in range(move):
        for pose in by_cost[spent]:
            if found[pose][0] < spent:
                continue
            for after, to, cost in _ways_on(pose):
                total = spent + cost
                if total > move or (after in found and found[after][0] <= total):
                    continue
                if to and (to in blocked or to not in bounds or (careful and ground.tests(pose, to, cost))):
                    continue
                found[after] = total, pose
                by_cost[total].append(after)
    return found
