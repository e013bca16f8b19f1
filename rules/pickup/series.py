"""A best of three. A round is one Game, from the deal to its last shot."""

from rules.chance import Chance
from rules.engine import SEATS, Event
from rules.pickup.cards import FEWEST_CARDS, TEAM
from rules.pickup.court import next_to_shoot
from rules.pickup.prompts import PlaceCards
from rules.pickup.state import Format, Setup, State, is_over
from rules.pickup.table import Table
from rules.pickup.turn import Turn
from rules.prompts import Flow, choose


def play_round(setup: Setup, state: State, chance: Chance, events: list[Event]) -> Flow[None]:
    state.deals += 1
    state.points, state.sparked = [0, 0], []
    table = Table(setup, state, chance, events)
    table.emit("restart" if state.tied else "game", number=sum(state.wins) + 1)

    table.stock(FEWEST_CARDS)
    six = [state.pile.pop() for _ in range(FEWEST_CARDS)]
    if setup.format is Format.DRAFTED:
        yield from _draft(table, six)
    else:
        _deal(table, six)
    yield from _place(table)

    seat: int | None = table.roll_off("tip_off")
    while seat is not None:
        yield from Turn(table, seat).play()
        seat = next_to_shoot(state.court, seat)
    _settle(table)


def _deal(table: Table, six: list[int]) -> None:
    # Mixed first, or a card that High IQ left on top would always go to the same seat.
    six = table.chance.stream(f"deal/{table.state.deals}").shuffled(six)
    table.state.hands, table.state.dealt = [six[:TEAM], six[TEAM:]], True
    table.emit("deal")
    for seat in SEATS:
        table.emit("hand", only=seat, seat=seat, cards=list(table.state.hands[seat]))


def _draft(table: Table, six: list[int]) -> Flow[None]:
    state = table.state
    state.pool = six
    table.emit("draft", cards=list(six))
    seat = table.roll_off("first_pick")
    while state.pool:
        card = yield from choose("pick", seat, list(state.pool))
        state.pool.remove(card)
        state.hands[seat].append(card)
        table.emit("pick", seat=seat, card=card)
        seat = 1 - seat


def _place(table: Table) -> Flow[None]:
    state = table.state
    first, second = yield tuple(PlaceCards("place", seat, list(state.hands[seat])) for seat in SEATS)
    state.court, state.hands, state.dealt = (tuple(first), tuple(second)), [[], []], False
    table.emit("lineups", cards=[list(first), list(second)])


def _settle(table: Table) -> None:
    state = table.state
    state.tied = state.points[0] == state.points[1]
    if state.tied:
        table.emit("tie", points=list(state.points))
        return
    winner = int(state.points[1] > state.points[0])
    state.wins[winner] += 1
    table.emit("game_won", seat=winner, points=list(state.points), score=list(state.wins))
    if is_over(state):
        table.emit("series_won", seat=winner, score=list(state.wins))
