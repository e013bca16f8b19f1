"""A Game at a real table with no decks entered: the piles, the die and the score are ours, and the GMs do the rest."""

from rules.engine import SEATS
from rules.legends.cards import BENCH_SPOT, POSITIONS
from rules.legends.event_steps import draw_player_events, reveal, team_event_is_cancelled, turn_team_event
from rules.legends.game_steps import decide_the_game, draw_the_win_condition, offer_the_film_room
from rules.legends.player_events import FREE_THROWS
from rules.legends.table import Table
from rules.legends.team_events import SIXTH_MAN, TIMEOUT
from rules.prompts import Choose, Flow, ask

# The points that each outcome gives the two seats.
OUTCOMES = {"first": (1, 0), "second": (0, 1), "nobody": (0, 0), "first_star": (2, 0), "second_star": (0, 2)}
_WINS = ("first", "second")


def keep_score(table: Table) -> Flow[int]:
    for seat in table.visitor_first:
        yield from offer_the_film_room(table, seat)
        yield from ask(Choose("lineup_set", seat, [True]))
    draw_the_win_condition(table)
    for seat in table.visitor_first:
        yield from _team_event(table, seat)
    yield from draw_player_events(table)
    for position, name in enumerate(POSITIONS):
        yield from reveal(table, position)
        yield from _score(table, name, list(OUTCOMES), position)
    shootouts = yield from reveal(table, BENCH_SPOT)
    for _ in (*shootouts[0], *shootouts[1]):
        yield from _score(table, FREE_THROWS.name, [*_WINS, "nobody"])
    return (yield from decide_the_game(table, _overtime))


def _team_event(table: Table, seat: int) -> Flow[None]:
    event = turn_team_event(table, seat)
    if (yield from team_event_is_cancelled(table, seat, event)):
        return
    if event is TIMEOUT:
        yield from event.resolve(table, seat)
    elif event is SIXTH_MAN:
        yield from _score(table, event.name, [_WINS[seat], "nobody"])
    else:
        face = table.roll(seat) if event.rolls else None
        yield from ask(Choose("resolved", seat, [True], about=(event.key, face)))


def _score(table: Table, name: str, outcomes: list[str], position: int | None = None) -> Flow[None]:
    points = OUTCOMES[(yield from ask(Choose("score", table.state.home, outcomes, about=(name, position))))]
    for seat in SEATS:
        table.teams[seat].points += points[seat]
    table.announce("scored", name=name, position=position, points=list(points))


def _overtime(table: Table) -> Flow[int]:
    winner: int = yield from ask(Choose("overtime_winner", table.state.home, SEATS))
    return winner
