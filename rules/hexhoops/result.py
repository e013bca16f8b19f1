"""A game's result and its box score, read from its events alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.engine import SEATS, Event
from rules.hexhoops.cards import SHOT
from rules.hexhoops.court import THREE_POINT_LINE
from rules.hexhoops.events import Data
from rules.hexhoops.players import roster_of, seat_of
from rules.hexhoops.state import Setup
from rules.results import GameResult, Result, games_won

COLUMNS = (
    "points", "shots_made", "shots", "threes_made", "threes", "free_throws_made", "free_throws",
    "rebounds", "offensive_rebounds", "assists", "passes", "steals", "turnovers", "fouls",
)  # fmt: skip
TEAM_COLUMNS = ("possessions", "fast_breaks", "fast_break_points")
TURNOVERS = ("turnover", "out_of_bounds", "offensive_foul", "shot_clock")


@dataclass
class Line:
    name: str
    figures: dict[str, int]


@dataclass
class Side:
    lines: list[Line]  # of those who took the floor
    totals: dict[str, int]


@dataclass
class _Scorer:
    players: dict[int, Counter[str]] = field(default_factory=dict)
    teams: tuple[Counter[str], Counter[str]] = field(default_factory=lambda: (Counter(), Counter()))
    handler: int = 0
    passer: int | None = None
    loser: int = 0  # who last had the ball for the offense
    running: bool = False

    def add(self, player: int, **figures: int) -> None:
        self.players.setdefault(player, Counter()).update(figures)
        self.teams[seat_of(player)].update(figures)

    def note(self, kind: str, data: Data) -> None:
        player = data.get("player", 0)
        match kind:
            case "half_court":
                self.handler, self.passer, self.running = data["handler"], None, False
                for placed in data["placed"]:
                    self.add(placed["player"])
            case "fast_break":
                self.passer, self.running = None, True
                self.teams[seat_of(self.handler)]["fast_breaks"] += 1
            case "attempt" if data["skill"] == SHOT:
                self.add(player, shots=1, threes=data["hexes"] >= THREE_POINT_LINE)
            case "basket":
                self.add(player, points=data["points"], shots_made=1, threes_made=data["points"] == 3)
                self.teams[seat_of(player)]["fast_break_points"] += data["points"] * self.running
                if self.passer is not None:
                    self.add(self.passer, assists=1)
            case "free_throw":
                self.add(player, points=data["made"], free_throws_made=data["made"], free_throws=1)
            case "foul":
                self.add(player, fouls=1)
            case "ball":
                self._changes_hands(player, data["by"])
            case "possession_over":
                # A foul after which the same team has the ball again does not end its turn with it.
                self.teams[data["seat"]]["possessions"] += data["next"] != data["seat"]
                if data["how"] in TURNOVERS:
                    self.add(self.loser if data["how"] == "turnover" else self.handler, turnovers=1)

    def _changes_hands(self, player: int, by: str) -> None:
        kept = seat_of(player) == seat_of(self.handler)
        if by == "pass":
            self.add(self.handler, passes=1)
        elif by == "rebound":
            self.add(player, rebounds=1, offensive_rebounds=kept)
        elif not kept:
            self.add(player, steals=1)
        self.passer = self.handler if by == "pass" else None
        self.loser, self.handler = self.handler, player


def box_score(setup: Setup, events: Sequence[Event]) -> list[Side]:
    scorer = _Scorer()
    for event in events:
        scorer.note(event.kind, event.data)
    return [
        Side(
            [
                Line(setup.kit.players[player].name, {name: int(scorer.players[player][name]) for name in COLUMNS})
                for player in roster_of(seat)
                if player in scorer.players
            ],
            {name: int(scorer.teams[seat][name]) for name in COLUMNS + TEAM_COLUMNS},
        )
        for seat in SEATS
    ]


def read_games(setup: Setup, events: Sequence[Event]) -> list[GameResult]:
    """A Series is one game."""
    if not events or events[-1].kind != "game_won":
        return []
    won = events[-1].data
    details = {"totals": [side.totals for side in box_score(setup, events)]}
    return [GameResult(tuple(won["points"]), won["seat"], details=details)]


def read_result(setup: Setup, events: Sequence[Event]) -> Result:
    games = read_games(setup, events)
    details = {"target": setup.target, "contests": "firm" if setup.firm_contests else "printed"}
    return Result(games[0].winner, games_won(games), tuple(games), details)
