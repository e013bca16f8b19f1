"""What one seat may know, built from an allow-list."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.legends.abilities import ADVANCE_SCOUT, Ability
from rules.legends.cards import PlayerCard
from rules.legends.ruleset import Ruleset
from rules.legends.state import Setup, State, market_top
from rules.legends.win_conditions import WinCondition


@dataclass(slots=True)
class TeamView:
    cards: dict[int, PlayerCard]  # one's own whole deck; of another's, the cards that have been named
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
    condition = state.win_condition
    if seat is not None and state.teams[seat].previewed:
        condition = setup.ruleset.win_conditions[state.win_conditions[-1]]
    teams = (_team_view(setup, state, 0, seat), _team_view(setup, state, 1, seat))
    return View(seat, setup.ruleset, state.game, state.home, teams, condition, tuple(state.turned))


def _team_view(setup: Setup, state: State, owner: int, seat: int | None) -> TeamView:
    team, deck = state.teams[owner], setup.decks[owner].cards
    own = owner == seat
    sees_markers = own or (seat is not None and state.teams[seat].has(ADVANCE_SCOUT))
    top = market_top(setup, team)
    face_down = [player for player in team.market if player != top] if team.roster else range(len(deck))
    return TeamView(
        cards={player: card for player, card in enumerate(deck) if own or player not in face_down},
        roster=tuple(team.roster),
        star=team.star,
        lineup=tuple(team.lineup),
        last_lineup=tuple(team.last_lineup),
        benched=tuple(team.benched),
        injured=team.injured,
        back_in_game=team.back_in_game,
        discards=tuple(team.discards),
        market_top=top,
        market_size=len(team.market),
        ability=team.ability,
        ability_uses=team.ability_uses,
        timeouts=team.timeouts,
        hand=tuple(team.hand) if own else (),
        markers=[(spot, key if sees_markers else None) for spot, key in team.markers],
        points=team.points,
        wins=team.wins,
    )
