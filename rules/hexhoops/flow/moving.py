"""Carrying out moves, through screens and hand checks."""

from collections.abc import Sequence

from rules.hexhoops.cards import MOVEMENT, SHIFT, Card
from rules.hexhoops.court import Hex, Pose, distance, step
from rules.hexhoops.flow.table import Table
from rules.hexhoops.movement import ground_for, route
from rules.hexhoops.players import seat_of
from rules.hexhoops.plays import movers, playable
from rules.hexhoops.positioning import hand_checker, screener_at
from rules.hexhoops.prompts import Move, Play, named_in, pose_in
from rules.prompts import Answer, Flow, ask


def move(table: Table, player: int, allowance: int, end: Pose) -> None:
    _walk(table, player, allowance, route(table.floor, player, allowance, end))


def _walk(table: Table, player: int, allowance: int, steps: Sequence[tuple[Pose, int]]) -> None:
    floor = table.floor
    ground, start, attacking = ground_for(floor, player), floor.pose(player), seat_of(player) == floor.offense
    pose, spent = start, 0
    path: list[Hex] = []
    for after, cost in steps:
        moves = after[:2] != pose[:2]
        if moves and player not in floor.tested and ground.tests(pose, after[:2], cost):
            by = hand_checker(floor, pose) if attacking else screener_at(floor, player, after[:2])
            passed = table.passes_bbiq(player, "hand_check" if attacking else "screen", by=by)
            allowance = allowance if passed else 0 if attacking else allowance // 2
        spent += cost
        if spent > allowance:
            break
        pose = after
        path += [after[:2]] * moves
    if pose != start:
        table.emit("move", player=player, path=[[*at] for at in path], to=[*pose[:2]], facing=pose[2])


def shift(table: Table, direction: int, hexes: int) -> None:
    floor = table.floor
    # Those in front go first, to make room for those behind them.
    far_ahead = step((0, 0), direction, 100)
    for player in sorted(floor.defenders, key=lambda it: distance(floor.pose(it), far_ahead)):
        ground, pose = ground_for(floor, player), floor.pose(player)
        steps: list[tuple[Pose, int]] = []
        while len(steps) < hexes and player not in floor.stopped and ground.allows(to := step(pose, direction)):
            pose = (*to, pose[2])
            steps.append((pose, 1))
        _walk(table, player, hexes, steps)


class Movement:
    """A Movement card, from its first move to its last."""

    def __init__(self, table: Table, seat: int, answer: Answer) -> None:
        self.table, self.seat = table, seat
        self.card: Card = table.play(seat, answer["card"], **named_in(answer))
        self.moved: list[int] = []
        self.declined = self.card.who == SHIFT
        if self.card.who == SHIFT:
            shift(table, answer["direction"], answer["hexes"])
        else:
            self._move(answer)

    @property
    def waiting(self) -> list[int]:
        done = self.declined or len(self.moved) == self.card.movers
        return [] if done else movers(self.table, self.seat, self.card, self.moved)

    def move_another(self) -> Flow[None]:
        if players := self.waiting:
            allowances = [self.table.allowance(player, self.card) for player in players]
            answer = yield from ask(Move("move", self.seat, self.table, players, allowances, self.card.key))
            if answer is None:
                self.declined = True
            else:
                self._move(answer)

    def _move(self, answer: Answer) -> None:
        player = answer["player"]
        self.moved.append(player)
        move(self.table, player, self.table.allowance(player, self.card), pose_in(answer))


def defense_moves(table: Table, begun: Movement | None = None) -> Flow[None]:
    """The defense may play a Movement. Then the coaches take turns to move whoever their cards still allow."""
    seat, movements = table.floor.defense, [begun] if begun else []
    if table.floor.time_left(seat):
        cards = playable(table, seat, table.state.hands[seat], MOVEMENT)
        if answer := (yield from ask(Play("defense", seat, table, cards))):
            movements.append(Movement(table, seat, answer))
    while any(movement.waiting for movement in movements):
        for movement in movements:
            yield from movement.move_another()
