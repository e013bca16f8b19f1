"""What one seat may know, built from an allow-list."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.legends.abilities import ADVANCE_SCOUT, Ability
from rules.legends.cards import PlayerCard
from rules.legends.ruleset import Ruleset
from rules.legends.state import Setup, State, Team, market_top
from rules.legends.win_conditions import WinCondition


@dataclass(slots=True)
class TeamView:
    cards: dict[int, PlayerCard]  # one's own whole deck; of another's, the team, the discards and the Market's top
    roster: Sequence[int]
    star: int | None
    lineup: Sequence[int]
    last_lineup: Sequence[int]
    benched: Sequence[int]
    injured: int | None
    back_in_game: int
    discards: Sequence[int]
    market_top: int | None
    market_size: int
    ability: Ability | None
    ability_uses: int
    timeouts: int
    hand: Sequence[str]
    markers: Sequence[tuple[int, str | None]]  # the card is None where it is face down to this seat
    points: int
    wins: int


@dataclass(slots=True)
class View:
    seat: int | None
    ruleset: Ruleset
    game: int
    home: int
    teams: tuple[TeamView, TeamView]
    win_condition: WinCondition | None  # turned, or seen in the Film Room
    turned: Sequence[int]


def view(setup: Setup, state: State, seat: int | None) -> View:
    condition, scouting = state.win_condition, False
    if seat is not None:
        viewer = state.teams[seat]
        scouting = viewer.has(ADVANCE_SCOUT)
        if viewer.previewed:
            condition = setup.ruleset.win_conditions[state.win_conditions[-1]]
    (first, second), (first_deck, second_deck) = state.teams, setup.decks
    teams = (
        _team_view(first, first_deck.cards, market_top(setup, first), seat == 0, scouting),
        _team_view(second, second_deck.cards, market_top(setup, second), seat == 1, scouting),
    )
    return View(seat, setup.ruleset, state.game, state.home, teams, condition, tuple(state.turned))


def _team_view(team: Team, deck: Sequence[PlayerCard], top: int | None, own: bool, scouted: bool) -> TeamView:
    if own:
        cards = dict(enumerate(deck))
    else:
        cards = {player: deck[player] for player in team.roster + team.discards}
        if top is not None:
            cards[top] = deck[top]
    markers: Sequence[tuple[int, str | None]] = team.markers.copy()
    if markers and not (own or scouted):
        markers = [(spot, None) for spot, _ in markers]
    # In TeamView's order. There are two for every decision, and keywords are slower.
    return TeamView(
        cards,
        tuple(team.roster),
        team.star,
        tuple(team.lineup),
        tuple(team.last_lineup),
        tuple(team.benched),
        team.injured,
        team.back_in_game,
        tuple(team.discards),
        top,
        len(team.market),
        team.ability,
        team.ability_uses,
        team.timeouts,
        tuple(team.hand) if own else (),
        markers,
        team.points,
        team.wins,
    )
