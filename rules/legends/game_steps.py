"""The steps of a Game that need no player cards, and so are the same with decks and without."""

from collections.abc import Callable

from rules.legends.abilities import FILM_ROOM
from rules.legends.matchup import higher
from rules.legends.table import Table
from rules.prompts import Choose, Flow, ask


def offer_the_film_room(table: Table, seat: int) -> Flow[None]:
    team = table.teams[seat]
    if team.can_use(FILM_ROOM) and (yield from ask(Choose("film_room", seat, (False, True)))):
        team.previewed = True
        table.use_ability(seat, FILM_ROOM)
        coming = table.setup.ruleset.win_conditions[table.state.win_conditions[-1]]
        table.whisper(seat, "previewed", seat=seat, key=coming.key, name=coming.name, stats=list(coming.stats))


def draw_the_win_condition(table: Table) -> None:
    """Step 2."""
    state = table.state
    state.turned.append(state.win_conditions.pop())
    card = state.win_condition = table.setup.ruleset.win_conditions[state.turned[-1]]
    for team in table.teams:
        team.previewed = False
    table.announce("win_condition", key=card.key, name=card.name, stats=list(card.stats))


def decide_the_game(table: Table, overtime_winner: Callable[[Table], Flow[int]]) -> Flow[int]:
    points = [team.points for team in table.teams]
    winner = higher(*points)
    overtime = winner is None
    if winner is None:
        winner = yield from overtime_winner(table)
    table.teams[winner].wins += 1
    table.announce("game_won", seat=winner, points=points, overtime=overtime, score=[t.wins for t in table.teams])
    return winner
