"""The court in SVG units. It is drawn with the hoop under attack at the top, and a hex is 20 units across."""

import math
from dataclasses import dataclass
from functools import cache

from rules.hexhoops.attempts import CLOSE_RANGE
from rules.hexhoops.court import HALF_LENGTH, HOOPS, THREE_POINT_LINE, Hex, Pose, along, neighbours, within

RADIUS = 10
HALF_HEIGHT = RADIUS * math.sqrt(3) / 2
ARROWS = "↑↗↘↓↙↖"
COMPASS = ("up", "up right", "down right", "down", "down left", "up left")


def centre(at: Hex | Pose, offense: int = 0) -> tuple[float, float]:
    side = 1 - 2 * offense
    return 1.5 * RADIUS * at[1] * side, round(-HALF_HEIGHT * along((at[0], at[1])) * side, 1)


def on_screen(facing: int, offense: int) -> int:
    """Sixths of a turn, clockwise from straight up."""
    return (facing + 3 * offense) % 6


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    angle: int

    @classmethod
    def of(cls, pose: Pose, offense: int = 0) -> "Spot":
        return cls(*centre(pose, offense), 60 * on_screen(pose[2], offense))


def view_box(lowest: int = 0) -> str:
    """From the baseline at the top down to the hexes that lie `lowest` half hexes from the halfway line."""
    top = -HALF_HEIGHT * (2 * HALF_LENGTH + 1)
    return f"-117 {top - 2:.0f} 234 {HALF_HEIGHT * (1 - lowest) - top + 4:.0f}"


@cache
def _outline(hexes: int) -> str:
    """Around every hex within this distance of the upper hoop."""
    inside, (hoop_x, hoop_y) = within(HOOPS[0], hexes), centre(HOOPS[0])
    corners = set()
    for at in inside:
        around = neighbours(at)
        for pair in zip(around, around[1:] + around[:1], strict=True):
            if not inside.issuperset(pair):
                xs, ys = zip(*map(centre, (at, *pair)), strict=True)
                corners.add((round(sum(xs) / 3), round(sum(ys) / 3)))
    in_order = sorted(corners, key=lambda corner: math.atan2(corner[1] - hoop_y, corner[0] - hoop_x))
    baseline = round(-HALF_HEIGHT * (2 * HALF_LENGTH + 1))
    return " ".join(f"{x},{max(y, baseline)}" for x, y in in_order)


def markings() -> dict[str, str]:
    return {"arc": _outline(THREE_POINT_LINE - 1), "paint": _outline(CLOSE_RANGE)}
