"""Who meets whom: the round robin and the bracket, as plain arithmetic."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def round_robin(entrants: Sequence[T], legs: int = 1) -> list[list[tuple[T, T]]]:
    """The circle method. With an odd number, each entrant sits out one round of a leg."""
    circle: list[T | None] = [None] * (len(entrants) % 2) + [*entrants]
    rounds = []
    for number in range(len(circle) - 1):
        pairs = [(circle[place], circle[-1 - place]) for place in range(len(circle) // 2)]
        if number % 2:
            pairs[0] = pairs[0][::-1]
        rounds.append([(one, other) for one, other in pairs if one is not None and other is not None])
        circle.insert(1, circle.pop())
    return [[pair[::-1] if leg % 2 else pair for pair in pairs] for leg in range(legs) for pairs in rounds]


def bracket_seeds(places: int) -> list[tuple[int, int | None]]:
    """The first round, from top to bottom, such that seeds 1 and 2 can meet only in the final. None is a bye."""
    order = [1]
    while len(order) < places:
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return [(upper, lower if lower <= places else None) for upper, lower in zip(order[::2], order[1::2], strict=True)]


def playoff_rounds(places: int) -> int:
    return (places - 1).bit_length()


def playoff_round_name(number: int, places: int) -> str:
    left = playoff_rounds(places) - number
    return ("Final", "Semifinals", "Quarterfinals")[left] if left < 3 else f"Round of {2 ** (left + 1)}"
