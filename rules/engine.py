"""The one protocol through which people, bots, jobs and replays play every game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar, runtime_checkable

from rules.chance import Chance, Seeded, Stream
from rules.errors import NotYourTurn, Refusal
from rules.prompts import Answer, Flow, Prompt
from rules.results import GameResult, Result

Setup = TypeVar("Setup")
State = TypeVar("State")
View = TypeVar("View")
SEATS = (0, 1)


class Event(NamedTuple):
    """Something that happened. `only` names the one seat that may see it before the Series ends."""

    kind: str
    data: dict[str, Any]
    only: int | None = None


class Sight(NamedTuple):
    """Whose secrets a board may show, and whose undrawn cards."""

    secrets: frozenset[int] = frozenset()
    decks: frozenset[int] = frozenset()

    @classmethod
    def of(cls, seat: int | None) -> "Sight":
        """What a seat sees while the Series runs; a spectator's seat is None."""
        return cls() if seat is None else cls(frozenset([seat]), frozenset([seat]))

    def allows(self, event: Event) -> bool:
        return event.only is None or event.only in self.secrets


class Decision(NamedTuple):
    seat: int
    answer: Answer


# From a tuple of all their fields. A named tuple's own constructor is written in Python, and takes twice as long.
new_event: Callable[[tuple[str, dict[str, Any], int | None]], Event] = partial(tuple.__new__, Event)
_new_decision: Callable[[tuple[int, Answer]], Decision] = partial(tuple.__new__, Decision)


class Bot(Protocol):
    def __call__(self, prompt: Prompt, view: Any, /) -> Answer: ...


@runtime_checkable
class Explains(Protocol):
    """A bot that can also say, in a sentence, why it gave an answer."""

    def explain(self, prompt: Prompt, view: Any, answer: Answer, /) -> str: ...


BotMaker: TypeAlias = Callable[[Stream], Bot]


def random_bot(stream: Stream) -> Bot:
    return lambda prompt, _view: prompt.random_answer(stream)


@dataclass(frozen=True)
class Rules(Generic[Setup, State, View]):
    """A game. Its setup and state are plain dataclasses; a round is the stretch between two states worth saving."""

    key: str
    name: str
    version: int
    setup_type: type[Setup]
    state_type: type[State]
    start: Callable[[Setup], State]
    play_round: Callable[[Setup, State, Chance, list[Event]], Flow[None]]
    is_over: Callable[[State], bool]
    view: Callable[[Setup, State, int | None], View]
    read_result: Callable[[Setup, Sequence[Event]], Result]
    read_games: Callable[[Setup, Sequence[Event]], Sequence[GameResult]]  # those completed, at any point in a Series
    narrate: Callable[[Setup, Event, Sequence[str]], str]
    bots: Mapping[str, BotMaker]

    def bot(self, name: str, seat: int, chance: Chance) -> Bot:
        self.require_bot(name)
        return self.bots[name](chance.stream(f"bot/{seat}"))

    def require_bot(self, name: str) -> None:
        if name not in self.bots:
            raise Refusal(f"{self.name} has no bot called “{name}”. Its bots are {', '.join(self.bots)}.")


class Match(Generic[Setup, State, View]):
    """A Series under way, from its start or from a state that was saved between two rounds."""

    def __init__(
        self,
        rules: Rules[Setup, State, View],
        setup: Setup,
        chance: Chance,
        state: State | None = None,
        before_round: "Callable[[Match[Setup, State, View]], None]" = lambda _match: None,
    ) -> None:
        self._before_round = before_round
        self.rules = rules
        self.setup = setup
        self.state = rules.start(setup) if state is None else state
        self.events: list[Event] = []
        self.decisions: list[Decision] = []
        self.pending: dict[int, Prompt] = {}
        self._asked: tuple[Prompt, ...] = ()
        self._answers: dict[int, Answer] = {}
        self._flow = self._rounds(chance)
        self._open(next(self._flow, ()))

    @property
    def over(self) -> bool:
        return not self.pending

    def view(self, seat: int | None) -> View:
        """What a seat may see; a spectator's seat is None."""
        return self.rules.view(self.setup, self.state, seat)

    def decide(self, seat: int, answer: Answer) -> None:
        """Applies an answer, or raises and changes nothing."""
        prompt = self.pending.get(seat)
        if prompt is None:
            raise NotYourTurn("The Series is over." if self.over else "It is not your turn.")
        prompt.check(answer)
        self.decisions.append(_new_decision((seat, answer)))
        del self.pending[seat]
        if len(self._asked) == 1:
            answers: tuple[Answer, ...] = (answer,)
        else:
            self._answers[seat] = answer
            if self.pending:
                return
            answers = tuple([self._answers[asked.seat] for asked in self._asked])
        try:
            self._open(self._flow.send(answers))
        except StopIteration:
            self._open(())

    def result(self) -> Result:
        return self.rules.read_result(self.setup, self.events)

    def _rounds(self, chance: Chance) -> Flow[None]:
        while not self.rules.is_over(self.state):
            self._before_round(self)
            yield from self.rules.play_round(self.setup, self.state, chance, self.events)

    def _open(self, prompts: tuple[Prompt, ...]) -> None:
        self._asked = prompts
        self.pending = pending = {}
        for prompt in prompts:
            pending[prompt.seat] = prompt


def simulate(
    rules: Rules[Setup, State, View], setup: Setup, seed: int, bot_names: Sequence[str]
) -> Match[Setup, State, View]:
    """A whole Series between two bots."""
    chance = Seeded(seed)
    bots = [rules.bot(name, seat, chance) for seat, name in enumerate(bot_names)]
    return play_out(Match(rules, setup, chance), bots)


def play_out(match: Match[Setup, State, View], bots: Sequence[Bot]) -> Match[Setup, State, View]:
    while match.pending:
        seat = next(iter(match.pending))
        match.decide(seat, bots[seat](match.pending[seat], match.view(seat)))
    return match


def replay(
    rules: Rules[Setup, State, View], setup: Setup, seed: int, decisions: Iterable[Sequence[Any]]
) -> Match[Setup, State, View]:
    match = Match(rules, setup, Seeded(seed))
    for seat, answer in decisions:
        match.decide(seat, answer)
    return match
