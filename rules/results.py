"""How a finished Series came out, in terms that every game shares. Each pair is (seat 0, seat 1)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.figures import SCALE, Figure


@dataclass(frozen=True, slots=True)
class MatchupResult:
    position: str
    stat: str
    cards: tuple[int, int]  # the keys that the setup gave the two cards
    players: tuple[str, str]
    events: tuple[list[str], list[str]]
    values: tuple[Figure, Figure]
    points: tuple[int, int]

    def as_json(self) -> dict[str, Any]:
        return {
            "position": self.position,
            "stat": self.stat,
            "players": self.players,
            "events": self.events,
            "values": [value / SCALE for value in self.values],
            "points": self.points,
        }


@dataclass(frozen=True, slots=True)
class GameResult:
    points: tuple[int, int]
    winner: int
    home: int | None = None
    overtime: bool = False
    theme: str = ""  # what set this Game apart, such as its Win Condition
    matchups: tuple[MatchupResult, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        return {
            "points": self.points,
            "winner": self.winner,
            "home": self.home,
            "overtime": self.overtime,
            **self.details,
            "matchups": [matchup.as_json() for matchup in self.matchups],
        }


@dataclass(frozen=True, slots=True)
class Result:
    winner: int
    score: tuple[int, int]
    games: tuple[GameResult, ...]
    details: dict[str, Any] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        games = [game.as_json() for game in self.games]
        return {"winner": self.winner, "score": self.score, **self.details, "games": games}


def games_won(games: Sequence[GameResult]) -> tuple[int, int]:
    return sum(game.winner == 0 for game in games), sum(game.winner == 1 for game in games)


def cut_short(games: Sequence[GameResult], winner: int) -> Result:
    """The result of a Series that was resigned or forfeited after these Games."""
    return Result(winner, games_won(games), tuple(games))
