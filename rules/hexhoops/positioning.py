"""What it means for two players to be near each other: Pressure, screens, posting up and hand checks."""

from rules.hexhoops.court import Hex, Pose, ahead, distance, neighbours, sees, within
from rules.hexhoops.state import Floor

OPEN, GUARDED, CONTESTED = "open", "guarded", "contested"
GUARDING_RANGE = 2


def guards(defender: Pose, handler: Pose) -> bool:
    apart = distance(defender, handler)
    return apart <= GUARDING_RANGE and sees(defender, handler) and (apart == 1 or sees(handler, defender))


def pressure_at(floor: Floor, handler: Pose) -> str:
    """Before any Reaction."""
    near = within(handler[:2], GUARDING_RANGE)
    for defender in floor.defenders:
        pose = floor.pose(defender)
        if pose[:2] in near and guards(pose, handler):
            return GUARDED
    return OPEN


def on_the_ball(floor: Floor, able: bool = False) -> int:
    """The ball handler's defender: the nearest of those who guard him, or else the nearest of all."""
    handler, defenders = floor.pose(floor.handler), floor.able(floor.defense) if able else floor.defenders
    return min(defenders, key=lambda it: (not guards(floor.pose(it), handler), distance(floor.pose(it), handler)))


def posts_up(attacker: Pose, defender: Pose, hoop: Hex) -> bool:
    return (
        distance(attacker, defender) == 1
        and distance(defender, hoop) < distance(attacker, hoop)
        and sees((attacker[0], attacker[1], (attacker[2] + 3) % 6), hoop)
    )


def is_posting_up(floor: Floor, attacker: Pose) -> bool:
    return any(posts_up(attacker, floor.pose(defender), floor.hoop) for defender in floor.defenders)


def posted_up_by(floor: Floor, defender: int) -> list[int]:
    pose, hoop = floor.pose(defender), floor.hoop
    return [attacker for attacker in floor.attackers if posts_up(floor.pose(attacker), pose, hoop)]


def sealed_off(floor: Floor, defender: int) -> set[Hex]:
    """The hexes that a defender may not enter, because he is being posted up."""
    sealed = {at for attacker in posted_up_by(floor, defender) for at in neighbours(floor.pose(attacker))}
    return sealed - {floor.at(defender)}


def screened_hexes(floor: Floor, defender: int) -> frozenset[Hex]:
    """The hexes that a defender must roll to enter."""
    screeners = (screener for screener, screened in floor.screens if screened == defender)
    return frozenset(at for screener in screeners for at in neighbours(floor.pose(screener)))


def screener_at(floor: Floor, defender: int, at: Hex) -> int:
    """Whose screen it is, at one of the `screened_hexes`."""
    return next(one for one, screened in floor.screens if screened == defender and distance(floor.pose(one), at) == 1)


def hand_checker(floor: Floor, attacker: Pose) -> int | None:
    front = ahead(attacker)
    return next((defender for defender in floor.defenders if floor.at(defender) == front), None)
