"""The hosted games. `matches` learns a game from one registration, and never branches on its name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from accounts.models import GM
from cards.models import Ruleset
from decks.plans import Plan
from matches.games.about import About
from matches.games.art import BoardArt
from matches.games.options import GameOption
from matches.games.scoring import Scoring
from rules.engine import Event, Rules
from rules.errors import Refusal

DEFAULT_GAME = "legends"


@dataclass(frozen=True)
class LaidTable:
    """Two decks, made ready to play."""

    setup: Any  # the rules' own snapshot of everything that the Series depends on
    format: str
    why_unrated: str = ""
    own_cards: bool = False  # in a game without decks: its cards are not the shared catalogue's


class LaysTables(Protocol):
    def __call__(
        self, plans: Sequence[Plan], abilities: bool, options: Mapping[str, str] | None = None, /
    ) -> LaidTable:
        """Refuses decks that are illegal, or that cannot meet. An option that is left out takes its default."""


@dataclass(frozen=True)
class HostedGame:
    rules: Rules[Any, Any, Any]
    lay_table: LaysTables
    # None for a game that is played without decks, whose `lay_table` is given none.
    starter_decks: Callable[[], list[Plan]] | None = None
    # Draws a finished Series from its setup and events; the template gets the result as `box`.
    box_score: Callable[[Any, Sequence[Event]], Any] = lambda _setup, _events: None
    box_score_template: str = "matches/plain_box_score.html"
    default_bot: str = "quick"
    scoring: Scoring = field(default_factory=Scoring)
    adviser: str = ""  # the bot behind "Suggest", if it is not the default one
    slow_bots: frozenset[str] = frozenset()  # these think in a job, and the others within the request
    formats: Mapping[str, str] = field(default_factory=dict)  # their names, by key
    art: BoardArt = field(default_factory=BoardArt)
    # As `lay_table`, for people with real cards. It may be given no decks, and then takes the format and ruleset given.
    lay_real_table: Callable[[Sequence[Plan], bool, str, Ruleset | None], LaidTable] | None = None
    # From a real table's setup: its ruleset, if this GM may use it, and whether abilities were in play.
    real_table_terms: Callable[[Any, GM], tuple[Ruleset | None, bool]] = lambda _setup, _gm: (None, True)
    options: Callable[[GM | None], Sequence[GameOption]] = lambda _gm: ()  # those open to this GM
    # For a game without decks: whether this GM may see all the cards of a setup, and not only those that were played.
    shows_cards_to: Callable[[Any, GM | None], bool] = lambda _setup, _gm: True
    about: About = field(default_factory=About)

    @property
    def uses_decks(self) -> bool:
        return self.starter_decks is not None

    @property
    def has_real_table(self) -> bool:
        return self.lay_real_table is not None


HOSTED: dict[str, HostedGame] = {}


def register(game: HostedGame) -> None:
    HOSTED[game.rules.key] = game


def hosted(key: str) -> HostedGame:
    if key not in HOSTED:
        raise Refusal(f"“{key}” is not a game that is hosted here. The games are {', '.join(HOSTED)}.")
    return HOSTED[key]
