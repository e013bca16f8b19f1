"""A finished Series' box score, read from its events alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine import SEATS, Event
from rules.legends.cards import POSITIONS, PlayerCard, Stat
from rules.legends.matchup import Working
from rules.legends.narration import show_value, show_working
from rules.legends.state import Setup


@dataclass(frozen=True)
class Figures:
    card: PlayerCard
    value: str
    points: int
    star: bool = False
    working: str = ""
    events: Sequence[str] = ()


@dataclass(frozen=True)
class Row:
    title: str
    stat: str
    sides: list[Figures]


@dataclass
class GameBox:
    win_condition: str = ""
    team_events: list[list[str]] = field(default_factory=lambda: [[], []])
    rows: list[Row] = field(default_factory=list)


@dataclass
class BoxScore:
    stars: list[PlayerCard] = field(default_factory=list)
    abilities: list[str] = field(default_factory=list)
    games: list[GameBox] = field(default_factory=list)


def box_score(setup: Setup, events: Sequence[Event]) -> BoxScore:
    box = BoxScore()
    for kind, data, _ in events:
        match kind:
            case "ability":
                box.abilities.append(data["ability"])
            case "draft":
                box.stars.append(setup.decks[data["seat"]].cards[data["star"]])
            case "game":
                box.games.append(GameBox())
            case "win_condition":
                box.games[-1].win_condition = data["name"]
            case "team_event":
                box.games[-1].team_events[data["seat"]].append(data["event"])
            case "matchup":
                sides = [_matchup_side(setup, data, seat, box.stars[seat]) for seat in SEATS]
                stat = ("Career " if data["career"] else "") + Stat(data["stat"]).label
                box.games[-1].rows.append(Row(POSITIONS[data["position"]], stat, sides))
            case "contest":
                sides = [_contest_side(setup, data, seat) for seat in SEATS]
                box.games[-1].rows.append(Row(data["name"], Stat(data["stat"]).label, sides))
    return box


def _matchup_side(setup: Setup, data: dict[str, Any], seat: int, star: PlayerCard) -> Figures:
    card, working = setup.decks[seat].cards[data["players"][seat]], Working(*data["workings"][seat])
    value = show_value(working.value, data["stat"], data["career"])
    return Figures(card, value, data["points"][seat], card == star, show_working(working), data["events"][seat])


def _contest_side(setup: Setup, data: dict[str, Any], seat: int) -> Figures:
    card = setup.decks[seat].cards[data["players"][seat]]
    return Figures(card, show_value(data["values"][seat], data["stat"]), data["points"][seat])
