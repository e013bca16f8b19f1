"""The best legal lineups under a table of what each player is worth at each position."""

from collections.abc import Sequence
from typing import TypeAlias

from rules.legends.cards import STARTERS
from rules.legends.prompts import AssignLineup

Lineup: TypeAlias = tuple[int, ...]
# For each position, a figure for each of the prompt's eligible players, in its order.
Worth: TypeAlias = Sequence[Sequence[float]]

# Half of a simulation's time would go on asking whether lineups are legal, so every limit is a counter in one integer.
# A counter starts so high that going over its limit sets its top bit, and one addition and one mask test them all.
_COUNTER_BITS = 4
_TOP_BIT = 1 << _COUNTER_BITS - 1
_STAYS, _RATIONED, *_TIMES_PICKED = (1 << _COUNTER_BITS * place for place in range(10))
_OVER_A_LIMIT = _TOP_BIT * (_STAYS + _RATIONED + sum(_TIMES_PICKED))
_EACH_ONCE = (_TOP_BIT - 2) * sum(_TIMES_PICKED)


def best_lineup(prompt: AssignLineup, worth: Worth) -> list[int]:
    return list(_search(prompt, worth, 0)[-1][1])


def best_total(prompt: AssignLineup, worth: Worth) -> tuple[float, Lineup]:
    return _search(prompt, worth, 0)[-1]


def good_lineups(prompt: AssignLineup, worth: Worth, slack: float, most: int) -> list[tuple[float, Lineup]]:
    """The lineups within `slack` of the best, each with its total, the best first."""
    found = sorted(_search(prompt, worth, slack), reverse=True)[:most]
    return [entry for entry in found if entry[0] >= found[0][0] - slack]


def _search(prompt: AssignLineup, worth: Worth, slack: float) -> list[tuple[float, Lineup]]:
    """Branch and bound. The loops are written out because a call for each branch would triple the time."""
    start, (guards, shooters, wings, forwards, centres) = _choices(prompt, worth)
    after_pf = centres[0][0]
    after_sf = forwards[0][0] + after_pf
    after_sg = wings[0][0] + after_sf
    after_pg = shooters[0][0] + after_sg
    floor, over, found = float("-inf"), _OVER_A_LIMIT, []
    for one, pg, count in guards:
        if one + after_pg <= floor:
            break
        if (with_pg := start + count) & over:
            continue
        for value, sg, count in shooters:
            if (two := one + value) + after_sg <= floor:
                break
            if (with_sg := with_pg + count) & over:
                continue
            for value, sf, count in wings:
                if (three := two + value) + after_sf <= floor:
                    break
                if (with_sf := with_sg + count) & over:
                    continue
                for value, pf, count in forwards:
                    if (four := three + value) + after_pf <= floor:
                        break
                    if (with_pf := with_sf + count) & over:
                        continue
                    for value, centre, count in centres:
                        if (total := four + value) <= floor:
                            break
                        if not (with_pf + count) & over:
                            found.append((total, (pg, sg, sf, pf, centre)))
                            floor = max(floor, total - slack)
    return list(found)


def _choices(prompt: AssignLineup, worth: Worth) -> tuple[int, list[list[tuple[float, int, int]]]]:
    """The counters before any pick; and for each position (worth, player, what he adds to them), the best first."""
    players, previous = prompt.eligible, prompt.previous
    if prompt.must_start:
        rationed: Sequence[int] = [player for player in players if player not in prompt.must_start]
        ration = STARTERS - len(prompt.must_start)
    else:
        rationed, ration = previous, STARTERS - prompt.from_bench
    counts = [
        picked + _RATIONED if player in rationed else picked
        for player, picked in zip(players, _TIMES_PICKED, strict=False)
    ]
    rows = []
    for position, values in enumerate(worth):
        row = list(zip(values, players, counts, strict=True))
        if previous and previous[position] in players:
            place = players.index(previous[position])
            value, player, count = row.pop(place)
            if prompt.may_stay:
                row.append((value, player, count + _STAYS))
        row.sort(reverse=True)
        rows.append(row)
    stays = min(prompt.may_stay, STARTERS)
    return _EACH_ONCE + (_TOP_BIT - 1 - stays) * _STAYS + (_TOP_BIT - 1 - ration) * _RATIONED, rows
