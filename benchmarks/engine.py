"""The engine beside RLCard's UNO and python-chess under random play, and between `quick` bots, on one core.

Needs `pip install -e '.[rivals]'`. The contestants take short turns, so that a busy machine slows them alike. A
decision counts only if there was more than one legal answer.
"""

import argparse
import itertools
import random
import time
from collections.abc import Callable, Sequence

from benchmarks.measuring import starter_setups
from rules.chance import Seeded, Stream
from rules.engine import Match, simulate
from rules.legends.game import LEGENDS
from rules.legends.prompts import PlaceEvents
from rules.legends.state import Setup
from rules.prompts import Choose, Prompt

TURN_SECONDS = 0.25


def is_a_choice(prompt: Prompt) -> bool:
    if isinstance(prompt, PlaceEvents):
        return max(map(len, prompt.targets)) > 1
    return not isinstance(prompt, Choose) or len(prompt.options) > 1


def legends(setups: Sequence[Setup], seed: int, *, views: bool) -> int:
    match, stream, choices = Match(LEGENDS, setups[seed % len(setups)], Seeded(seed)), Stream(str(seed)), 0
    while match.pending:
        prompt = next(iter(match.pending.values()))
        if views:
            match.view(prompt.seat)
        choices += is_a_choice(prompt)
        match.decide(prompt.seat, prompt.random_answer(stream))
    return choices


def uno() -> Callable[[int], int]:
    import rlcard

    table, pick = rlcard.make("uno", config={"seed": 0}), random.Random(0).choice

    def play(_seed: int) -> int:
        (state, _), choices = table.reset(), 0
        while not table.is_over():
            actions = list(state["legal_actions"])
            choices += len(actions) > 1
            state, _ = table.step(pick(actions))
        return choices

    return play


def chess_game(seed: int) -> int:
    import chess

    board, pick, choices = chess.Board(), random.Random(seed).choice, 0
    while not board.is_game_over():
        moves = list(board.legal_moves)
        choices += len(moves) > 1
        board.push(pick(moves))
    return choices


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="of CPU time for each contestant")
    given = parser.parse_args()
    setups = starter_setups()
    contestants: dict[str, Callable[[int], int]] = {
        "RLCard UNO": uno(),
        "python-chess": chess_game,
        "Legends, random, with a view for each decision": lambda seed: legends(setups, seed, views=True),
        "Legends, random, without views": lambda seed: legends(setups, seed, views=False),
        "Legends, quick": lambda seed: len(
            simulate(LEGENDS, setups[seed % len(setups)], seed, ["quick"] * 2).decisions
        ),
    }
    seeds, totals = itertools.count(), {name: [0.0, 0, 0] for name in contestants}
    for _ in range(round(given.seconds / TURN_SECONDS)):
        for name, play in contestants.items():
            start, total = time.process_time(), totals[name]
            while time.process_time() - start < TURN_SECONDS:
                total[1] += play(next(seeds))
                total[2] += 1
            total[0] += time.process_time() - start
    rlcard_rate = totals["RLCard UNO"][1] / totals["RLCard UNO"][0]
    for name, (seconds, decisions, games) in totals.items():
        rate = decisions / seconds
        print(f"{name}: {rate:,.0f} decisions/s ({rate / rlcard_rate:.2f} of RLCard), {games / seconds:,.0f} games/s")


if __name__ == "__main__":
    main()
