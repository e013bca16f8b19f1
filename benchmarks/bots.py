"""How often one bot beats others in mirror matches of each format, seats alternating, and how long it thinks."""

import argparse
import time
from collections.abc import Sequence
from functools import partial
from multiprocessing import get_context

from benchmarks.measuring import starter_setups
from rules.chance import Seeded
from rules.engine import Match, play_out
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from rules.legends.lab.estimates import share
from rules.legends.lab.experiment import winner_of
from rules.legends.state import Setup


def play(setups: Sequence[Setup], bot: str, rival: str, seed: int) -> tuple[bool, float]:
    """Whether the bot won, and the CPU time of its slowest decision."""
    seat, chance, slowest = seed % 2, Seeded(seed), 0.0
    thinker = LEGENDS.bot(bot, seat, chance)

    def timed(prompt: object, view: object) -> object:
        nonlocal slowest
        start = time.process_time()
        answer = thinker(prompt, view)
        slowest = max(slowest, time.process_time() - start)
        return answer

    bots = [timed, LEGENDS.bot(rival, 1 - seat, chance)]
    match = play_out(Match(LEGENDS, setups[seed // 2 % len(setups)], chance), bots[::-1] if seat else bots)
    return winner_of(match) == seat, slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="strong")
    parser.add_argument("--against", default="quick,random")
    parser.add_argument("--series", type=int, default=2000, help="in each format, shared between its starter decks")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the bots were tuned on seeds below 100,000")
    parser.add_argument("--processes", type=int, default=2)
    given = parser.parse_args()
    starters = starter_setups()
    # A forked process would be timed while it copies, and collects, all of Django.
    with get_context("spawn").Pool(given.processes) as pool:
        for rival in given.against.split(","):
            for place, deck_format in enumerate(Format):
                setups = [setup for setup in starters if setup.format is deck_format]
                seeds = range(given.seed + place * given.series, given.seed + (place + 1) * given.series)
                wins, times = zip(*pool.map(partial(play, setups, given.bot, rival), seeds), strict=True)
                rate = share(sum(wins), given.series)
                print(
                    f"{deck_format.label}: {given.bot} beat {rival} in {rate.value:.1%} ({rate.low:.1%} to "
                    f"{rate.high:.1%}) of {given.series}; slowest decision {1000 * max(times):.0f} ms",
                    flush=True,
                )


if __name__ == "__main__":
    main()
