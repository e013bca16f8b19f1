"""A Series, step by step as the rulebook numbers them."""

from collections.abc import Sequence

from rules.chance import Chance
from rules.engine import SEATS, Event
from rules.legends import scorekeeping
from rules.legends.abilities import DEFENSIVE_GURU, PLAYERS_COACH, Ability
from rules.legends.cards import BENCH_SPOT, STAT_NAMES, PlayerCard, Stat
from rules.legends.contests import hold_contest, pick_together
from rules.legends.draft import set_up
from rules.legends.event_steps import draw_player_events, draw_team_events, reveal
from rules.legends.game_steps import decide_the_game, draw_the_win_condition, offer_the_film_room
from rules.legends.matchup import higher, settle
from rules.legends.player_events import ANKLE_BREAKER, FREE_THROWS, VETERAN_EXPERIENCE, PlayerEvent
from rules.legends.prompts import AssignLineup, Trade
from rules.legends.ruleset import WINS_NEEDED
from rules.legends.state import Setup, State
from rules.legends.table import Table
from rules.prompts import Flow, ask, choose

ROTATED_IN = 2


def is_over(state: State) -> bool:
    return WINS_NEEDED in (state.teams[0].wins, state.teams[1].wins)


def play_round(setup: Setup, state: State, chance: Chance, events: list[Event]) -> Flow[None]:
    """The setup, or else one Game and what follows it."""
    table = Table(setup, state, chance, events)
    if state.game == 0:
        yield from set_up(table)
        state.game = 1
        return
    table.announce("game", number=state.game, home=state.home)
    winner = yield from (play_game if setup.has_decks else scorekeeping.keep_score)(table)
    if is_over(state):
        table.announce("series_won", seat=winner, score=[team.wins for team in state.teams])
        return
    yield from free_agent_draft(table)
    yield from begin_next_game(table, winner)


def play_game(table: Table) -> Flow[int]:
    yield from assign_lineups(table)
    draw_the_win_condition(table)
    yield from draw_team_events(table)
    yield from draw_player_events(table)
    yield from compare_stats(table)
    return (yield from decide_the_game(table, play_overtime))


def assign_lineups(table: Table) -> Flow[None]:
    """Step 1, under Step 7's rotation."""
    for seat in table.visitor_first:
        team = table.teams[seat]
        yield from offer_the_film_room(table, seat)
        team.lineup = list((yield from ask(rotation(seat, team.eligible, team.last_lineup, team.ability))))
        table.announce("lineup", seat=seat, lineup=team.lineup.copy())


def rotation(seat: int, eligible: Sequence[int], previous: Sequence[int], ability: Ability | None) -> AssignLineup:
    """Step 7: what is asked of the lineup that follows `previous`."""
    if ability is not None and ability.key == PLAYERS_COACH.key:
        return AssignLineup("lineup", seat, eligible, previous=previous, may_stay=ability.amount)
    return AssignLineup("lineup", seat, eligible, previous=previous, from_bench=ROTATED_IN if previous else 0)


def compare_stats(table: Table) -> Flow[None]:
    """Step 4."""
    starters = table.starters(0), table.starters(1)
    marked = {spot for team in table.teams for spot, _ in team.markers}
    for position, stat in enumerate(table.stats):
        events = (yield from reveal(table, position)) if position in marked else ((), ())
        _play_matchup(table, position, stat, starters, events)
    if BENCH_SPOT in marked:
        shootouts = yield from reveal(table, BENCH_SPOT)
        for _ in (*shootouts[0], *shootouts[1]):
            players = yield from pick_together(table, "free_throw_shooter")
            hold_contest(table, FREE_THROWS.key, players, Stat.FREE_THROWS, scorers=SEATS)


def _play_matchup(
    table: Table,
    position: int,
    printed: Stat,
    starters: Sequence[Sequence[PlayerCard]],
    events: Sequence[Sequence[PlayerEvent]],
) -> None:
    first, second = teams = table.teams
    stat, one, other, decided_by = settle(
        position,
        printed,
        (starters[0], events[0], first.amount_of(DEFENSIVE_GURU)),
        (starters[1], events[1], second.amount_of(DEFENSIVE_GURU)),
    )
    players = [first.lineup[position], second.lineup[position]]
    stars_meet = players == [first.star, second.star]
    points = [0, 0]
    if (winner := higher(one[0], other[0])) is not None:
        points[winner] = 2 if stars_meet else 1
        teams[winner].points += points[winner]
    keys: list[list[str]] = [[], []]
    names: list[list[str]] = [[], []]
    for seat in SEATS:
        for event in events[seat]:
            keys[seat].append(event.key)
            names[seat].append(event.name)
            if event is ANKLE_BREAKER and decided_by is None:
                teams[1 - seat].ankles_broken += 1
    table.announce(
        "matchup",
        position=position,
        stat=stat,
        career=decided_by is VETERAN_EXPERIENCE,
        players=players,
        keys=keys,
        events=names,
        workings=[list(one), list(other)],
        stars_meet=stars_meet,
        points=points,
    )


def play_overtime(table: Table) -> Flow[int]:
    """Step 5."""
    home = table.state.home
    players = yield from pick_together(table, "overtime_player")
    stat = yield from choose("name_stat", home, STAT_NAMES, about=players)
    winner = hold_contest(table, "overtime", players, Stat(stat))
    return home if winner is None else winner


def free_agent_draft(table: Table) -> Flow[None]:
    """Step 6. Team Mode has no Market, and so skips it."""
    for seat in table.visitor_first:
        team = table.teams[seat]
        if not team.market:
            continue
        drawn = yield from table.draw_free_agents(seat)
        trade = yield from ask(Trade("free_agency", seat, drawn, team.lineup.copy()))
        if trade:
            signed, traded = trade
            team.sign(signed, traded)
            table.announce("trade", seat=seat, signed=signed, traded=traded, lineup=team.lineup.copy())
        else:
            table.announce("no_trade", seat=seat)
        team.discards += [player for player in drawn if player not in team.roster]


def begin_next_game(table: Table, winner: int) -> Flow[None]:
    """Step 8: the injured return, Ankle-Breakers take their toll, and the winner visits."""
    state = table.state
    for seat in table.visitor_first:
        team = table.teams[seat]
        team.benched = []
        if team.injured is not None and team.back_in_game == state.game + 1:
            table.announce("recovered", seat=seat, player=team.injured)
            team.injured = None
        for _ in range(team.ankles_broken):
            if team.can_spare_a_player:
                player = yield from choose("sit", seat, [one for one in team.lineup if one not in team.benched])
                team.benched.append(player)
                table.announce("sits_next", seat=seat, player=player)
    for team in table.teams:
        team.last_lineup, team.lineup = team.lineup, []
        team.ankles_broken = team.points = 0
    state.game += 1
    state.home = 1 - winner
    state.win_condition = None
