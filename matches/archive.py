"""Reading a Series back. A finished one is read from its events, never played again."""

from typing import Any

import msgspec

from matches.games import hosted
from matches.models import Series
from rules.engine import Event
from rules.errors import Refusal
from rules.results import Result, cut_short


def require_replay(series: Series) -> None:
    if not series.has_replay:
        raise Refusal("The Series has not finished." if series.running else "This Series has no replay.")


def setup_of(series: Series) -> Any:
    return msgspec.convert(series.log.setup, hosted(series.game).rules.setup_type)


def events_of(series: Series) -> list[Event]:
    return [Event(*event) for event in series.log.events]


def result_of(series: Series) -> Result:
    rules, setup, events = hosted(series.game).rules, setup_of(series), events_of(series)
    if series.ending == Series.Ending.PLAYED_OUT:
        return rules.read_result(setup, events)
    assert series.winner is not None
    return cut_short(rules.read_games(setup, events), series.winner)


def result_json(series: Series) -> dict[str, Any]:
    return {"game": series.game, "seed": series.seed, **result_of(series).as_json()}


def seat_names(series: Series) -> list[str]:
    """The GMs' names; or the decks', where one GM has both seats."""
    seats = series.seats.all()
    for names in ([seat.gm.name for seat in seats], [seat.deck_name for seat in seats]):
        if names[0] != names[1] and all(names):
            return names
    return [f"{seat.deck_name or seat.gm} ({seat.number + 1})" for seat in seats]


def play_by_play(series: Series) -> list[list[str]]:
    """Sentences for the setup, and then for each Game. Every game's rules open a Game with a `game` event."""
    narrate, setup, names = hosted(series.game).rules.narrate, setup_of(series), seat_names(series)
    parts: list[list[str]] = [[]]
    for event in events_of(series):
        if event.kind == "game":
            parts.append([])
        if sentence := narrate(setup, event, names):
            parts[-1].append(sentence)
    return parts
