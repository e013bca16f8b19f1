"""The eight Team Events: when each can happen, and what it does."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.legends.cards import STARTERS, STAT_NAMES, Stat
from rules.legends.contests import hold_contest
from rules.legends.prompts import AssignLineup, Swap
from rules.legends.table import Table
from rules.prompts import Flow, ask, choose


@dataclass(frozen=True, slots=True, eq=False)
class TeamEvent:
    key: str
    name: str
    text: str
    copies: int
    resolve: Callable[[Table, int], Flow[None]]
    blocked: Callable[[Table, int], str] = lambda _table, _seat: ""  # why it is discarded unresolved, if it is
    rolls: bool = False


def _roll_for_a_starter(table: Table, seat: int, kind: str, chooser: int) -> Flow[int]:
    face, lineup = table.roll(seat), table.teams[seat].lineup
    if face <= STARTERS:
        return lineup[face - 1]
    return (yield from choose(kind, chooser, lineup.copy()))


def _promote(table: Table, seat: int, leaving: int) -> Flow[None]:
    team = table.teams[seat]
    substitute = yield from choose("promote", seat, team.substitutes, about=team.lineup.index(leaving))
    table.swap(seat, [substitute, leaving])


def _bench(table: Table, seat: int, player: int) -> None:
    table.teams[seat].benched.append(player)
    table.announce("benched", seat=seat, player=player)


def _needs_a_market(table: Table, seat: int) -> str:
    return "" if table.teams[seat].market else "the Market is empty"


def _needs_a_spare(table: Table, seat: int) -> str:
    return "" if table.teams[seat].can_spare_a_player else "five players must remain"


def _needs_a_fit_team(table: Table, seat: int) -> str:
    return _needs_a_spare(table, seat) if table.teams[seat].injured is None else "a player is already injured"


def _trade_request(table: Table, seat: int) -> Flow[None]:
    team = table.teams[seat]
    traded = yield from _roll_for_a_starter(table, seat, "force_trade", chooser=1 - seat)
    drawn = yield from table.draw_free_agents(seat)
    signed = yield from choose("sign", seat, drawn, about=team.lineup.index(traded))
    team.sign(signed, traded)
    team.discards += [player for player in drawn if player != signed]
    table.announce("trade", seat=seat, signed=signed, traded=traded, lineup=team.lineup.copy())


def _injury(table: Table, seat: int) -> Flow[None]:
    team = table.teams[seat]
    injured = yield from _roll_for_a_starter(table, seat, "injure", chooser=seat)
    team.injured, team.back_in_game = injured, table.state.game + 2
    table.announce("injured", seat=seat, player=injured)
    yield from _promote(table, seat, injured)


def _substitution(table: Table, seat: int) -> Flow[None]:
    team = table.teams[seat]
    if pair := (yield from ask(Swap("substitution", seat, seat, team.lineup.copy(), team.substitutes))):
        table.swap(seat, pair)


def _load_management(table: Table, seat: int) -> Flow[None]:
    resting = yield from _roll_for_a_starter(table, seat, "force_rest", chooser=1 - seat)
    _bench(table, seat, resting)
    yield from _promote(table, seat, resting)


def _all_star_break(table: Table, _drawer: int) -> Flow[None]:
    for seat in table.visitor_first:
        team = table.teams[seat]
        scoring = {player: table.card(seat, player).back[Stat.POINTS] for player in team.roster}
        for _ in range(2):
            best = max(scoring.values())
            all_star = yield from choose("all_star", seat, [player for player in scoring if scoring[player] == best])
            del scoring[all_star]
            if all_star in team.eligible and team.can_spare_a_player:
                _bench(table, seat, all_star)
        staying = [player for player in team.lineup if player not in team.benched]
        team.lineup = list((yield from ask(AssignLineup("rearrange", seat, team.eligible, must_start=staying))))
        table.announce("rearranged", seat=seat, lineup=team.lineup.copy())


def _pick_and_roll(table: Table, seat: int) -> Flow[None]:
    opponent = 1 - seat
    starters = table.teams[opponent].lineup.copy()
    table.swap(opponent, (yield from ask(Swap("pick_and_roll", seat, opponent, starters, optional=False))))


def _sixth_man(table: Table, seat: int) -> Flow[None]:
    own = yield from choose("sixth_man", seat, table.teams[seat].bench)
    other = yield from choose("sixth_man_reply", 1 - seat, table.teams[1 - seat].bench, about=own)
    players = (own, other) if seat == 0 else (other, own)
    stat = yield from choose("name_stat", seat, STAT_NAMES, about=players)
    hold_contest(table, SIXTH_MAN.key, players, Stat(stat), scorers=[seat])


def _timeout(table: Table, seat: int) -> Flow[None]:
    table.teams[seat].timeouts += 1
    table.announce("timeout_kept", seat=seat)
    yield from ()


TRADE_REQUEST = TeamEvent(
    "trade_request",
    "Trade Request",
    "The die names a starter who leaves for good; on a 6 your opponent does. Sign one of your next two Free Agents.",
    2,
    _trade_request,
    _needs_a_market,
    rolls=True,
)
INJURY = TeamEvent(
    "injury",
    "Injury",
    "The die names a starter who misses this Game and the next; on a 6 you do. A substitute steps in.",
    2,
    _injury,
    _needs_a_fit_team,
    rolls=True,
)
SUBSTITUTION = TeamEvent(
    "substitution",
    "Substitution",
    "If you like, have a starter change places with another starter or with a substitute.",
    3,
    _substitution,
)
LOAD_MANAGEMENT = TeamEvent(
    "load_management",
    "Load Management",
    "The die names a starter who sits out this Game; on a 6 your opponent does. A substitute steps in.",
    3,
    _load_management,
    _needs_a_spare,
    rolls=True,
)
ALL_STAR_BREAK = TeamEvent(
    "all_star_break",
    "All-Star Break",
    "Each team's two best scorers sit out this Game. Fill the gaps, and put the five in any order.",
    2,
    _all_star_break,
)
PICK_AND_ROLL = TeamEvent(
    "pick_and_roll", "Pick and Roll", "Make two of the other team's starters change places.", 3, _pick_and_roll
)
SIXTH_MAN = TeamEvent(
    "sixth_man",
    "Sixth Man",
    "Send out a bench player, see who answers, then name the stat. If yours is higher you gain a point.",
    3,
    _sixth_man,
)
TIMEOUT = TeamEvent(
    "timeout", "Timeout", "Keep this face up. Spend it in any Game to cancel one event as it is turned.", 2, _timeout
)

TEAM_EVENTS = {
    event.key: event
    for event in (
        TRADE_REQUEST, INJURY, SUBSTITUTION, LOAD_MANAGEMENT, ALL_STAR_BREAK, PICK_AND_ROLL, SIXTH_MAN, TIMEOUT
    )
}  # fmt: skip
