"""Searches a Game to its last shot, for each side's chance of winning it with the best play.

A position is worked out for every margin at once. A made shot into an empty lane leaves the same cards on the court, so
positions can lead back to themselves; those that hold the same cards are therefore solved together, by iteration.
Two things are left out: cards that a Spark Plug has yet to draw, and the part of a lead beyond `WIDEST`.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rules.pickup.abilities import Ability
from rules.pickup.cards import Card
from rules.pickup.court import (
    Court,
    after_make,
    after_miss,
    card_at,
    lanes_of,
    lanes_with,
    next_to_shoot,
    shot_from,
    swapped,
    swaps,
)
from rules.pickup.zones import ROLLS, SEVEN, ways

WIDEST = 40
SETTLED = 2e-4

# Seat 0's chance of winning, for each lead of its own from -WIDEST to WIDEST. A tie is half a win.
Chances: TypeAlias = list[float]
_AT_THE_END: Chances = [0.0] * WIDEST + [0.5] + [1.0] * WIDEST


class Position(NamedTuple):
    court: Court
    seat: int | None  # who decides; None once the Game is over
    extra: tuple[int, ...] = ()  # the lanes that are offered an extra shot; none at the start of a turn


class Outcome(NamedTuple):
    chance: float
    gain: int  # to seat 0's lead
    then: Position


Move: TypeAlias = list[Outcome]


def position(court: Court, seat: int | None, extra: Sequence[int] = ()) -> Position:
    """The lanes are alike, so they are put in one order, and a position is solved once however it is laid out."""
    order = sorted(range(len(court[0])), key=lambda lane: [-1 if side[lane] is None else side[lane] for side in court])
    first, second = (tuple([side[lane] for lane in order]) for side in court)
    return Position((first, second), seat, tuple(sorted(map(order.index, extra))))


def end_of_turn(court: Court, seat: int) -> Move:
    return [Outcome(1, 0, position(court, next_to_shoot(court, seat)))]


class Search:
    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards = cards
        self._solved: dict[Position, Chances] = {}

    def shot(self, court: Court, seat: int, lane: int) -> Move:
        cards, sign = self._cards, -1 if seat else 1
        shot = shot_from(cards, court, seat, lane)
        made, missed = after_make(court, seat, lane), after_miss(cards, court, seat, lane)
        hustlers = lanes_with(cards, missed[seat], Ability.HUSTLE_POINTS)
        after_missing = position(missed, seat, hustlers) if hustlers else position(missed, next_to_shoot(missed, seat))
        usual = Outcome(shot.chance, sign * shot.usual_points, position(made, next_to_shoot(made, seat)))
        move = [Outcome(1 - shot.chance, 0, after_missing), usual]
        if SEVEN in shot.zones:
            again = Ability.MICROWAVE in card_at(cards, court[seat], lane).abilities
            then = position(made, seat, [lane]) if again else usual.then
            seven = Outcome(ways([SEVEN]) / ROLLS, sign * shot.points(SEVEN), then)
            if seven[1:] != usual[1:]:
                move[1:] = [usual._replace(chance=usual.chance - seven.chance), seven]
        return move

    def turn(self, court: Court, seat: int) -> Move:
        return [Outcome(1, 0, position(court, seat))]

    def chance_of_winning(self, move: Move, seat: int, points: Sequence[int]) -> float:
        lead = points[0] - points[1]
        first = sum(
            chance * self._chances(then)[max(-WIDEST, min(WIDEST, lead + gain)) + WIDEST] for chance, gain, then in move
        )
        return 1 - first if seat else first

    def _moves(self, at: Position) -> list[Move]:
        court, seat, extra = at
        assert seat is not None
        if extra:
            return [end_of_turn(court, seat), *(self.shot(court, seat, lane) for lane in extra)]
        courts = [court, *(swapped(court, seat, *lanes) for lanes in swaps(self._cards, court[seat]))]
        return [self.shot(one, seat, lane) for one in courts for lane in lanes_of(one[seat])]

    def _chances(self, at: Position) -> Chances:
        if at.seat is None:
            return _AT_THE_END
        if at not in self._solved:
            self._solve(at)
        return self._solved[at]

    def _solve(self, start: Position) -> None:
        """Solves every position that follows from this one with no card leaving."""
        empty = _empty_lanes(start)
        found: dict[Position, list[tuple[Chances, Move]]] = {}
        waiting = [start]
        while waiting:
            at = waiting.pop()
            if at in found:
                continue
            found[at] = []
            for move in self._moves(at):
                unknown = [one for one in move if _empty_lanes(one.then) == empty and one.then not in self._solved]
                known = [0.0] * len(_AT_THE_END)
                for one in move:
                    if one not in unknown:
                        known = _add(known, one, self._chances(one.then))
                found[at].append((known, unknown))
                waiting += [one.then for one in unknown]
        self._iterate(found)

    def _iterate(self, found: dict[Position, list[tuple[Chances, Move]]]) -> None:
        solved = self._solved
        solved.update(dict.fromkeys(found, _AT_THE_END))
        stale = dict.fromkeys(found)
        leads_to = {at: {one.then for _, unknown in moves for one in unknown} for at, moves in found.items()}
        while stale:
            at, _ = stale.popitem()
            options = []
            for chances, unknown in found[at]:
                for one in unknown:
                    chances = _add(chances, one, solved[one.then])
                options.append(chances)
            best = list(map(min if at.seat else max, *options)) if options[1:] else options[0]
            moved = max(map(abs, map(float.__sub__, best, solved[at]))) > SETTLED
            solved[at] = best
            if moved:
                # They go to the back of the queue, so that each is revisited once for several changes.
                stale = {before: None for before in found if at in leads_to[before] and before not in stale} | stale


def _empty_lanes(at: Position) -> int:
    return at.court[0].count(None) + at.court[1].count(None)


def _add(total: Chances, outcome: Outcome, then: Chances) -> Chances:
    chance, gain, _ = outcome
    if gain > 0:
        then = then[gain:] + then[-1:] * gain
    elif gain < 0:
        then = then[:1] * -gain + then[:gain]
    return [sofar + chance * later for sofar, later in zip(total, then, strict=True)]
