"""The table as a board draws it, from events alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine import SEATS, Event, Sight
from rules.pickup.cards import FEWEST_CARDS, TEAM, Card
from rules.pickup.court import EMPTY, LANES, Court, lanes_of, placed, shot_from, swapped
from rules.pickup.state import Setup
from rules.pickup.zones import SEVEN


@dataclass
class Odds:
    """The shot that a card would take now."""

    zones: tuple[int, ...]
    chance: float
    offense: int
    defense: int | None
    points: int
    points_on_seven: int  # 0 where a 7 misses


@dataclass
class Picture:
    """Each pair is by seat, and each list of three by lane."""

    cards: dict[int, Card] = field(default_factory=dict)  # those that the rest of the picture names
    pile: int = 0
    pool: list[int] = field(default_factory=list)
    hands: list[list[int | None]] = field(default_factory=lambda: [[], []])  # None is a card that is face down
    court: Court = EMPTY
    shots: list[list[Odds | None]] = field(default_factory=list)
    discards: list[int] = field(default_factory=list)  # this Game's
    sparked: list[int] = field(default_factory=list)
    points: list[int] = field(default_factory=lambda: [0, 0])
    turn: int | None = None
    drawn: int | None = None  # by a Spark Plug
    seen: int | None = None  # by High IQ
    last_shot: dict[str, Any] | None = None  # its event, until the next turn


def draw(setup: Setup, events: Sequence[Event], _sight: Sight) -> Picture:
    picture = Picture()
    for event in events:
        if event.kind in ("game", "restart"):
            picture = Picture(pile=picture.pile)
        _before_the_tip_off(picture, event.kind, event.data)
        _in_play(picture, event.kind, event.data)

    court = picture.court
    picture.shots = [
        [_odds(setup, court, seat, lane) if lane in lanes_of(court[seat]) else None for lane in range(len(LANES))]
        for seat in SEATS
    ]
    named = [*picture.pool, *picture.hands[0], *picture.hands[1], *court[0], *court[1], *picture.discards]
    picture.cards = {card: setup.cards[card] for card in (*named, picture.drawn, picture.seen) if card is not None}
    return picture


def _odds(setup: Setup, court: Court, seat: int, lane: int) -> Odds:
    shot = shot_from(setup.cards, court, seat, lane)
    return Odds(shot.zones, shot.chance, shot.offense, shot.defense, shot.usual_points, shot.points(SEVEN))


def _before_the_tip_off(picture: Picture, kind: str, data: dict[str, Any]) -> None:
    match kind:
        case "deal":
            picture.pile -= FEWEST_CARDS
            picture.hands = [[None] * TEAM for _ in SEATS]
        case "hand":
            picture.hands[data["seat"]] = list(data["cards"])
        case "draft":
            picture.pile -= FEWEST_CARDS
            picture.pool = list(data["cards"])
        case "pick":
            picture.pool.remove(data["card"])
            picture.hands[data["seat"]].append(data["card"])
        case "lineups":
            picture.court, picture.hands = (tuple(data["cards"][0]), tuple(data["cards"][1])), [[], []]


def _in_play(picture: Picture, kind: str, data: dict[str, Any]) -> None:
    match kind:
        case "shuffled":
            picture.pile, picture.discards = data["pile"], []
        case "turn":
            picture.turn, picture.last_shot = data["seat"], None
        case "seen":
            picture.seen = data["card"]
        case "top_card":
            picture.seen = None
        case "spark_plug":
            picture.pile, picture.drawn = picture.pile - 1, data["drawn"]
            picture.sparked.append(data["card"])
        case "substitution":
            picture.drawn = None
            picture.discards.append(data["discarded"])
            if data["lane"]:
                picture.court = placed(picture.court, data["seat"], LANES.index(data["lane"]), data["card"])
        case "swap":
            picture.court = swapped(picture.court, data["seat"], *map(LANES.index, data["lanes"]))
        case "shot":
            picture.last_shot, lane = data, LANES.index(data["lane"])
            picture.points[data["seat"]] += data["points"]
            picture.discards += data["discarded"]
            for seat in SEATS:
                if picture.court[seat][lane] in data["discarded"]:
                    picture.court = placed(picture.court, seat, lane, None)
        case "game_won" | "tie":
            picture.turn = picture.last_shot = None


def conceal(setup: Setup, events: Sequence[Event], _sight: Sight) -> dict[str, Any]:
    """The setup for an export, with None for each card that the Series never turned up."""
    shown = {card for event in events for card in _turned_up(event)}
    return vars(setup) | {"cards": [card if place in shown else None for place, card in enumerate(setup.cards)]}


def _turned_up(event: Event) -> list[int]:
    match event.kind:
        case "hand" | "draft":
            return list(event.data["cards"])
        case "seen":
            return [event.data["card"]]
        case "spark_plug":
            return [event.data["drawn"]]
    return []
