"""What a game gives the board's frame: a picture of its table, and a control for each of its prompts."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from rules.engine import Event, Sight
from rules.prompts import Answer

# A prompt as it is stored and as the API gives it: its `kind`, its `seat`, and the fields of its class.
Asked: TypeAlias = dict[str, Any]


@dataclass
class Option:
    value: Answer
    label: str
    text: str = ""
    art: Any = None  # drawn by the game's option.html
    on_board: bool = False  # the game's own picture offers it, so the frame does not
    chosen: bool = False

    @property
    def json(self) -> str:
        return json.dumps(self.value)


@dataclass
class Group:
    """Options of which `take` must be chosen."""

    options: list[Option]
    legend: str = ""
    text: str = ""
    take: int = 1
    look: str = ""  # a CSS class


@dataclass
class Control:
    """A button is a whole answer. The groups make another: their choices in order if `listed`, or else the one."""

    question: str
    help: str = ""
    groups: list[Group] = field(default_factory=list)
    listed: bool = False
    confirm: str = "Confirm"
    buttons: list[Option] = field(default_factory=list)
    for_both: bool = False  # a question that a real table answers together
    template: str = ""  # more for the form, from the game
    details: Any = None  # for that template

    def fill_in(self, answer: Answer) -> None:
        for button in self.buttons:
            button.chosen = button.json == json.dumps(answer)
        parts = [json.dumps(part) for part in (answer if self.listed and isinstance(answer, list) else [answer])]
        for group in self.groups:
            taken, parts = parts[: group.take], parts[group.take :]
            for option in group.options:
                option.chosen = option.json in taken


def plain_control(_picture: Any, prompt: Asked, _names: Sequence[str]) -> Control:
    """Serves any `Choose`."""
    buttons = [Option(value, "Pass" if value is None else str(value)) for value in prompt["options"]]
    return Control(prompt["kind"].replace("_", " ").capitalize(), buttons=buttons)


@dataclass(frozen=True)
class BoardArt:
    """The defaults give a game a board that is only its play-by-play and its buttons."""

    # The table after these events, which hold nothing that is out of sight. It is also the API's `view`.
    draw: Callable[[Any, Sequence[Event], Sight], Any] = lambda _setup, _events, _sight: None
    # Takes the picture, the prompt and the GMs' names.
    control: Callable[[Any, Asked, Sequence[str]], Control] = plain_control
    # Takes the setup, the picture, the control if there is one, and the near seat. The templates get it as `stage`.
    stage: Callable[[Any, Any, Control | None, int], Any] = lambda _setup, picture, _control, _near: picture
    # The setup as an export may show it. Without this, an export leaves out a setup that is not wholly in sight.
    conceal: Callable[[Any, Sequence[Event], Sight], Any] | None = None
    # Holds head.html, table.html, notes.html, spotlight.html and, if its options have art, option.html.
    folder: str = "matches/plain"
    pauses: frozenset[str] = frozenset()  # kinds of event at which the board stops, to show them one at a time
    passes: Mapping[str, Answer] = field(default_factory=dict)  # by kind of prompt, for a GM who passes automatically
    passes_label: str = ""
    # Takes such a prompt and the seat's view. With this, only a prompt that offers nothing else is passed; and against
    # a bot, which learns nothing from the speed of an answer, it always is.
    offers_nothing: Callable[[Any, Any], bool] | None = None
    opens_on: str = "game"  # the kind of event at which a replay opens
    # For a long Game of short rounds: the kind of event that opens one, which is also what it is called. A GM may then
    # leave a round to the bot, and the play-by-play and the replay go round by round.
    round_name: str = ""
    # For a Series of one Game: takes the picture, and gives each seat's points and a caption for the scoreline.
    points: Callable[[Any], tuple[Sequence[int], str]] | None = None
    in_the_open: frozenset[str] = frozenset()  # kinds of prompt that both GMs at a real table may watch

    @property
    def is_one_game(self) -> bool:
        return self.points is not None
