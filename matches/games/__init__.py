"""The hosted games. `matches` learns a game from one registration, and never branches on its name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from decks.plans import Plan
from rules.engine import Event, Rules
from rules.errors import Refusal

DEFAULT_GAME = "legends"


@dataclass(frozen=True)
class Table:
    """Two decks, made ready to play."""

    setup: Any  # the rules' own snapshot of everything that the Series depends on
    format: str


@dataclass(frozen=True)
class HostedGame:
    rules: Rules[Any, Any, Any]
    # Takes the decks and whether abilities are in. Refuses decks that are illegal, or that cannot meet.
    lay_table: Callable[[Sequence[Plan], bool], Table]
    starter_decks: Callable[[], list[Plan]]
    # Draws a finished Series from its setup and events; the template gets the result as `box`.
    box_score: Callable[[Any, Sequence[Event]], Any] = lambda _setup, _events: None
    box_score_template: str = "matches/plain_box_score.html"
    default_bot: str = "quick"


HOSTED: dict[str, HostedGame] = {}


def register(game: HostedGame) -> None:
    HOSTED[game.rules.key] = game


def hosted(key: str) -> HostedGame:
    if key not in HOSTED:
        raise Refusal(f"“{key}” is not a game that is hosted here. The games are {', '.join(HOSTED)}.")
    return HOSTED[key]
