"""Game Setup: abilities, stars, Markets, the draft, the piles and the coin."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from rules.engine import SEATS
from rules.legends.cards import TEAM_SIZE
from rules.legends.ruleset import ABILITIES_DEALT
from rules.legends.state import market_top
from rules.legends.table import Table
from rules.prompts import Choose, Flow

T = TypeVar("T")


def set_up(table: Table) -> Flow[None]:
    if table.setup.abilities and table.setup.ruleset.abilities:
        yield from _draw_abilities(table)
    if table.setup.has_decks:
        yield from _select_stars(table)
        for seat in SEATS:
            yield from _draft(table, seat)
    _prepare_the_decks(table)
    table.state.home = table.chance.stream("coin").below(2)


def _draw_abilities(table: Table) -> Flow[None]:
    pile = table.chance.stream("abilities").shuffled(table.setup.ruleset.abilities)
    hands = [[pile.pop() for _ in range(ABILITIES_DEALT)] for _ in SEATS]
    kept = yield tuple(Choose("ability", seat, [ability.key for ability in hands[seat]]) for seat in SEATS)
    for seat in SEATS:
        ability = next(ability for ability in hands[seat] if ability.key == kept[seat])
        table.teams[seat].ability = ability
        table.announce("ability", seat=seat, key=ability.key, ability=ability.name)


def _select_stars(table: Table) -> Flow[None]:
    decks = table.setup.decks
    undecided = [seat for seat in SEATS if decks[seat].star is None]
    chosen: dict[int, int] = {}
    if undecided:
        answers = yield tuple(Choose("star", seat, list(range(len(decks[seat].cards)))) for seat in undecided)
        chosen = dict(zip(undecided, answers, strict=True))
    for seat in SEATS:
        table.teams[seat].star = chosen.get(seat, decks[seat].star)


def _draft(table: Table, seat: int) -> Flow[None]:
    team = table.teams[seat]
    assert team.star is not None
    others = [player for player in range(len(table.setup.decks[seat].cards)) if player != team.star]
    team.market = table.chance.stream(f"market/{seat}").shuffled(others)
    team.roster = [team.star, *(yield from table.draw_from_market(seat, TEAM_SIZE - 1))]
    top = market_top(table.setup, team)
    table.announce("draft", seat=seat, star=team.star, roster=team.roster.copy(), market_top=top)


def _prepare_the_decks(table: Table) -> None:
    def pile(name: str, copies: Mapping[T, int]) -> list[T]:
        return table.chance.stream(name).shuffled(Counter(copies).elements())

    ruleset, state = table.setup.ruleset, table.state
    state.win_conditions = pile("win_conditions", dict(enumerate(card.copies for card in ruleset.win_conditions)))
    # Sorted, because a database need not keep the order of a JSON object's keys.
    state.team_events = pile("team_events", dict(sorted(ruleset.team_events.items())))
    state.player_events = pile("player_events", dict(sorted(ruleset.player_events.items())))
