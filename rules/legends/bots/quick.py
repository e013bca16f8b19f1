"""The `quick` bot: one rule of thumb for each kind of prompt, and no looking ahead."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from rules.legends import abilities, team_events
from rules.legends.bots.lineups import best_lineup
from rules.legends.bots.outlook import Outlook, bench, edge
from rules.legends.cards import BENCH_SPOT, FIVE_STATS, STARTERS, PlayerCard, Stat
from rules.legends.player_events import ANKLE_BREAKER, PLAYER_EVENTS, PlayerEvent
from rules.legends.prompts import AssignLineup, PlaceEvents, Swap, Trade
from rules.legends.view import View
from rules.prompts import Answer, Choose, Prompt

# The least gain, in matchups, for which a once-only resource is spent.
WORTH_SPENDING = 0.5
_FAVOURITE_ABILITIES = [
    ability.key
    for ability in (abilities.PLAYERS_COACH, abilities.TACTICIAN, abilities.FILM_ROOM, abilities.ADVANCE_SCOUT)
]
_BAD_FOR_THE_DRAWER = (team_events.INJURY.key, team_events.LOAD_MANAGEMENT.key)
_GOOD_FOR_THE_DRAWER = (team_events.PICK_AND_ROLL.key, team_events.SIXTH_MAN.key)


class QuickBot:
    def __call__(self, prompt: Prompt, view: View) -> Answer:
        return _RULES_OF_THUMB[prompt.kind](prompt, Outlook(view))


def _ability(prompt: Choose, _outlook: Outlook) -> Answer:
    return next((key for key in _FAVOURITE_ABILITIES if key in prompt.options), prompt.options[0])


def _strongest(prompt: Choose, outlook: Outlook) -> Answer:
    return max(prompt.options, key=lambda player: outlook.strength(outlook.own.cards[player]))


def _weakest(prompt: Choose, outlook: Outlook) -> Answer:
    return min(prompt.options, key=lambda player: outlook.strength(outlook.own.cards[player]))


def _their_strongest(prompt: Choose, outlook: Outlook) -> Answer:
    return max(prompt.options, key=lambda player: outlook.strength(outlook.other.cards[player]))


def _film_room(_prompt: Choose, outlook: Outlook) -> Answer:
    return outlook.view.home == outlook.seat or outlook.other.wins == 2 or outlook.view.game >= 3


def _lineup(prompt: AssignLineup, outlook: Outlook) -> Answer:
    worth = [{player: outlook.worth(player, position) for player in prompt.eligible} for position in range(STARTERS)]
    return best_lineup(prompt, worth)


def _swapped(lineup: Sequence[int], pair: list[int] | None) -> list[int]:
    partner = dict(zip(pair, reversed(pair), strict=True)) if pair else {}
    return [partner.get(player, player) for player in lineup]


def _substitution(prompt: Swap, outlook: Outlook) -> Answer:
    return max(prompt.options, key=lambda pair: outlook.lineup_worth(_swapped(prompt.starters, pair)))


def _tactician(prompt: Swap, outlook: Outlook) -> Answer:
    pair = _substitution(prompt, outlook)
    gain = outlook.lineup_worth(_swapped(prompt.starters, pair)) - outlook.lineup_worth(prompt.starters)
    return pair if gain > (0.1 if outlook.other.wins == 2 else WORTH_SPENDING) else None


def _pick_and_roll(prompt: Swap, outlook: Outlook) -> Answer:
    def worth_after(pair: list[int] | None) -> float:
        after = Outlook(outlook.view)
        after.other = replace(outlook.other, lineup=_swapped(prompt.starters, pair))
        return after.lineup_worth(outlook.own.lineup)

    return max(prompt.options, key=worth_after)


def _promote(prompt: Choose, outlook: Outlook) -> Answer:
    return max(prompt.options, key=lambda player: outlook.worth(player, prompt.about))


def _sign(prompt: Choose, outlook: Outlook) -> Answer:
    cards = outlook.own.cards
    return max(prompt.options, key=lambda one: outlook.worth(one, prompt.about) + 2 * outlook.strength(cards[one]))


def _free_agency(prompt: Trade, outlook: Outlook) -> Answer:
    strength = {
        player: outlook.strength(outlook.own.cards[player]) for player in (*prompt.free_agents, *prompt.starters)
    }
    signed, traded = max(prompt.free_agents, key=strength.__getitem__), min(prompt.starters, key=strength.__getitem__)
    return [signed, traded] if strength[signed] > strength[traded] else None


def _edges(own: PlayerCard, other: PlayerCard) -> list[float]:
    return [edge(own.back[stat], other.back[stat]) for stat in FIVE_STATS]


def _bench_player(prompt: Choose, outlook: Outlook) -> Answer:
    """Whoever names the stat needs one edge; the other GM needs no weakness."""
    names_the_stat = prompt.kind == "sixth_man" or (
        prompt.kind == "overtime_player" and outlook.view.home == outlook.seat
    )
    rivals = bench(outlook.other) if prompt.about is None else [outlook.other.cards[prompt.about]]
    pick = max if names_the_stat else min
    return max(prompt.options, key=lambda one: sum(pick(_edges(outlook.own.cards[one], rival)) for rival in rivals))


def _name_stat(prompt: Choose, outlook: Outlook) -> Answer:
    edges = _edges(outlook.own.cards[prompt.about[outlook.seat]], outlook.other.cards[prompt.about[1 - outlook.seat]])
    return FIVE_STATS[edges.index(max(edges))].value


def _shooter(prompt: Choose, outlook: Outlook) -> Answer:
    return max(prompt.options, key=lambda player: outlook.own.cards[player].back.get(Stat.FREE_THROWS, 0))


def _analyst(_prompt: Choose, outlook: Outlook) -> Answer:
    harm = [event.percent + 10 * min(event.flat.values(), default=0) // 1000 for event in _events(outlook.own.hand)]
    return harm.index(min(harm)) if min(harm) <= -20 else None


def _events(keys: Sequence[str]) -> list[PlayerEvent]:
    return [PLAYER_EVENTS[key] for key in keys]


def _place_events(prompt: PlaceEvents, outlook: Outlook) -> Answer:
    hand = _events(prompt.hand)
    gains: dict[tuple[int, tuple[PlayerEvent, ...]], float] = {}

    def gain(position: int, ours: tuple[PlayerEvent, ...]) -> float:
        if (position, ours) not in gains:
            seen = _events([key for spot, key in outlook.other.markers if spot == position and key])
            gains[position, ours] = outlook.matchup_worth(position, ours, seen) - (gain(position, ()) if ours else 0)
        return gains[position, ours]

    def total_gain(spots: tuple[int | None, ...]) -> float:
        return sum(
            gain(position, tuple(event for event, spot in zip(hand, spots, strict=True) if spot == position))
            for position in range(STARTERS)
            if position in spots
        )

    best = max(product(*prompt.spots), key=total_gain)
    return list(best)


def _cancel_team_event(prompt: Choose, outlook: Outlook) -> Answer:
    drawer, key = prompt.about
    return key in (_BAD_FOR_THE_DRAWER if drawer == outlook.seat else _GOOD_FOR_THE_DRAWER)


def _cancel_player_event(prompt: Choose, outlook: Outlook) -> Answer:
    spot, shown = prompt.about
    if spot == BENCH_SPOT:
        return 0 if outlook.own.points - outlook.other.points == 1 else None

    def worth_without(cancelled: int | None) -> float:
        left = [entry for place, entry in enumerate(shown) if place != cancelled]
        ours = _events([key for seat, key in left if seat == outlook.seat])
        theirs = _events([key for seat, key in left if seat != outlook.seat])
        cost = 0 if cancelled is None else WORTH_SPENDING
        return outlook.matchup_worth(spot, ours, theirs) - 0.2 * theirs.count(ANKLE_BREAKER) - cost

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
