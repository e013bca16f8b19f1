"""The `quick` bot: one rule of thumb for each kind of prompt, and no looking ahead."""

from collections.abc import Callable, Sequence
from itertools import product
from math import fsum
from typing import Any

from rules.legends import team_events
from rules.legends.bots.lineups import best_lineup
from rules.legends.bots.outlook import Outlook, edge
from rules.legends.bots.sizing_up import bench, better_ability, blocks_bonus, events_of, five_figures, swapped
from rules.legends.cards import BENCH_SPOT, FIVE_STATS, STARTERS, PlayerCard, Stat
from rules.legends.matchup import settle
from rules.legends.player_events import ANKLE_BREAKER, PLAYER_EVENTS, PlayerEvent
from rules.legends.prompts import AssignLineup, PlaceEvents, Swap, Trade
from rules.legends.view import View
from rules.prompts import Answer, Choose, Prompt

# The least gain, in matchups, for which a once-only resource is spent.
WORTH_SPENDING = 0.5
_BAD_FOR_THE_DRAWER = (team_events.INJURY.key, team_events.LOAD_MANAGEMENT.key)
_GOOD_FOR_THE_DRAWER = (team_events.PICK_AND_ROLL.key, team_events.SIXTH_MAN.key)


class QuickBot:
    def __init__(self) -> None:
        self._outlook = Outlook()

    def __call__(self, prompt: Prompt, view: View) -> Answer:
        self._outlook.look_at(view)
        return _RULES_OF_THUMB[prompt.kind](prompt, self._outlook)


def _ability(prompt: Choose, _outlook: Outlook) -> Answer:
    return better_ability(prompt.options)


def _strongest(prompt: Choose, outlook: Outlook) -> Answer:
    return max(prompt.options, key=lambda player: outlook.strength(outlook.own.cards[player]))


def _weakest(prompt: Choose, outlook: Outlook) -> Answer:
    return min(prompt.options, key=lambda player: outlook.strength(outlook.own.cards[player]))


def _their_strongest(prompt: Choose, outlook: Outlook) -> Answer:
    return max(prompt.options, key=lambda player: outlook.strength(outlook.other.cards[player]))


def _film_room(_prompt: Choose, outlook: Outlook) -> Answer:
    return outlook.view.home == outlook.seat or outlook.other.wins == 2 or outlook.view.game >= 3


def _lineup(prompt: AssignLineup, outlook: Outlook) -> Answer:
    return best_lineup(prompt, outlook.worth(prompt.eligible))


def _best_swap(prompt: Swap, worth: Sequence[dict[int, float]]) -> tuple[list[int] | None, float]:
    """With what it gains, given the worth to us of each of the owner's players at each position."""
    pg, sg, sf, pf, centre = worth

    def total(pair: list[int] | None) -> float:
        one, two, three, four, five = swapped(prompt.starters, pair)
        return pg[one] + sg[two] + sf[three] + pf[four] + centre[five]

    best = max(prompt.options, key=total)
    return best, total(best) - total(None)


def _own_swap(prompt: Swap, outlook: Outlook) -> tuple[list[int] | None, float]:
    players = (*prompt.starters, *prompt.substitutes)
    return _best_swap(prompt, [dict(zip(players, row, strict=True)) for row in outlook.worth(players)])


def _substitution(prompt: Swap, outlook: Outlook) -> Answer:
    return _own_swap(prompt, outlook)[0]


def _tactician(prompt: Swap, outlook: Outlook) -> Answer:
    pair, gain = _own_swap(prompt, outlook)
    return pair if gain > (0.1 if outlook.other.wins == 2 else WORTH_SPENDING) else None


def _pick_and_roll(prompt: Swap, outlook: Outlook) -> Answer:
    def against_each(position: int, player: int) -> dict[int, float]:
        rows = outlook.worth_against([player], [(position, rival) for rival in prompt.starters])
        return {rival: worth for rival, (worth,) in zip(prompt.starters, rows, strict=True)}

    return _best_swap(prompt, [against_each(*starter) for starter in enumerate(outlook.own.lineup)])[0]


def _promote(prompt: Choose, outlook: Outlook) -> Answer:
    (worth,) = outlook.worth(prompt.options, [prompt.about])
    return prompt.options[worth.index(max(worth))]


def _sign(prompt: Choose, outlook: Outlook) -> Answer:
    (now,) = outlook.worth(prompt.options, [prompt.about])
    worth = [it + 2 * outlook.strength(outlook.own.cards[one]) for it, one in zip(now, prompt.options, strict=True)]
    return prompt.options[worth.index(max(worth))]


def _free_agency(prompt: Trade, outlook: Outlook) -> Answer:
    strength = {
        player: outlook.strength(outlook.own.cards[player]) for player in (*prompt.free_agents, *prompt.starters)
    }
    signed, traded = max(prompt.free_agents, key=strength.__getitem__), min(prompt.starters, key=strength.__getitem__)
    return [signed, traded] if strength[signed] > strength[traded] else None


def _edges(own: PlayerCard, other: PlayerCard) -> list[float]:
    return list(map(edge, five_figures(own.back), five_figures(other.back)))


def _bench_player(prompt: Choose, outlook: Outlook) -> Answer:
    """Whoever names the stat needs one edge; the other GM needs no weakness."""
    names_the_stat = prompt.kind == "sixth_man" or (
        prompt.kind == "overtime_player" and outlook.view.home == outlook.seat
    )
    rivals = [outlook.other.cards[one] for one in (bench(outlook.other) if prompt.about is None else [prompt.about])]
    pick = max if names_the_stat else min
    return max(prompt.options, key=lambda one: fsum(pick(_edges(outlook.own.cards[one], rival)) for rival in rivals))


def _name_stat(prompt: Choose, outlook: Outlook) -> Answer:
    edges = _edges(outlook.own.cards[prompt.about[outlook.seat]], outlook.other.cards[prompt.about[1 - outlook.seat]])
    return FIVE_STATS[edges.index(max(edges))].value


def _shooter(prompt: Choose, outlook: Outlook) -> Answer:
    return max(prompt.options, key=lambda player: outlook.own.cards[player].back.get(Stat.FREE_THROWS, 0))


def _analyst(_prompt: Choose, outlook: Outlook) -> Answer:
    harm = [event.percent + 10 * min(event.flat.values(), default=0) // 1000 for event in events_of(outlook.own.hand)]
    return harm.index(min(harm)) if min(harm) <= -20 else None


def _appraiser(outlook: Outlook) -> Callable[[int, Sequence[PlayerEvent], Sequence[PlayerEvent]], float]:
    """The worth of a position with each side's events on it. Markers that we cannot see keep it in doubt."""
    own, other, condition = outlook.own, outlook.other, outlook.view.win_condition
    assert condition is not None
    our_five, their_five = ([team.cards[player] for player in team.lineup] for team in (own, other))
    our_bonus, their_bonus, stats = blocks_bonus(own), blocks_bonus(other), condition.stats

    def worth(position: int, ours: Sequence[PlayerEvent], theirs: Sequence[PlayerEvent]) -> float:
        sides = (our_five, ours, our_bonus), (their_five, theirs, their_bonus)
        _, (mine, _, _, _), (rival, _, _, _), decided_by = settle(position, stats[position], *sides)
        outright = 1.0 if mine > rival else 0.0 if mine < rival else 0.5
        chance = outright if decided_by else 0.6 * outright + 0.4 * edge(mine, rival)
        stars_meet = own.lineup[position] == own.star and other.lineup[position] == other.star
        return 2 * chance if stars_meet else chance

    return worth


def _place_events(prompt: PlaceEvents, outlook: Outlook) -> Answer:
    worth, (first, second), (its_spots, other_spots) = _appraiser(outlook), events_of(prompt.hand), prompt.spots
    seen: list[list[PlayerEvent]] = [[] for _ in range(BENCH_SPOT + 1)]
    for spot, key in outlook.other.markers:
        if key:
            seen[spot].append(PLAYER_EVENTS[key])
    bare = {at: worth(at, (), seen[at]) for at in range(STARTERS) if at in its_spots or at in other_spots}

    def gain(spot: int | None, *ours: PlayerEvent) -> float:
        return worth(spot, ours, seen[spot]) - bare[spot] if spot in bare else 0

    alone = [(spot, gain(spot, first)) for spot in its_spots], [(spot, gain(spot, second)) for spot in other_spots]
    placings = list(product(*alone))
    gains = [gain(one, first, second) if one == two else its + others for (one, its), (two, others) in placings]
    return [spot for spot, _ in placings[gains.index(max(gains))]]


def _cancel_team_event(prompt: Choose, outlook: Outlook) -> Answer:
    drawer, key = prompt.about
    return key in (_BAD_FOR_THE_DRAWER if drawer == outlook.seat else _GOOD_FOR_THE_DRAWER)


def _cancel_player_event(prompt: Choose, outlook: Outlook) -> Answer:
    spot, shown = prompt.about
    if spot == BENCH_SPOT:
        return 0 if outlook.own.points - outlook.other.points == 1 else None
    worth = _appraiser(outlook)

    def worth_without(cancelled: int | None) -> float:
        left = [entry for place, entry in enumerate(shown) if place != cancelled]
        ours = events_of([key for seat, key in left if seat == outlook.seat])
        theirs = events_of([key for seat, key in left if seat != outlook.seat])
        cost = 0 if cancelled is None else WORTH_SPENDING
        return worth(spot, ours, theirs) - 0.2 * theirs.count(ANKLE_BREAKER) - cost

    return max(prompt.options, key=worth_without)


_RULES_OF_THUMB: dict[str, Callable[[Any, Outlook], Answer]] = {
    "ability": _ability,
    "star": _strongest,
    "film_room": _film_room,
    "lineup": _lineup,
    "rearrange": _lineup,
    "cancel_team_event": _cancel_team_event,
    "force_trade": _their_strongest,
    "force_rest": _their_strongest,
    "injure": _weakest,
    "all_star": _weakest,
    "sit": _weakest,
    "promote": _promote,
    "sign": _sign,
    "substitution": _substitution,
    "tactician": _tactician,
    "pick_and_roll": _pick_and_roll,
    "sixth_man": _bench_player,
    "sixth_man_reply": _bench_player,
    "overtime_player": _bench_player,
    "name_stat": _name_stat,
    "free_throw_shooter": _shooter,
    "analyst": _analyst,
    "place_events": _place_events,
    "cancel_player_event": _cancel_player_event,
    "free_agency": _free_agency,
}
