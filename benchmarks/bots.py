"""How often one bot beats another when both hold the same starter deck, seats alternating."""

import argparse

from benchmarks.measuring import new_site, open_in_this_process
from rules.engine import simulate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", default="quick,random")
    parser.add_argument("--series", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1_000_000)
    given = parser.parse_args()
    bots = given.bots.split(",")
    with new_site() as site:
        open_in_this_process(site)
        from decks.models import Deck
        from decks.plans import plan_of
        from matches.games import hosted

        game = hosted("legends")
        for deck in Deck.objects.starters():
            setup, wins = game.lay_table([plan_of(deck)] * 2, True).setup, 0
            for seed in range(given.seed, given.seed + given.series):
                seat = seed % 2
                wins += simulate(game.rules, setup, seed, bots[::-1] if seat else bots).result().winner == seat
            print(f"{deck.name} ({deck.format}): {bots[0]} won {wins / given.series:.1%} of {given.series}")


if __name__ == "__main__":
    main()
