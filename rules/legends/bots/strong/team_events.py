"""The choices that Team Events bring, when the Win Condition is known; and whether one is worth a Timeout."""

from collections.abc import Callable, Sequence
from math import fsum

from rules.legends import team_events
from rules.legends.bots.sizing_up import swapped
from rules.legends.bots.strong.contests import sixth_man_scores
from rules.legends.bots.strong.lineups import chance_after_the_break
from rules.legends.bots.strong.reading import TACTICIAN, TIMEOUT, Advice, Reading, about, percent
from rules.legends.cards import POSITIONS, STARTERS
from rules.legends.prompts import Swap
from rules.prompts import Choose

# The share of a Game's chances to use a Timeout that come with its Player Events.
PLAYER_EVENTS_TO_COME = 0.6


def _value(reading: Reading, lineup: Sequence[int], out: int | None = None) -> float:
    return reading.chance(lineup) + reading.forecast.after(lineup, reading.out_next_game if out is None else out)


def _change(reading: Reading, lineup: Sequence[int]) -> str:
    before, after = reading.chance(), reading.chance(lineup)
    if percent(before) == percent(after) or after < before:
        why = "and suits the next rotation" if reading.games_left else "a shade better than before"
        return f"leaves your chance in this Game at {about(after)}, {why}"
    return f"lifts your chance in this Game from {about(before)} to {percent(after)}"


def _own_swap(prompt: Swap, reading: Reading, cost: float, or_else: str) -> Advice:
    def value(pair: list[int] | None) -> float:
        return _value(reading, swapped(prompt.starters, pair)) - (cost if pair else 0)

    pair = max(prompt.options, key=value)
    if pair is None:
        return Advice(None, or_else)
    change = _change(reading, swapped(prompt.starters, pair))
    return Advice(pair, f"Swapping {' and '.join(map(reading.name, pair))} {change}.")


def substitution(prompt: Swap, reading: Reading) -> Advice:
    return _own_swap(prompt, reading, 0, "No swap improves on your lineup under this Win Condition.")


def tactician(prompt: Swap, reading: Reading) -> Advice:
    cost = reading.ability_reserve(TACTICIAN)
    return _own_swap(prompt, reading, cost, "No swap gains enough here to spend the ability on.")


def pick_and_roll(prompt: Swap, reading: Reading) -> Advice:
    pair = max(prompt.options, key=lambda pair: reading.chance(theirs=swapped(prompt.starters, pair)))
    assert pair is not None
    chance, names = reading.chance(theirs=swapped(prompt.starters, pair)), map(reading.opposite.name, pair)
    return Advice(pair, f"Switching {' and '.join(names)} gives you the best chance in this Game, {about(chance)}.")


def promote(prompt: Choose, reading: Reading) -> Advice:
    lineup = reading.own.lineup
    best = max(prompt.options, key=lambda player: _value(reading, swapped(lineup, [player, lineup[prompt.about]])))
    return Advice(best, f"{reading.name(best)} is your best cover for {_asked_at(reading, prompt.about)}.")


def _asked_at(reading: Reading, position: int) -> str:
    return f"{reading.stats[position].label} at {POSITIONS[position]}"


def _with_signing(reading: Reading, signed: int, traded: int) -> float:
    roster, lineup = (swapped(players, [signed, traded]) for players in (reading.own.roster, reading.own.lineup))
    return reading.chance(lineup) + reading.games_left * reading.forecast.depth(roster)


def sign(prompt: Choose, reading: Reading) -> Advice:
    best = max(prompt.options, key=lambda player: _with_signing(reading, player, reading.own.lineup[prompt.about]))
    later = " and the Games to come" if reading.games_left else ""
    return Advice(best, f"{reading.name(best)} does more for {_asked_at(reading, prompt.about)}{later}.")


def _rested(reading: Reading, player: int) -> float:
    """The chance in this Game once the best substitute has stepped in."""
    lineups = [swapped(reading.own.lineup, [player, substitute]) for substitute in reading.substitutes]
    return max(map(reading.chance, lineups), default=reading.chance())


def _injured(reading: Reading, player: int) -> float:
    lineups = [swapped(reading.own.lineup, [player, substitute]) for substitute in reading.substitutes]
    return max(_value(reading, lineup, out=player) for lineup in lineups)


def _traded(reading: Reading, player: int) -> float:
    top = reading.own.market_top
    return _with_signing(reading, player if top is None else top, player)


def injure(prompt: Choose, reading: Reading) -> Advice:
    best = max(prompt.options, key=lambda player: _injured(reading, player))
    return Advice(best, f"Your bench covers best for {reading.name(best)}, in this Game and the next.")


def all_star(prompt: Choose, reading: Reading) -> Advice:
    best = min(prompt.options, key=lambda player: (player in reading.own.lineup, reading.forecast.strength(player)))
    return Advice(best, f"Of those tied on PPG, {reading.name(best)} will be missed the least.")


def force_rest(prompt: Choose, reading: Reading) -> Advice:
    best = min(prompt.options, key=lambda player: _rested(reading.opposite, player))
    return Advice(best, f"Their bench has the least cover for {reading.opposite.name(best)} in this Game.")


def force_trade(prompt: Choose, reading: Reading) -> Advice:
    best = min(prompt.options, key=lambda player: _traded(reading.opposite, player))
    return Advice(best, f"Losing {reading.opposite.name(best)} costs them most over the rest of the Series.")


def _by_the_die(drawer: Reading, outcome: Callable[[Reading, int], float], on_a_six: Callable[..., float]) -> float:
    outcomes = [outcome(drawer, player) for player in drawer.own.lineup]
    return fsum([*outcomes, on_a_six(outcomes)]) / (STARTERS + 1)


def _gain_to_the_drawer(drawer: Reading, key: str) -> float:
    own, other, now = drawer.own.lineup, drawer.other.lineup, drawer.chance()
    match key:
        case team_events.TRADE_REQUEST.key:
            return _by_the_die(drawer, _traded, min) - _with_signing(drawer, own[0], own[0])
        case team_events.INJURY.key:
            return _by_the_die(drawer, _injured, max) - _value(drawer, own)
        case team_events.LOAD_MANAGEMENT.key:
            return _by_the_die(drawer, _rested, min) - now
        case team_events.SUBSTITUTION.key:
            swaps = Swap(key, drawer.seat, drawer.seat, own, drawer.substitutes).options
            return max(drawer.chance(swapped(own, pair)) for pair in swaps) - now
        case team_events.PICK_AND_ROLL.key:
            swaps = Swap(key, drawer.seat, 1 - drawer.seat, other, optional=False).options
            return max(drawer.chance(theirs=swapped(other, pair)) for pair in swaps) - now
        case team_events.ALL_STAR_BREAK.key:
            return chance_after_the_break(drawer) - now
        case team_events.SIXTH_MAN.key:
            return drawer.chance(extra_points=sixth_man_scores(drawer)) - now
        case _:
            return drawer.reserve(TIMEOUT, 1, PLAYER_EVENTS_TO_COME)


def cancel(prompt: Choose, reading: Reading) -> Advice:
    drawer, key = prompt.about
    ours = drawer == reading.seat
    cost = -_gain_to_the_drawer(reading, key) if ours else _gain_to_the_drawer(reading.opposite, key)
    name = team_events.TEAM_EVENTS[key].name
    if cost > reading.reserve(TIMEOUT, reading.own.timeouts, PLAYER_EVENTS_TO_COME):
        return Advice(
            True, f"{name} would cost you {about(cost)} of a Game, more than a Timeout is likely to save later."
        )
    if cost <= 0:
        return Advice(False, f"{name} does you no harm here, so keep the Timeout.")
    return Advice(False, f"{name} costs you {about(cost)} of a Game, and the Timeout should save more later.")
