"""The game from the top: the pre-game, and then one possession in each round."""

from rules.chance import Chance
from rules.engine import SEATS, Event
from rules.hexhoops.cards import MOVEMENT, SIDES, SKILL
from rules.hexhoops.court import HALVES, for_attack_by, nearest_free
from rules.hexhoops.flow.moving import Movement, defense_moves
from rules.hexhoops.flow.scoring import shoot_out
from rules.hexhoops.flow.skills import Used, use_skill
from rules.hexhoops.flow.table import Ending, Table
from rules.hexhoops.players import roster_of
from rules.hexhoops.plays import playable
from rules.hexhoops.prompts import Lineup, Play, Schemes
from rules.hexhoops.state import DEAD_BALL, LIVE_BALL, Setup, State
from rules.prompts import Flow, ask, choose

# The game ends after this many, so that two coaches who will not shoot cannot go on for ever.
MOST_POSSESSIONS = 200


def play_round(setup: Setup, state: State, chance: Chance, events: list[Event]) -> Flow[None]:
    table = Table(setup, state, chance, events)
    yield from possession(table) if state.begun else pre_game(table)


def pre_game(table: Table) -> Flow[None]:
    setup = table.setup
    table.emit("game", target=setup.target, firm_contests=setup.firm_contests)

    rolls = [0, 0]
    while rolls[0] == rolls[1]:
        rolls = [table.roll(), table.roll()]
    table.emit("tip_off", rolls=rolls, seat=rolls.index(max(rolls)))

    def brought(seat: int, side: str) -> list[str]:
        return [key for key in setup.books[seat].schemes if table.kit.schemes[key].side == side]

    chosen = yield tuple(Schemes("schemes", seat, brought(seat, SIDES[0]), brought(seat, SIDES[1])) for seat in SEATS)
    table.emit("schemes", schemes=[dict(zip(SIDES, keys, strict=True)) for keys in chosen])
    for seat in SEATS:
        table.shuffle_in(seat, setup.books[seat].playbook)
        table.refill_hand(seat)
    table.state.begun = True


def possession(table: Table) -> Flow[None]:
    floor, ending = table.floor, None
    table.emit("possession", number=floor.possession + 1, seat=floor.next_offense)
    if floor.restart == DEAD_BALL:
        yield from dead_ball(table)
    running = floor.restart == LIVE_BALL and (yield from choose("fast_break", floor.offense, [True, False]))
    if running:
        ending = yield from fast_break(table)
    if not ending:
        set_up_half_court(table, after_break=running)
        ending = yield from half_court(table)
    table.emit("possession_over", seat=floor.offense, **ending._asdict())
    if table.target_reached or floor.possession >= MOST_POSSESSIONS:
        if floor.points[0] == floor.points[1]:
            shoot_out(table)
        table.emit("game_won", seat=floor.points.index(max(floor.points)), points=floor.points[:])


def dead_ball(table: Table) -> Flow[None]:
    floor = table.floor
    lineups = yield tuple(Lineup("lineup", seat, [*roster_of(seat)]) for seat in SEATS)
    for seat, lineup in enumerate(lineups):
        if lineup and tuple(lineup) != floor.lineups[seat]:
            out = [player for player in floor.lineups[seat] if player not in lineup]
            table.emit("lineup", seat=seat, players=lineup[:], out=out)
        if discards := floor.discards[seat]:
            table.shuffle_in(seat, discards)
            table.emit("reshuffle", seat=seat, count=len(discards))


def set_up_half_court(table: Table, after_break: bool = False) -> None:
    """Puts players on their Schemes' spots. After a fast break, those who got down the floor stay where they are."""
    floor, seat = table.floor, table.floor.offense
    staying = [it for it in floor.attackers + floor.defenders if after_break and floor.at(it) in HALVES[seat]]
    taken, placed = {floor.at(player) for player in staying}, []
    for side in (floor.offense, floor.defense):
        for player, spot in zip(floor.lineups[side], table.scheme(side).spots, strict=True):
            if player not in staying:
                q, r, facing = for_attack_by(seat, spot)
                taken.add(at := nearest_free((q, r), taken, seat))
                placed.append({"player": player, "at": [*at], "facing": facing})
    handler = floor.handler if floor.handler in staying else floor.attackers[table.scheme(seat).handler]
    table.emit("half_court", placed=placed, handler=handler)
    for side in SEATS:
        table.refill_hand(side)


def half_court(table: Table) -> Flow[Ending]:
    while table.floor.clock:
        used = (yield from _offense_acts(table)) or (yield from _offense_waits(table))
        if used.ending:
            return used.ending
        table.emit("tick", seconds=used.seconds, set_up=used.set_up)
    return Ending("shot_clock", DEAD_BALL, table.floor.defense)


def fast_break(table: Table) -> Flow[Ending | None]:
    floor, rolls = table.floor, [table.roll(4), table.roll(4)]
    table.emit("fast_break", rolls=rolls, actions=[rolls[seat] + table.scheme(seat).pace for seat in SEATS])
    while any(floor.actions):
        used = yield from (_offense_acts if floor.actions[floor.offense] else _offense_waits)(table)
        if used is None or used.ending:
            return used.ending if used else None
        table.emit("tick", seconds=used.seconds, set_up=used.set_up)
    return None


def _offense_acts(table: Table) -> Flow[Used | None]:
    """None if the coach plays nothing, which on a fast break is to pull the ball out."""
    seat = table.floor.offense
    answer = yield from ask(
        Play("offense", seat, table, playable(table, seat, table.state.hands[seat], MOVEMENT, SKILL))
    )
    if answer is None:
        return None
    if table.kit.cards[answer["card"]].type == SKILL:
        return (yield from use_skill(table, answer))
    yield from defense_moves(table, Movement(table, seat, answer))
    return Used(1)


def _offense_waits(table: Table) -> Flow[Used]:
    yield from defense_moves(table)
    return Used(1)
