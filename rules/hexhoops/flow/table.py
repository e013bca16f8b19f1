"""One round's hold on the game: its state, its dice and its events."""

from typing import Any, NamedTuple

from rules.chance import Chance
from rules.engine import Event
from rules.hexhoops.attempts import BBIQ_TARGET
from rules.hexhoops.cards import Card
from rules.hexhoops.events import apply
from rules.hexhoops.state import HAND, Position, Setup, State


class Ending(NamedTuple):
    """How a possession ended, how the next one starts, and whose it is."""

    how: str
    restart: str
    next: int


class Table(Position):
    def __init__(self, setup: Setup, state: State, chance: Chance, events: list[Event]) -> None:
        super().__init__(setup.kit, state.floor)
        self.setup, self.state, self.events = setup, state, events
        self._chance, self._round = chance, state.floor.possession + state.begun
        self._dice = chance.stream(f"dice/{self._round}")

    def emit(self, kind: str, /, **data: Any) -> None:
        self.events.append(Event(kind, data))
        apply(self.floor, kind, data)

    def roll(self, sides: int = 20) -> int:
        return self._dice.roll(sides)

    def passes_bbiq(self, player: int, test: str, **details: Any) -> bool:
        roll, bbiq = self.roll(), self.bbiq(player)
        passed = roll + bbiq >= BBIQ_TARGET
        self.emit("bbiq", player=player, test=test, roll=roll, bbiq=bbiq, passed=passed, **details)
        return passed

    def play(self, seat: int, key: str, **details: Any) -> Card:
        card = self.kit.cards[key]
        if not card.fundamental:
            self.state.hands[seat].remove(key)
        self.emit("play", seat=seat, card=key, type=card.type, from_hand=not card.fundamental, **details)
        return card

    def shuffle_in(self, seat: int, cards: tuple[str, ...]) -> None:
        stream = self._chance.stream(f"playbook/{seat}/{self._round}")
        self.state.playbooks[seat] = stream.shuffled([*self.state.playbooks[seat], *cards])

    def refill_hand(self, seat: int) -> None:
        hand, playbook = self.state.hands[seat], self.state.playbooks[seat]
        if drawn := [playbook.pop() for _ in range(min(HAND - len(hand), len(playbook)))]:
            hand += drawn
            self.emit("draw", seat=seat, count=len(drawn))
            self.events.append(Event("drawn", {"seat": seat, "cards": drawn}, only=seat))

    def give_status(self, player: int, status: str) -> None:
        if status not in self.floor.statuses[player]:
            self.emit("status", player=player, status=status)

    @property
    def target_reached(self) -> bool:
        return max(self.floor.points) >= self.floor.target
