"""The court's geometry, in axial coordinates. The centre is (0, 0), and seat 0 attacks towards positive `q`."""

from collections.abc import Container
from functools import cache
from typing import TypeAlias

Hex: TypeAlias = tuple[int, int]
Pose: TypeAlias = tuple[int, int, int]  # a hex, and a facing

# By facing, clockwise from the way that seat 0 attacks.
DIRECTIONS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
FACINGS = range(len(DIRECTIONS))
HALF_LENGTH = 14
HALF_WIDTH = 7
HOOPS: tuple[Hex, Hex] = ((12, 0), (-12, 0))  # the one that each seat attacks
THREE_POINT_LINE = 7


def along(at: Hex) -> int:
    """How far a hex lies from the halfway line, in half hexes."""
    return 2 * at[0] + at[1]


COURT = frozenset(
    (q, r)
    for r in range(-HALF_WIDTH, HALF_WIDTH + 1)
    for q in range(-2 * HALF_LENGTH, 2 * HALF_LENGTH + 1)
    if abs(along((q, r))) <= 2 * HALF_LENGTH
)
HALVES = (frozenset(at for at in COURT if along(at) >= 0), frozenset(at for at in COURT if along(at) <= 0))


def distance(one: Hex | Pose, other: Hex | Pose) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def step(at: Hex | Pose, direction: int, hexes: int = 1) -> Hex:
    q, r = DIRECTIONS[direction % 6]
    return at[0] + q * hexes, at[1] + r * hexes


def neighbours(at: Hex | Pose) -> list[Hex]:
    return [step(at, direction) for direction in FACINGS]


@cache
def within(at: Hex, hexes: int) -> frozenset[Hex]:
    span = range(-hexes, hexes + 1)
    return frozenset((at[0] + q, at[1] + r) for q in span for r in span if abs(q + r) <= hexes)


def ahead(pose: Pose) -> Hex:
    return step(pose, pose[2])


def sees(pose: Pose, target: Hex | Pose) -> bool:
    """Whether a hex is in the Field of Vision: the 120° cone through the three front hexes, edges included."""
    return pose[2] in _facings_that_see(target[0] - pose[0], target[1] - pose[1])


def facing_towards(at: Hex | Pose, target: Hex | Pose) -> int:
    q, r = target[0] - at[0], target[1] - at[1]
    return max(FACINGS, key=lambda facing: _alignment(facing, q, r))


def _alignment(facing: int, q: int, r: int) -> int:
    dq, dr = DIRECTIONS[facing % 6]
    return dq * q + dr * r + (dq + dr) * (q + r)


@cache
def _facings_that_see(q: int, r: int) -> frozenset[int]:
    # Inside the cone, a hex lines up with the facing at least as well as with the directions 120° to either side.
    return frozenset(
        facing
        for facing in FACINGS
        if (q or r) and _alignment(facing, q, r) >= max(_alignment(facing + 2, q, r), _alignment(facing - 2, q, r))
    )


def for_attack_by(seat: int, pose: Pose) -> Pose:
    """Schemes are drawn at the hoop that seat 0 attacks. This turns one of their spots to either end."""
    return pose if seat == 0 else (-pose[0], -pose[1], (pose[2] + 3) % 6)


def nearest_free(wanted: Hex, taken: Container[Hex], seat: int) -> Hex:
    """In the half that `seat` attacks; of two that are equally near, the one nearer the hoop."""
    if wanted not in taken:
        return wanted
    hoop, side = HOOPS[seat], 1 - 2 * seat
    free = (at for at in HALVES[seat] if at not in taken and at != hoop)
    return min(free, key=lambda at: (distance(at, wanted), distance(at, hoop), side * at[0], side * at[1]))


def points_from(at: Hex | Pose, seat: int) -> int:
    return 3 if distance(at, HOOPS[seat]) >= THREE_POINT_LINE else 2
