"""What one seat may know, built from an allow-list."""

from dataclasses import dataclass

from rules.hexhoops.state import Position, Setup, State


@dataclass(slots=True)
class View(Position):
    seat: int | None  # None for a spectator
    hand: tuple[str, ...]


def view(setup: Setup, state: State, seat: int | None) -> View:
    return View(setup.kit, state.floor.copy(), seat, () if seat is None else tuple(state.hands[seat]))
