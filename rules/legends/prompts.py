"""The prompts that Legends adds to a plain choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import eq

from rules.chance import Stream
from rules.errors import IllegalDecision
from rules.legends.cards import POSITIONS, STARTERS
from rules.prompts import Answer, Prompt, is_among


def _require_players(answer: Answer, count: int, allowed: Sequence[int], message: str) -> None:
    # The types come first: True equals 1, and a list cannot go in a set.
    if not (
        isinstance(answer, list)
        and len(answer) == count
        and {*map(type, answer)} == {int}
        and len({*answer}.intersection(allowed)) == count
    ):
        raise IllegalDecision(message)


@dataclass(slots=True)
class AssignLineup(Prompt):
    """Five players, from PG to C. `previous` is the lineup that rotation is measured against."""

    eligible: Sequence[int]
    must_start: Sequence[int] = ()
    previous: Sequence[int] = ()
    from_bench: int = 0
    may_stay: int = 0

    def check(self, answer: Answer) -> None:
        _require_players(
            answer, STARTERS, self.eligible, "Put a different eligible player at each of the five positions."
        )
        if fault := self.fault(answer):
            stayed = [name for name, now, was in zip(POSITIONS, answer, self.previous, strict=False) if now == was]
            allowed = f"only {self.may_stay} starters may keep their positions" if self.may_stay else "everyone moves"
            fresh = self._fresh(answer)
            raise IllegalDecision(
                fault.format(allowed=allowed, stayed=" and ".join(stayed), due=self.from_bench, fresh=fresh)
            )

    def fault(self, lineup: Sequence[int]) -> str:
        """The wording of the first rule that five eligible players break, if they break one."""
        if self.must_start and not {*lineup}.issuperset(self.must_start):
            return "Only the benched starters may be replaced."
        if sum(map(eq, lineup, self.previous)) > self.may_stay:
            return "Rotation: {allowed}, but you have the same player at {stayed}."
        if self.from_bench and self._fresh(lineup) < self.from_bench:
            return "Rotation: {due} of the last Game's bench must start; you have {fresh}."
        return ""

    def _fresh(self, lineup: Sequence[int]) -> int:
        return len({*lineup}.difference(self.previous))

    def random_answer(self, stream: Stream) -> Answer:
        while True:
            lineup = stream.shuffled(self.eligible)[:STARTERS]
            if not self.fault(lineup):
                return lineup


@dataclass(slots=True)
class Swap(Prompt):
    """Two players of `owner` who change places, at least one a starter; or None where that is optional."""

    owner: int
    starters: Sequence[int]
    substitutes: Sequence[int] = ()
    optional: bool = True

    @property
    def options(self) -> list[list[int] | None]:
        players = (*self.starters, *self.substitutes)
        pairs = [[one, other] for place, one in enumerate(self.starters) for other in players[place + 1 :]]
        return [None, *pairs] if self.optional else [*pairs]

    def check(self, answer: Answer) -> None:
        if answer is None and self.optional:
            return
        message = "Choose two starters, or a starter and a substitute." if self.substitutes else "Choose two starters."
        _require_players(answer, 2, (*self.starters, *self.substitutes), message)
        if all(player in self.substitutes for player in answer):
            raise IllegalDecision(message)

    def random_answer(self, stream: Stream) -> Answer:
        return stream.choice(self.options)


@dataclass(slots=True)
class PlaceEvents(Prompt):
    """A spot for each card in hand, and None for a card that has no target."""

    hand: Sequence[str]
    targets: Sequence[Sequence[int]]

    @property
    def spots(self) -> list[Sequence[int | None]]:
        return [targets or (None,) for targets in self.targets]

    def check(self, answer: Answer) -> None:
        if not (isinstance(answer, list) and len(answer) == len(self.hand) and all(map(is_among, answer, self.spots))):
            raise IllegalDecision("Each Player Event that has a target must go on one.")

    def random_answer(self, stream: Stream) -> Answer:
        return [stream.choice(spots) for spots in self.spots]


@dataclass(slots=True)
class Draw(Prompt):
    """The cards that a GM drew from a real Market."""

    market: Sequence[int]
    count: int

    def check(self, answer: Answer) -> None:
        _require_players(answer, self.count, self.market, f"Choose the {self.count} cards that you drew.")

    def random_answer(self, stream: Stream) -> Answer:
        return stream.shuffled(self.market)[: self.count]


@dataclass(slots=True)
class Trade(Prompt):
    """[the Free Agent signed, the starter traded], or None."""

    free_agents: Sequence[int]
    starters: Sequence[int]

    def check(self, answer: Answer) -> None:
        if answer is not None and not (
            isinstance(answer, list)
            and len(answer) == 2
            and is_among(answer[0], self.free_agents)
            and is_among(answer[1], self.starters)
        ):
            raise IllegalDecision("Trade one of your starters for one of the Free Agents drawn, or pass.")

    def random_answer(self, stream: Stream) -> Answer:
        return stream.choice([None, *([new, old] for new in self.free_agents for old in self.starters)])
