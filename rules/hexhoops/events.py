"""What each event does to the Floor. The game and the board both follow these, and so cannot disagree."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from rules.hexhoops.court import distance
from rules.hexhoops.players import seat_of
from rules.hexhoops.state import SHOT_CLOCK, Attempt, Floor

Data: TypeAlias = dict[str, Any]
Effect: TypeAlias = Callable[[Floor, Data], None]
_EFFECTS: dict[str, Effect] = {}


def apply(floor: Floor, kind: str, data: Data) -> None:
    if kind in _EFFECTS:
        _EFFECTS[kind](floor, data)


def _effect(kind: str) -> Callable[[Effect], Effect]:
    return lambda change: _EFFECTS.setdefault(kind, change)


def _new_second(floor: Floor, set_up: int = 0) -> None:
    floor.attempt, floor.set_up, floor.tested, floor.stopped = None, set_up, (), ()


@_effect("game")
def _game(floor: Floor, data: Data) -> None:
    floor.target, floor.firm_contests = data["target"], data["firm_contests"]


@_effect("tip_off")
def _tip_off(floor: Floor, data: Data) -> None:
    floor.offense = floor.next_offense = data["seat"]


@_effect("schemes")
def _schemes(floor: Floor, data: Data) -> None:
    floor.schemes = tuple(data["schemes"])


@_effect("lineup")
def _lineup(floor: Floor, data: Data) -> None:
    floor.lineups[data["seat"]] = tuple(data["players"])
    for player in data["out"]:
        floor.statuses[player], floor.poses[player] = (), None


@_effect("draw")
def _draw(floor: Floor, data: Data) -> None:
    floor.hand_sizes[data["seat"]] += data["count"]


@_effect("reshuffle")
def _reshuffle(floor: Floor, data: Data) -> None:
    floor.discards[data["seat"]] = ()


@_effect("possession")
def _possession(floor: Floor, data: Data) -> None:
    floor.possession, floor.offense, floor.screens = data["number"], data["seat"], ()
    floor.clock, floor.actions = SHOT_CLOCK, ()
    _new_second(floor)


@_effect("fast_break")
def _fast_break(floor: Floor, data: Data) -> None:
    floor.actions = tuple(data["actions"])


@_effect("half_court")
def _half_court(floor: Floor, data: Data) -> None:
    for placed in data["placed"]:
        floor.poses[placed["player"]] = placed["at"][0], placed["at"][1], placed["facing"]
    floor.handler, floor.loose, floor.clock, floor.actions, floor.screens = data["handler"], None, SHOT_CLOCK, (), ()
    _new_second(floor)


@_effect("tick")
def _tick(floor: Floor, data: Data) -> None:
    if floor.actions:
        floor.actions = tuple(max(0, left - data["seconds"]) for left in floor.actions)
    else:
        floor.clock -= data["seconds"]
    _new_second(floor, data["set_up"])


@_effect("play")
def _play(floor: Floor, data: Data) -> None:
    if data["from_hand"]:
        floor.hand_sizes[data["seat"]] -= 1
        floor.discards[data["seat"]] += (data["card"],)
    if data["type"] == "skill":
        floor.attempt = Attempt(data["card"], data.get("receiver"))
    elif data["type"] == "reaction" and floor.attempt:
        floor.attempt = replace(floor.attempt, reaction=data["card"], defender=data["player"])


@_effect("move")
def _move(floor: Floor, data: Data) -> None:
    player = data["player"]
    floor.poses[player] = data["to"][0], data["to"][1], data["facing"]
    if data["path"]:
        floor.screens = tuple(pair for pair in floor.screens if player not in pair)
        if seat_of(player) == floor.offense and player != floor.handler and floor.loose is None:
            met = (other for other in floor.defenders if distance(floor.pose(other), floor.pose(player)) == 1)
            floor.screens += tuple((player, defender) for defender in met)


@_effect("bbiq")
def _bbiq(floor: Floor, data: Data) -> None:
    if data["test"] != "reaction":
        floor.tested += (data["player"],)
    if not data["passed"]:
        floor.attempt = None if data["player"] == floor.handler else floor.attempt
        if data["test"] != "screen":
            floor.stopped += (data["player"],)


@_effect("attempt")
def _attempt(floor: Floor, _data: Data) -> None:
    floor.attempt = None


@_effect("beaten")
def _beaten(floor: Floor, data: Data) -> None:
    floor.stopped += (data["player"],)


@_effect("status")
def _status(floor: Floor, data: Data) -> None:
    floor.statuses[data["player"]] += (data["status"],)


@_effect("bounce")
def _bounce(floor: Floor, data: Data) -> None:
    floor.loose = data["to"][0], data["to"][1]


@_effect("ball")
def _ball(floor: Floor, data: Data) -> None:
    floor.handler, floor.loose = data["player"], None


@_effect("basket")
def _basket(floor: Floor, data: Data) -> None:
    floor.points[seat_of(data["player"])] += data["points"]
    floor.loose = floor.hoop


@_effect("free_throw")
def _free_throw(floor: Floor, data: Data) -> None:
    floor.points[seat_of(data["player"])] += data["made"]


@_effect("foul")
def _foul(floor: Floor, data: Data) -> None:
    floor.fouls[data["player"]] += 1


@_effect("possession_over")
def _possession_over(floor: Floor, data: Data) -> None:
    floor.restart, floor.next_offense = data["restart"], data["next"]


@_effect("game_won")
def _game_won(floor: Floor, data: Data) -> None:
    floor.winner = data["seat"]
