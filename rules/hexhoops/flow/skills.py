"""A Skill attempt: the Half-Move, the Reaction, Highlights, the roll and its outcome."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine import SEATS
from rules.hexhoops import attempts
from rules.hexhoops.attempts import MISTAKE, SUCCESS
from rules.hexhoops.cards import DRIVE, HIGHLIGHT, OFFENSE, PASS, REACTION, SHOT, Card
from rules.hexhoops.court import FACINGS, distance, step
from rules.hexhoops.flow.loose_balls import loose_ball, rebound
from rules.hexhoops.flow.moving import defense_moves, move
from rules.hexhoops.flow.scoring import foul, score
from rules.hexhoops.flow.table import Ending, Table
from rules.hexhoops.movement import ground_for
from rules.hexhoops.plays import playable, reactors, why_not_from
from rules.hexhoops.positioning import CONTESTED, GUARDING_RANGE, hand_checker, on_the_ball
from rules.hexhoops.prompts import Move, Play, named_in, pose_in
from rules.hexhoops.state import LIVE_BALL
from rules.prompts import Answer, Choose, Flow, ask, choose


class Used(NamedTuple):
    """What a Skill cost, and what came of it."""

    seconds: int
    ending: Ending | None = None
    set_up: int = 0


def use_skill(table: Table, answer: Answer) -> Flow[Used]:
    floor = table.floor
    card = table.play(floor.offense, answer["card"], **named_in(answer))
    seconds, reacted, ending, set_up = card.seconds, False, None, 0
    if _gets_it_off(table, card, answer):
        reacted = yield from _react(table)
        highlights = yield from _highlights(table, card)
        seconds += bool(highlights)
        ending, set_up = yield from _resolve(table, highlights)
    if not ending and not reacted:
        yield from defense_moves(table)
    return Used(seconds, ending, set_up)


def _gets_it_off(table: Table, card: Card, answer: Answer) -> bool:
    floor, player = table.floor, table.floor.handler
    move(table, player, table.allowance(player, card), pose_in(answer))
    if player not in floor.tested and (checker := hand_checker(floor, floor.pose(player))) is not None:
        table.passes_bbiq(player, "hand_check", by=checker)
    return player not in floor.stopped and not why_not_from(table, card, floor.pose(player), answer.get("receiver"))


def _react(table: Table) -> Flow[bool]:
    """Returns whether the defense spent its second on trying."""
    seat = table.floor.defense
    defender = yield from choose("react", seat, [None, *(reactors(table) if table.floor.time_left(seat) else ())])
    if defender is not None and table.passes_bbiq(defender, "reaction"):
        cards = playable(table, seat, table.state.hands[seat], REACTION)
        if answer := (yield from ask(Play("reaction", seat, table, cards, defender))):
            card = table.play(seat, answer["card"], player=defender)
            move(table, defender, table.allowance(defender, card), pose_in(answer))
    return defender is not None


def _highlights(table: Table, skill: Card) -> Flow[list[Card]]:
    floor = table.floor
    if floor.time_left(floor.offense) <= skill.seconds:
        return []
    # A coach who holds none is asked too, or the silence would show it.
    seats = [seat for seat in SEATS if floor.hand_sizes[seat] and floor.time_left(seat) > skill.seconds]
    if not seats:
        return []
    keys = yield tuple(
        Choose("highlight", seat, [None, *playable(table, seat, table.state.hands[seat], HIGHLIGHT)]) for seat in seats
    )
    return [table.play(seat, key) for seat, key in zip(seats, keys, strict=True) if key]


def _resolve(table: Table, highlights: Sequence[Card]) -> Flow[tuple[Ending | None, int]]:
    floor, attempt = table.floor, table.floor.attempt
    assert attempt
    player, card, roll = (
        floor.handler,
        attempts.skill_in_play(table, highlights),
        attempts.roll_in_play(table, highlights),
    )
    contested = roll.pressure == CONTESTED
    defender = attempt.defender if contested and attempt.defender is not None else on_the_ball(floor)
    own, other = table.roll(), table.roll() if contested else 0
    margin = own + roll.bonus - roll.target(other)
    outcome = roll.outcome(card.skill, margin)
    parts = attempts.skill_modifiers(table, card, floor.pose(player), highlights)
    table.emit(
        "attempt",
        player=player,
        card=card.key,
        skill=card.skill,
        hexes=distance(floor.pose(player), floor.hoop),
        pressure=roll.pressure,
        roll=own,
        modifiers={name: amount for name, amount in parts.items() if amount},
        contest={"player": defender, "roll": other, "bonus": roll.against} if contested else None,
        target=roll.target(other),
        margin=margin,
        outcome=outcome,
    )
    for highlight in highlights:
        if highlight.status and highlight.status_on in ("", SUCCESS if margin >= 0 else "failure"):
            table.give_status(player if highlight.status_for == OFFENSE else defender, highlight.status)
    if outcome != SUCCESS:
        return (yield from _fail(table, outcome, defender)), 0

    ending = score(table) if card.skill == SHOT else None
    if roll.is_foul(margin) and not table.target_reached:
        return foul(table, defender, player, shooting=card.skill in (SHOT, DRIVE)), 0
    if card.skill == PASS:
        table.emit("ball", player=attempt.receiver, by="pass")
    elif card.burst:
        yield from _burst(table, card, defender)
    return ending, card.sets_up


def _burst(table: Table, card: Card, defender: int) -> Flow[None]:
    floor = table.floor
    if distance(floor.pose(defender), floor.pose(floor.handler)) <= GUARDING_RANGE:
        table.emit("beaten", player=defender)
    if answer := (yield from ask(Move("burst", floor.offense, table, [floor.handler], [card.burst], card.key))):
        move(table, floor.handler, card.burst, pose_in(answer))


def _fail(table: Table, outcome: str, defender: int) -> Flow[Ending | None]:
    floor, player = table.floor, table.floor.handler
    if outcome == MISTAKE:
        roll = table.roll()
        outcome = attempts.mistake_on(roll)
        table.emit("mistake", player=player, roll=roll, result=outcome)
    match outcome:
        case "rebound":
            return rebound(table)
        case "loose_ball":
            return loose_ball(table)
        case "stolen" | "turnover":
            taker = on_the_ball(floor, able=True) if defender in floor.stopped else defender
            table.emit("ball", player=taker, by="steal")
            return Ending("turnover", LIVE_BALL, floor.defense)
        case "foul":
            return foul(table, player, defender, shooting=False)
        case "stumble":
            yield from _stumble(table)
        case "distracted":
            table.give_status(player, "distracted")
    return None


def _stumble(table: Table) -> Flow[None]:
    floor, player = table.floor, table.floor.handler
    ground, pose = ground_for(floor, player), floor.pose(player)
    if directions := [direction for direction in FACINGS if ground.allows(step(pose, direction))]:
        to = step(pose, (yield from choose("stumble", floor.defense, directions)))
        table.emit("move", player=player, path=[[*to]], to=[*to], facing=pose[2])
