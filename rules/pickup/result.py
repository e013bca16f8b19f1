"""Reads a Series' Games from its events alone, so that no change to the flow rewrites history."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.engine import Event
from rules.pickup.state import Setup
from rules.results import GameResult, Result


@dataclass
class Line:
    """One card's Game."""

    name: str
    substitute: bool = False
    shots: int = 0
    made: int = 0
    points: int = 0


@dataclass
class Box:
    """One Game that was won. The ties before it count for nothing but their number."""

    ties: int = 0
    first: int = 0
    lines: list[dict[int, Line]] = field(default_factory=list)
    points: tuple[int, int] = (0, 0)
    winner: int = 0


def box_score(setup: Setup, events: Sequence[Event]) -> list[Box]:
    boxes, box = [], Box()
    for kind, data, _ in events:
        if kind == "lineups":
            box.lines = [{card: Line(setup.cards[card].name) for card in side} for side in data["cards"]]
        elif kind == "tip_off":
            box.first = data["seat"]
        elif kind == "substitution" and data["lane"]:
            box.lines[data["seat"]].setdefault(data["card"], Line(setup.cards[data["card"]].name, substitute=True))
        elif kind == "shot":
            line = box.lines[data["seat"]][data["card"]]
            line.shots += 1
            line.made += data["points"] > 0
            line.points += data["points"]
        elif kind == "tie":
            box.ties += 1
        elif kind == "game_won":
            box.points, box.winner = tuple(data["points"]), data["seat"]
            boxes.append(box)
            box = Box()
    return boxes


def read_games(setup: Setup, events: Sequence[Event]) -> list[GameResult]:
    return [GameResult(box.points, box.winner, details=_details(box)) for box in box_score(setup, events)]


def _details(box: Box) -> dict[str, object]:
    return {"first": box.first, "ties": box.ties, "teams": [list(map(vars, side.values())) for side in box.lines]}


def read_result(setup: Setup, events: Sequence[Event]) -> Result:
    (won,) = (event.data for event in events if event.kind == "series_won")
    details = {"format": setup.format.value, "cards": setup.set_name, "abilities": setup.abilities}
    return Result(won["seat"], tuple(won["score"]), tuple(read_games(setup, events)), details)
