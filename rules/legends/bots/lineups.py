from collections.abc import Mapping, Sequence

from rules.legends.cards import STARTERS
from rules.legends.prompts import AssignLineup


def best_lineup(prompt: AssignLineup, worth: Sequence[Mapping[int, float]]) -> list[int]:
    """The legal lineup with the greatest total of `worth[position][player]`, by branch and bound."""
    ranked = [sorted(((row[player], player) for player in prompt.eligible), reverse=True) for row in worth]
    ceiling = [sum(row[0][0] for row in ranked[position:]) for position in range(STARTERS + 1)]
    best_total, best = float("-inf"), []
    lineup: list[int] = []

    def fill(position: int, total: float, stays: int, veterans: int) -> None:
        nonlocal best_total, best
        if position == STARTERS:
            if not prompt.fault(lineup):
                best_total, best = total, lineup.copy()
            return
        for value, player in ranked[position]:
            if total + value + ceiling[position + 1] <= best_total:
                return
            if player in lineup:
                continue
            started = player in prompt.previous
            stayed = started and prompt.previous[position] == player
            if stays + stayed <= prompt.may_stay and veterans + started <= STARTERS - prompt.from_bench:
                lineup.append(player)
                fill(position + 1, total + value, stays + stayed, veterans + started)
                lineup.pop()

    fill(0, 0.0, 0, 0)
    return best
