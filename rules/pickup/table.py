"""What the steps of one Game share: the state, the dice, the Draw Pile and the record of events."""

from typing import Any

from rules.chance import Chance
from rules.engine import SEATS, Event
from rules.pickup.state import Setup, State


class Table:
    def __init__(self, setup: Setup, state: State, chance: Chance, events: list[Event]) -> None:
        self.setup, self.cards, self.state, self.chance, self.events = setup, setup.cards, state, chance, events
        self._dice = [chance.stream(f"dice/{state.deals}/{seat}") for seat in SEATS]

    def emit(self, kind: str, only: int | None = None, **data: Any) -> None:
        self.events.append(Event(kind, data, only))

    def roll(self, seat: int) -> list[int]:
        return [self._dice[seat].roll(), self._dice[seat].roll()]

    def roll_off(self, kind: str) -> int:
        """The seat that rolls higher. Ties are rolled again."""
        rolls = []
        while True:
            first, second = self.roll(0), self.roll(1)
            rolls.append([first, second])
            if sum(first) != sum(second):
                winner = int(sum(second) > sum(first))
                self.emit(kind, seat=winner, rolls=rolls)
                return winner

    def stock(self, count: int) -> bool:
        """Shuffles the discards in if the pile has fewer cards than this, and says whether it then has enough."""
        state = self.state
        if len(state.pile) < count and state.discards:
            state.pile = self.chance.stream(f"pile/{state.shuffles}").shuffled(state.pile + state.discards)
            state.discards, state.shuffles = [], state.shuffles + 1
            self.emit("shuffled", pile=len(state.pile))
        return len(state.pile) >= count
