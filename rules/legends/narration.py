"""The play-by-play: one sentence for each event."""

from collections.abc import Sequence
from typing import Any

from rules.engine import SEATS, Event
from rules.figures import Figure, show
from rules.legends.cards import POSITIONS, Stat
from rules.legends.matchup import Working
from rules.legends.player_events import PLAYER_EVENTS
from rules.legends.state import Setup

SPOTS = (*POSITIONS, "the bench")

_SENTENCES = {
    "ability": "{gm} keeps the ability {ability}.",
    "ability_used": "{gm} uses {ability}.",
    "draft": "{gm} builds around {star}. The team: {roster}.",
    "previewed": "{gm} sees that {name} is coming.",
    "lineup": "{gm} starts {lineup}.",
    "rearranged": "{gm} now has {lineup}.",
    "win_condition": "The Win Condition is {name}.",
    "team_event": "{gm} draws {event}.",
    "team_event_discarded": "{event} is discarded: {why}.",
    "timeout_kept": "{gm} keeps it for later.",
    "timeout": "{gm} calls a Timeout and cancels {event}.",
    "roll": "{gm} rolls a {face}.",
    "swap": "{players} change places for {gm}.",
    "injured": "{player} is hurt, and misses this Game and the next.",
    "recovered": "{player} is fit again.",
    "benched": "{player} sits out this Game for {gm}.",
    "sits_next": "After the Ankle-Breaker, {gm} sits {player} for the next Game.",
    "free_agents": "{gm} draws {players} from the Market.",
    "trade": "{gm} signs {signed} and lets {traded} go.",
    "no_trade": "{gm} makes no trade.",
}


def show_value(value: Figure | None, stat: str, career: bool = False) -> str:
    if value is None:
        return "no figure"
    if stat == Stat.FREE_THROWS:
        return show(value, 3).removeprefix("0")
    return show(value, 0 if career else 1)


def show_working(working: Working) -> str:
    """The arithmetic, such as "20.0 + 50% + 5.0"; nothing where there was none."""
    steps = [(working.percent, f"{abs(working.percent)}%"), (working.flat, show(abs(working.flat)))]
    shown = [f"{'+' if amount > 0 else '−'} {text}" for amount, text in steps if amount]
    return " ".join([show(working.base), *shown]) if shown else ""


def narrate(setup: Setup, event: Event, gms: Sequence[str]) -> str:
    data = event.data
    if event.kind in _SENTENCES:
        return _SENTENCES[event.kind].format_map(data | _names(setup, data) | {"gm": gms[data.get("seat", 0)]})
    match event.kind:
        case "game":
            return f"Game {data['number']}: {gms[1 - data['home']]} visits {gms[data['home']]}."
        case "hand":
            return f"{gms[data['seat']]} holds {' and '.join(PLAYER_EVENTS[key].name for key in data['events'])}."
        case "markers":
            spots = " and ".join(SPOTS[spot] for spot in data["spots"])
            return f"{gms[data['seat']]} " + (f"puts markers at {spots}." if spots else "has no card to place.")
        case "revealed":
            cards = ", ".join(f"{PLAYER_EVENTS[key].name} ({gms[seat]})" for seat, key in data["events"])
            return f"Turned over at {SPOTS[data['spot']]}: {cards}."
        case "matchup":
            values = [working[0] for working in data["workings"]]
            return _comparison(setup, POSITIONS[data["position"]], data, values, gms)
        case "contest":
            return _comparison(setup, data["name"], data, data["values"], gms)
        case "scored":
            scored = [f"{gms[seat]} scores {points}" for seat, points in enumerate(data["points"]) if points]
            return f"{data['name']}: {''.join(scored) or 'nobody scores'}."
        case "game_won":
            how = "in overtime" if data["overtime"] else f"{max(data['points'])}–{min(data['points'])}"
            return f"{gms[data['seat']]} wins the Game {how}."
        case "series_won":
            return f"{gms[data['seat']]} wins the Series {max(data['score'])}–{min(data['score'])}."
    return ""


def _names(setup: Setup, data: dict[str, Any]) -> dict[str, str]:
    cards = setup.decks[data.get("seat", 0)].cards
    names: dict[str, str] = {
        key: cards[data[key]].name for key in ("player", "star", "signed", "traded") if key in data
    }
    names["players"] = " and ".join(cards[player].name for player in data.get("players", ()))
    names["roster"] = ", ".join(cards[player].name for player in data.get("roster", ()))
    lineup = zip(POSITIONS, data.get("lineup", ()), strict=False)
    names["lineup"] = ", ".join(f"{cards[player].name} at {position}" for position, player in lineup)
    return names


def _comparison(
    setup: Setup, title: str, data: dict[str, Any], values: Sequence[Figure | None], gms: Sequence[str]
) -> str:
    career = data.get("career", False)
    sides = [
        f"{setup.decks[seat].cards[data['players'][seat]].name} {show_value(values[seat], data['stat'], career)}"
        for seat in SEATS
    ]
    scored = [f" {gms[seat]} scores {points}." for seat, points in enumerate(data["points"]) if points]
    return f"{title}, {'career ' if career else ''}{Stat(data['stat']).label}: {', '.join(sides)}.{''.join(scored)}"
