"""The choices, apart from decks, that a game offers before a Series. The one keyed `format` is the Series' format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rules.errors import Refusal

MOST_NAMED = 10


@dataclass(frozen=True)
class GameOption:
    key: str
    label: str
    choices: Mapping[str, str]  # each value and its label. The first is the default
    # Where more may be chosen than are offered: takes what was given, and gives the value and the label of its match.
    look_up: Callable[[str], Mapping[str, str]] = lambda _given: {}

    @property
    def default(self) -> str:
        return next(iter(self.choices))

    def choices_with(self, given: str) -> dict[str, str]:
        return {**self.choices, **({} if not given or given in self.choices else self.look_up(given))}

    def find(self, given: str) -> str:
        """The value, given it or its label."""
        if given in self.choices:
            return given
        named = [value for value, label in self.choices.items() if label.casefold() == given.casefold()]
        if found := named or [*self.look_up(given)]:
            return found[0]
        some = [value if label.startswith(value) else f"{value} ({label})" for value, label in self.choices.items()]
        raise Refusal(f"“{given[:60]}” is not a choice for {self.key}. Choose from {', '.join(some[:MOST_NAMED])}.")


def settle(offered: Sequence[GameOption], chosen: Mapping[str, str]) -> dict[str, str]:
    """A value for every option."""
    keys = [option.key for option in offered]
    if unknown := next((key for key in chosen if key not in keys), None):
        known = f"Its options are {', '.join(keys)}." if keys else "It has none."
        raise Refusal(f"The game has no option called “{unknown[:60]}”. {known}")
    return {one.key: one.find(chosen[one.key]) if chosen.get(one.key) else one.default for one in offered}
