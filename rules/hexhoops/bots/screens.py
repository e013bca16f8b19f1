"""Setting a screen for the ball handler."""

from collections.abc import Mapping

from rules.hexhoops.court import Pose, distance, neighbours, sees
from rules.hexhoops.movement import safe_reach
from rules.hexhoops.positioning import on_the_ball
from rules.hexhoops.state import Floor

SHOOTING_RANGE = 11  # from which a Half-Move leads to a Shot
NEAR_THE_BALL = 3


def screen_for_the_ball(floor: Floor, allowances: Mapping[int, int]) -> tuple[int, Pose] | None:
    """Who can get beside the ball handler's defender, and where: as near the ball as may be, and open to the hoop."""
    handler, defender = floor.pose(floor.handler), on_the_ball(floor)
    if floor.actions or floor.clock < 2 or distance(handler, floor.hoop) > SHOOTING_RANGE:
        return None
    if distance(floor.pose(defender), handler) > NEAR_THE_BALL or any(defender == it for _, it in floor.screens):
        return None
    spots = [at for at in neighbours(floor.pose(defender)) if at in floor.in_bounds]
    screens = [
        (player, pose)
        for player, allowance in allowances.items()
        if player != floor.handler and distance(floor.pose(player), floor.pose(defender)) <= allowance + 1
        for pose in safe_reach(floor, player, allowance).on(spots)
        if pose[:2] != floor.at(player)
    ]
    return min(screens, key=lambda it: (distance(it[1], handler), not sees(it[1], floor.hoop)), default=None)
