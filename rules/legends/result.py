"""Reads a finished Series' result from its events alone, so that no change to the flow rewrites history."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from rules.engine import SEATS, Event
from rules.legends.cards import POSITIONS
from rules.legends.state import Setup
from rules.results import GameResult, MatchupResult, Result

Round: TypeAlias = dict[str, list[dict[str, Any]]]  # the events' data, by kind


def _rounds(events: Sequence[Event]) -> list[Round]:
    rounds: list[Round] = [{}]
    for event in events:
        if event.kind == "game":
            rounds.append({})
        rounds[-1].setdefault(event.kind, []).append(event.data)
    return rounds


def read_games(setup: Setup, events: Sequence[Event]) -> list[GameResult]:
    return [_read_game(setup, game) for game in _rounds(events) if "game_won" in game]


def read_result(setup: Setup, events: Sequence[Event]) -> Result:
    before, *games = _rounds(events)
    (won,) = games[-1]["series_won"]
    details: dict[str, list[str | None]] = {
        "stars": [setup.decks[draft["seat"]].cards[draft["star"]].name for draft in before.get("draft", ())]
        or [None, None],
        "abilities": [kept["ability"] for kept in before.get("ability", ())] or [None, None],
    }
    return Result(won["seat"], tuple(won["score"]), tuple(_read_game(setup, game) for game in games), details)


def _read_game(setup: Setup, game: Round) -> GameResult:
    (start,), (condition,), (won,) = game["game"], game["win_condition"], game["game_won"]
    lineups = {assigned["seat"]: assigned["lineup"] for assigned in game.get("lineup", ())}
    assigned = [
        {name: setup.decks[seat].cards[player].name for name, player in zip(POSITIONS, lineups[seat], strict=True)}
        for seat in sorted(lineups)
    ]
    contests = [*game.get("contest", ()), *(one for one in game.get("scored", ()) if one["position"] is None)]
    extra = [sum(contest["points"][seat] for contest in contests) for seat in SEATS]
    return GameResult(
        points=tuple(won["points"]),
        winner=won["seat"],
        home=start["home"],
        overtime=won["overtime"],
        theme=condition["name"],
        matchups=tuple(_read_matchup(setup, matchup) for matchup in game.get("matchup", ())),
        details={"win_condition": condition["name"], "assigned": assigned, "extra_points": extra},
    )


def _read_matchup(setup: Setup, data: dict[str, Any]) -> MatchupResult:
    one, other = (setup.decks[seat].cards[data["players"][seat]] for seat in SEATS)
    return MatchupResult(
        position=POSITIONS[data["position"]],
        stat=str(data["stat"]),
        cards=(one.key, other.key),
        players=(one.name, other.name),
        events=tuple(data["events"]),
        values=(data["workings"][0][0], data["workings"][1][0]),
        points=tuple(data["points"]),
    )
