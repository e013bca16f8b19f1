"""Chance is injected, and comes in named streams, so that one draw never moves another."""

from collections.abc import Iterable, Sequence
from math import floor
from random import Random
from typing import Protocol, TypeVar

T = TypeVar("T")


class Stream:
    """Built on `Random.random()` alone: Python keeps no other method's sequence across versions."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def roll(self, sides: int = 6) -> int:
        return self.below(sides) + 1

    def choice(self, options: Sequence[T]) -> T:
        return options[floor(self.random() * len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile, random = list(items), self.random
        for top in range(len(pile) - 1, 0, -1):
            other = floor(random() * (top + 1))
            pile[top], pile[other] = pile[other], pile[top]
        return pile


class Chance(Protocol):
    def stream(self, name: str) -> Stream:
        """A stream from its start. A game puts the round in the name, so a saved state needs no generator's state."""


class Seeded:
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def stream(self, name: str) -> Stream:
        return Stream(f"{self._seed}/{name}")
