from itertools import permutations

import pytest

from rules.chance import Stream
from rules.legends.bots.lineups import best_lineup, good_lineups
from rules.legends.prompts import AssignLineup

EIGHT, LAST = [3, 19, 0, 7, 12, 5, 8, 11], [7, 3, 11, 0, 5]


@pytest.mark.parametrize(
    "prompt",
    [
        AssignLineup("lineup", 0, EIGHT),
        AssignLineup("lineup", 0, EIGHT, previous=LAST, from_bench=2),
        AssignLineup("lineup", 0, EIGHT[1:], previous=LAST, from_bench=2),
        AssignLineup("lineup", 0, EIGHT, previous=LAST, may_stay=2),
        AssignLineup("lineup", 0, LAST, previous=LAST, may_stay=9),
        AssignLineup("rearrange", 0, EIGHT[:6], must_start=[19, 7, 5]),
    ],
)
def test_the_search_finds_what_trying_every_lineup_does(prompt):
    for seed in range(5):
        stream = Stream(f"worth/{seed}")
        worth = [[stream.below(1000) - 300 for _ in prompt.eligible] for _ in range(5)]
        totals = {
            lineup: sum(row[prompt.eligible.index(player)] for row, player in zip(worth, lineup, strict=True))
            for lineup in permutations(prompt.eligible, 5)
            if not prompt.fault(lineup)
        }
        best = max(totals.values())
        assert totals[tuple(best_lineup(prompt, worth))] == best
        near = {(total, lineup) for lineup, total in totals.items() if total > best - 300.5}
        assert set(good_lineups(prompt, worth, slack=300.5, most=10_000)) == near
