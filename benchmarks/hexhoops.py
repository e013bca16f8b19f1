"""Whether Hex Hoops between `quick` bots looks like basketball, how long it takes, and if `quick` beats `random`."""

import argparse
import statistics
import time
from collections import Counter

from benchmarks.measuring import new_site, open_in_this_process
from rules.engine import simulate
from rules.hexhoops.game import HEX_HOOPS
from rules.hexhoops.state import Setup
from tests.rules.hexhoops.teams import random_setup

PER_GAME = ("possessions", "passes", "assists", "rebounds", "turnovers", "fouls", "free_throws", "fast_breaks")


def between_quick_bots(name: str, setups: list[Setup], first_seed: int) -> None:
    totals: Counter[str] = Counter()
    seconds = []
    for seed, setup in enumerate(setups, first_seed):
        start = time.process_time()
        match = simulate(HEX_HOOPS, setup, seed, ["quick", "quick"])
        seconds.append(time.process_time() - start)
        totals.update(decisions=len(match.decisions), first_wins=match.result().winner == 0)
        for side in match.result().games[0].details["totals"]:
            totals.update(side)
    twos, twos_made = totals["shots"] - totals["threes"], totals["shots_made"] - totals["threes_made"]
    print(f"{name}, {len(setups)} games, of which seat 0 won {totals['first_wins']}")
    print(f"  from the field {totals['shots_made'] / totals['shots']:.1%} (wanted: 40-55%)")
    print(f"  points a possession {totals['points'] / totals['possessions']:.2f} (wanted: 0.9-1.2)")
    print(f"  points a two {2 * twos_made / twos:.2f}, a three {3 * totals['threes_made'] / totals['threes']:.2f}")
    print(f"  turnovers in {totals['turnovers'] / totals['possessions']:.0%} of possessions")
    print(f"  threes {totals['threes'] / totals['shots']:.0%} of shots")
    print("  a game: " + ", ".join(f"{totals[one] / len(setups):.1f} {one}" for one in (*PER_GAME, "decisions")))
    print(f"  CPU a game: mean {statistics.mean(seconds):.2f} s, slowest {max(seconds):.2f} s (wanted: under 2 s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each of the three measurements")
    parser.add_argument("--seed", type=int, default=1_000_000)
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.games)
    with new_site() as site:
        open_in_this_process(site)
        from matches.games import hosted

        game = hosted("hexhoops")
        teams = game.starter_decks()
        ready_made = game.lay_table(teams, True).setup
        mirrors = [game.lay_table([team, team], True).setup for team in teams]
    between_quick_bots("The ready-made teams", [ready_made] * given.games, given.seed)
    between_quick_bots("Random rosters and Playbooks", [random_setup(seed, 21) for seed in seeds], given.seed)
    wins = 0
    for seed in seeds:
        seat, bots = seed % 2, ["quick", "random"]
        wins += simulate(HEX_HOOPS, mirrors[seed // 2 % 2], seed, bots[::-1] if seat else bots).result().winner == seat
    print(f"quick beat random in {wins} of {given.games} mirror games (wanted: 90%)")


if __name__ == "__main__":
    main()
