"""The search for where a player can get to. It keeps a set of hexes as one integer, so a step is a shift."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from rules.hexhoops.court import COURT, DIRECTIONS, FACINGS, Hex, Pose, step

PIVOT, IN_VISION, OUT_OF_VISION = 1, 1, 2
FRONT, BACK = (0, 1, 5), (2, 3, 4)  # turns from the facing

_ROW = 40  # longer than any row, so that no step leaves one row's end for another's start
_PLACES = {at: (at[1] + 8) * _ROW + at[0] + _ROW // 2 for at in COURT}
_BITS = {at: 1 << place for at, place in _PLACES.items()}
_HEXES = {place: at for at, place in _PLACES.items()}
_SHIFTS = [r * _ROW + q for q, r in DIRECTIONS] * 2


def _bits(hexes: Iterable[Hex]) -> int:
    return sum([_BITS.get(at, 0) for at in hexes])


_bits_of_bounds = lru_cache(maxsize=4)(_bits)


def _hexes(bits: int) -> Iterator[Hex]:
    while bits:
        place = bits.bit_length() - 1
        bits ^= 1 << place
        yield _HEXES[place]


def _stepped(bits: int, direction: int) -> int:
    shift = _SHIFTS[direction]
    return bits << shift if shift > 0 else bits >> -shift


class Reach(Mapping[Pose, int]):
    """Each pose in reach and its cost, cheapest first. No step goes forward while he faces one of the `checkers`."""

    def __init__(
        self, start: Pose, move: int, bounds: frozenset[Hex], blocked: frozenset[Hex], checkers: frozenset[Hex]
    ) -> None:
        free, checking = _bits_of_bounds(bounds) & ~_bits(blocked), _bits(checkers)
        self._unchecked = [~_stepped(checking, facing + 3) for facing in FACINGS]
        # By cost and then by facing, the hexes that are first reached at that cost.
        self._layers = [[_BITS[start[:2]] * (facing == start[2]) for facing in FACINGS]]
        self._all = self._layers[0][:]
        for cost in range(1, move + 1):
            self._layers.append([self._spread(cost, facing, free) & ~self._all[facing] for facing in FACINGS])
            self._all = [old | new for old, new in zip(self._all, self._layers[-1], strict=True)]

    def _spread(self, cost: int, facing: int, free: int) -> int:
        walked, forward = 0, self._layers[cost - IN_VISION][facing] & self._unchecked[facing]
        for turn in FRONT if forward else ():
            walked |= _stepped(forward, facing + turn)
        backward = self._layers[cost - OUT_OF_VISION][facing] if cost >= OUT_OF_VISION else 0
        for turn in BACK if backward else ():
            walked |= _stepped(backward, facing + turn)
        turning = self._layers[cost - PIVOT]
        return walked & free | turning[facing - 1] | turning[(facing + 1) % 6]

    def __contains__(self, pose: object) -> bool:
        return isinstance(pose, tuple) and bool(self._all[pose[2]] & _BITS.get(pose[:2], 0))

    def __getitem__(self, pose: Pose) -> int:
        bit = _BITS.get(pose[:2], 0)
        for cost, layer in enumerate(self._layers):
            if layer[pose[2]] & bit:
                return cost
        raise KeyError(pose)

    def __iter__(self) -> Iterator[Pose]:
        return ((q, r, facing) for layer in self._layers for facing in FACINGS for q, r in _hexes(layer[facing]))

    def __len__(self) -> int:
        return sum(bits.bit_count() for bits in self._all)

    @property
    def hexes(self) -> list[Hex]:
        bits = 0
        for facing in FACINGS:
            bits |= self._all[facing]
        return [*_hexes(bits)]

    def on(self, hexes: Iterable[Hex]) -> list[Pose]:
        return [(*at, facing) for at in hexes for facing in FACINGS if self._all[facing] & _BITS[at]]

    def steps_to(self, end: Pose) -> list[tuple[Pose, int]]:
        """Each pose on a cheapest way, and what that step costs."""
        steps, spent = [], self[end]
        while spent:
            before, cost = next(way for way in self._ways_into(end) if self.get(way[0]) == spent - way[1])
            steps.append((end, cost))
            end, spent = before, spent - cost
        return steps[::-1]

    def _ways_into(self, pose: Pose) -> Iterator[tuple[Pose, int]]:
        q, r, facing = pose
        for turn in FRONT + BACK:
            at = step(pose, facing + turn + 3)
            if turn in BACK or self._unchecked[facing] & _BITS.get(at, 0):
                yield (*at, facing), IN_VISION if turn in FRONT else OUT_OF_VISION
        yield (q, r, (facing + 1) % 6), PIVOT
        yield (q, r, (facing - 1) % 6), PIVOT
