"""How often a deck from "Complete my deck" beats other legal Tier Mode decks of the same real set."""

import argparse
import random

from benchmarks.measuring import new_site, open_in_this_process


def compare(series: int) -> None:
    from dataclasses import replace

    from cards.models import CardSet
    from decks.advice import completion
    from decks.legality import Judge, entry_of
    from decks.plans import empty_plan
    from matches.games import DEFAULT_GAME, hosted
    from rules.engine import simulate
    from rules.legends.building import Candidate, complete
    from tests.support.catalogue import import_everything
    from tests.support.data import CHECKLISTS

    import_everything()
    game, judge, chance = hosted(DEFAULT_GAME), Judge(), random.Random(1)
    rivals = {"the best scorers": lambda card: float(card.face.ppg), "random cards": lambda _card: chance.random()}
    totals = dict.fromkeys(rivals, 0)
    for name in CHECKLISTS:
        empty = empty_plan(name=name, format="tier", card_set=CardSet.objects.get(name=name))
        cards, star = completion(empty, judge, None, owned_only=False)
        pool, shares = list(empty.pool(None).filter(face__unplayable="").order_by("pk")), []
        for rival, worth in rivals.items():
            places = complete(judge.build(empty), [Candidate(entry_of(card), worth(card)) for card in pool])
            theirs = [pool[place] for place in places]
            plans = [replace(empty, cards=cards, star=star), replace(empty, cards=theirs, star=theirs[0])]
            setup = game.lay_table(plans, True).setup
            results = (simulate(game.rules, setup, seed, ["quick", "quick"]).result() for seed in range(series))
            wins = sum(result.winner == 0 for result in results)
            totals[rival] += wins
            shares.append(f"{wins / series:.0%} against {rival}")
        print(f"{name}: {', '.join(shares)}", flush=True)
    for rival, wins in totals.items():
        print(f"In all: {wins / (series * len(CHECKLISTS)):.0%} of {series * len(CHECKLISTS):,} against {rival}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=200, help="for each set and rival")
    series = parser.parse_args().series
    with new_site() as site:
        open_in_this_process(site)
        compare(series)


if __name__ == "__main__":
    main()
