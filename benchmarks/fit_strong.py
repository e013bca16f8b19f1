"""Fits the weights in `rules/legends/bots/strong/chances.py` afresh, and scores both sets on Games held out.

A lean is linear in its weights, so each column of the regression is the bot's own `leans` with one weight set to 1.
The small terms for ties, careers and free throws are left out of both sets.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.measuring import starter_setups
from rules.chance import Seeded
from rules.engine import Match
from rules.legends.bots.sizing_up import STAT_PLACE, five_figures
from rules.legends.bots.strong import chances
from rules.legends.bots.strong.chances import Weights
from rules.legends.game import LEGENDS
from rules.legends.state import Setup

Row = tuple[Sequence[float], bool]  # the columns, and whether seat 0 won


def weights_of(values: Sequence[float]) -> Weights:
    return Weights(tuple(values[:5]), tuple(values[5:10]), values[10], values[11])


# One call of `leans` gives all twelve columns, since its arithmetic holds for arrays too.
UNITS = weights_of(np.eye(12))


def columns(setup: Setup, players: Sequence[int], stat: str) -> np.ndarray:
    ours, theirs = (five_figures(deck.cards[player].back) for deck, player in zip(setup.decks, players, strict=True))
    return chances.leans(ours, theirs, UNITS, 0)[STAT_PLACE[stat]]


def observations(setup: Setup, seed: int) -> Iterator[tuple[str, Row]]:
    """Of a Series between `quick` bots, half of whose lineups are random so that poor ones are seen too."""
    chance = Seeded(seed)
    match, stream = Match(LEGENDS, setup, chance), chance.stream("lineups")
    bots = [LEGENDS.bot("quick", seat, chance) for seat in (0, 1)]
    printed = {}
    while match.pending:
        seat, prompt = next(iter(match.pending.items()))
        if prompt.kind == "place_events":
            printed[match.state.game] = match.state.win_condition.stats, [team.star for team in match.state.teams]
        at_random = prompt.kind == "lineup" and stream.below(2)
        match.decide(seat, prompt.random_answer(stream) if at_random else bots[seat](prompt, match.view(seat)))
    lineups = (event.data for event in match.events if event.kind == "lineup")
    matchups = (event.data for event in match.events if event.kind == "matchup")
    for number, game in enumerate(match.result().games, 1):
        stats, stars = printed[number]
        assigned = {it["seat"]: it["lineup"] for it in (next(lineups), next(lineups))}
        played = [next(matchups) for _ in stats]
        for name, pairs in (
            ("ASSIGNED", [[*pair] for pair in zip(assigned[0], assigned[1], strict=True)]),
            ("SETTLED", [it["players"] for it in played]),
        ):
            lean = sum(
                columns(setup, pair, stat) * (chances.STAR_FACTOR if pair == stars else 1)
                for pair, stat in zip(pairs, stats, strict=True)
            )
            yield name, ([*lean, 1 - 2 * game.home], game.winner == 0)
        for it, stat in zip(played, stats, strict=True):
            if any(it["points"]):
                yield "MATCHUP", ([*columns(setup, it["players"], stat), 0], it["points"][0] > 0)


def fit(table: np.ndarray, won: np.ndarray) -> np.ndarray:
    """Logistic regression, by Newton's method."""
    values = np.zeros(table.shape[1])
    for _ in range(12):
        chance = 1 / (1 + np.exp(-table @ values))
        values += np.linalg.lstsq(table.T * (chance * (1 - chance)) @ table, table.T @ (won - chance))[0]
    return values


def log_loss(table: np.ndarray, won: np.ndarray, values: Sequence[float]) -> float:
    return float(np.logaddexp(0, (1 - 2 * won) * (table @ values)).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=12_000)
    given, setups, rows = parser.parse_args(), starter_setups(), defaultdict(list)
    for seed in range(given.series):
        for name, row in observations(setups[seed % len(setups)], seed):
            rows[name].append(row)
    for name, found in rows.items():
        table, won = (np.array(column, dtype=float) for column in zip(*found, strict=True))
        cut, now = len(won) * 4 // 5, getattr(chances, name)
        fitted, present = fit(table[:cut], won[:cut]), [*now.ahead, *now.lead, *now[2:], chances.HOME_LEAN]
        print(f"{name} = {weights_of(fitted.round(2).tolist())}; Home {fitted[-1]:.2f}")
        losses = (log_loss(table[cut:], won[cut:], values) for values in (fitted, present))
        print("  log loss on {:,} held out: {:.4f} fitted, {:.4f} as in the bot".format(len(won) - cut, *losses))


if __name__ == "__main__":
    main()
