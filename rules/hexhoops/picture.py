"""The table as a viewer knows it, drawn from the events that they may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine import SEATS, Event, Sight
from rules.hexhoops.court import Hex
from rules.hexhoops.events import apply
from rules.hexhoops.state import Floor, Position, Setup


@dataclass(slots=True)
class Trail:
    player: int | None  # None for the ball
    hexes: list[Hex]


@dataclass(slots=True)
class Picture(Position):
    hands: list[list[str] | None]  # None where it is out of sight
    trails: list[Trail]  # what moved in this second and the one before


def draw(setup: Setup, events: Sequence[Event], sight: Sight) -> Picture:
    floor = Floor(setup.target)
    hands: list[list[str] | None] = [[] if seat in sight.secrets else None for seat in SEATS]
    earlier: list[Trail] = []
    trails: list[Trail] = []
    for kind, data, _ in events:
        hand = hands[data["seat"]] if kind in ("drawn", "play") else None
        match kind:
            case "drawn" if hand is not None:
                hand += data["cards"]
            case "play" if hand is not None and data["from_hand"]:
                hand.remove(data["card"])
            case "move":
                trails.append(Trail(data["player"], [floor.at(data["player"]), *map(tuple, data["path"])]))
            case "loose_ball":
                trails.append(Trail(None, [floor.hoop if data["rebound"] else floor.at(floor.handler)]))
            case "bounce":
                next(trail for trail in reversed(trails) if trail.player is None).hexes.append(tuple(data["to"]))
            case "ball" if data["by"] == "pass":
                trails.append(Trail(None, [floor.at(floor.handler), floor.at(data["player"])]))
            case "basket":
                trails.append(Trail(None, [floor.at(floor.handler), floor.hoop]))
            case "tick":
                earlier, trails = trails, []
            case "half_court" | "possession":
                earlier, trails = [], []
        apply(floor, kind, data)
    return Picture(setup.kit, floor, hands, earlier + trails)


def conceal(setup: Setup, _events: Sequence[Event], sight: Sight) -> dict[str, Any]:
    """The setup for an export, with None for a Playbook and Schemes that are out of sight."""
    books = [book if seat in sight.decks else None for seat, book in enumerate(setup.books)]
    return {"kit": setup.kit, "books": books, "target": setup.target, "firm_contests": setup.firm_contests}
