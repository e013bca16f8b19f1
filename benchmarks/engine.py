"""The engine beside RLCard's UNO and python-chess under random play, and between `quick` bots, on one core.

Needs `pip install -e '.[rivals]'`. The contestants take short turns, so that a busy machine slows them alike. A
step is any answer given, and a decision is a step that had more than one legal answer.
"""

import argparse
import itertools
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from benchmarks.measuring import starter_setups
from rules.chance import Seeded, Stream
from rules.engine import Match, simulate
from rules.legends.game import LEGENDS
from rules.legends.prompts import PlaceEvents
from rules.legends.state import Setup
from rules.prompts import Choose, Prompt

TURN_SECONDS = 0.25
Count = tuple[int, int]  # the decisions and the steps of one game


def is_a_choice(prompt: Prompt) -> bool:
    if isinstance(prompt, PlaceEvents):
        return max(map(len, prompt.targets)) > 1
    return not isinstance(prompt, Choose) or len(prompt.options) > 1


def legends(setups: Sequence[Setup], seed: int, *, views: bool) -> Count:
    match, stream, choices = Match(LEGENDS, setups[seed % len(setups)], Seeded(seed)), Stream(str(seed)), 0
    while match.pending:
        prompt = next(iter(match.pending.values()))
        if views:
            match.view(prompt.seat)
        choices += is_a_choice(prompt)
        match.decide(prompt.seat, prompt.random_answer(stream))
    return choices, len(match.decisions)


def uno() -> Callable[[int], Count]:
    import rlcard

    table, pick = rlcard.make("uno", config={"seed": 0}), random.Random(0).choice

    def play(_seed: int) -> Count:
        (state, _), choices, steps = table.reset(), 0, 0
        while not table.is_over():
            actions = list(state["legal_actions"])
            choices += len(actions) > 1
            state, _ = table.step(pick(actions))
            steps += 1
        return choices, steps

    return play


def chess_game(seed: int) -> Count:
    import chess

    board, pick, choices = chess.Board(), random.Random(seed).choice, 0
    while not board.is_game_over():
        moves = list(board.legal_moves)
        choices += len(moves) > 1
        board.push(pick(moves))
    return choices, len(board.move_stack)


def between_quick_bots(setups: Sequence[Setup], seed: int) -> Count:
    simulate(LEGENDS, setups[seed % len(setups)], seed, ["quick", "quick"])
    return 0, 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="of CPU time for each contestant")
    given = parser.parse_args()
    setups = starter_setups()
    contestants: dict[str, Callable[[int], Count]] = {
        "RLCard UNO": uno(),
        "python-chess": chess_game,
        "Legends, random, with a view for each step": partial(legends, setups, views=True),
        "Legends, random, without views": partial(legends, setups, views=False),
        "Legends, quick": partial(between_quick_bots, setups),
    }
    seeds, totals = itertools.count(), {name: Counter() for name in contestants}
    for _ in range(round(given.seconds / TURN_SECONDS)):
        for name, play in contestants.items():
            start = time.process_time()
            while (spent := time.process_time() - start) < TURN_SECONDS:
                decisions, steps = play(next(seeds))
                totals[name].update(decisions=decisions, steps=steps, games=1)
            totals[name]["seconds"] += spent
    for name, total in totals.items():
        rates = {unit: total[unit] / total["seconds"] for unit in ("decisions", "steps", "games") if total[unit]}
        print(f"{name}:", ", ".join(f"{rate:,.0f} {unit}/s" for unit, rate in rates.items()))


if __name__ == "__main__":
    main()
