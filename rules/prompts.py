"""What a game asks of a seat. Answers are JSON values, so they can be posted, stored and replayed."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from rules.chance import Stream
from rules.errors import IllegalDecision

T = TypeVar("T")
Answer: TypeAlias = Any


@dataclass(slots=True)
class Prompt(ABC):
    kind: str
    seat: int

    @abstractmethod
    def check(self, answer: Answer) -> None:
        """Raises IllegalDecision, saying why, unless the answer is allowed."""

    @abstractmethod
    def random_answer(self, stream: Stream) -> Answer: ...


# A step of a game: it yields the prompts that are open together, and is sent their answers in the same order.
Flow: TypeAlias = Generator[tuple[Prompt, ...], tuple[Answer, ...], T]


def ask(prompt: Prompt) -> Flow[Answer]:
    (answer,) = yield (prompt,)
    return answer


def is_among(answer: Answer, options: Sequence[Answer]) -> bool:
    """Stricter than `in`, for which True and 1.0 both equal 1."""
    return answer in options and type(answer) is type(options[options.index(answer)])


@dataclass(slots=True)
class Choose(Prompt):
    """One of a few options. `None` among them means that the seat may pass. `about` is the matter at hand."""

    options: Sequence[Answer]
    about: Any = None

    def check(self, answer: Answer) -> None:
        if not is_among(answer, self.options):
            raise IllegalDecision("That is not one of the choices.")

    def random_answer(self, stream: Stream) -> Answer:
        return stream.choice(self.options)


def choose(kind: str, seat: int, options: Sequence[T], about: Any = None) -> Flow[T]:
    """Asks only if there is a choice. Use it where the options are public, or the silence would give them away."""
    if len(options) == 1:
        return options[0]
    answer: T = yield from ask(Choose(kind, seat, options, about))
    return answer
