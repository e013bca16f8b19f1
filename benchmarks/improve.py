"""“Improve my deck” on a real site, from random legal Tier decks of 2003-04 Bowman.

The deck that it leaves is then played, on other seeds, against where it began and against the highest scorers allowed.
"""

import argparse
import json
import time

from benchmarks.measuring import new_site, open_in_this_process
from rules.chance import Stream
from rules.legends.building import Candidate, complete
from rules.legends.lab.improve import USUAL_SERIES
from tests.support.data import CHECKLISTS

SET = "2003-04 Bowman"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=2)
    parser.add_argument("--series", type=int, default=USUAL_SERIES, help="that each search may play")
    parser.add_argument("--check", type=int, default=2000, help="Series against each of the two decks")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with new_site() as site:
        open_in_this_process(site)
        from accounts.models import GM
        from cards.models import CardSet
        from decks.editing import create_deck
        from decks.legality import Judge, entry_of
        from decks.plans import empty_plan
        from tests.support.catalogue import import_real

        import_real("seasons.csv")
        import_real(CHECKLISTS[SET], set=SET)

        def deck_by(name: str, preference: object) -> int:
            """The legal deck of the cards most preferred, with the first of them as its star."""
            plan = empty_plan(name=name, format="tier", card_set=CardSet.objects.get(name=SET))
            pool = list(plan.pool(None).filter(face__unplayable="", face__tier_bar="").order_by("pk"))
            chosen = complete(Judge().build(plan), [Candidate(entry_of(card), preference(card)) for card in pool])
            plan.cards = [pool[place] for place in chosen]
            plan.star = plan.cards[0]
            return create_deck(owner=GM.objects.get(name="ann"), plan=plan).pk

        def random_deck(seed: int) -> int:
            stream = Stream(f"deck/{seed}")
            return deck_by("Random", lambda _card: stream.random())

        def wins(deck: int, against: int) -> str:
            done = site.run("odds", deck, against, "--series", given.check, "--seed", 10**9, "--json")
            return "{value:.1%} ({low:.1%} to {high:.1%})".format(**json.loads(done.stdout)["win_rate"])

        with site.serving():
            api = site.sign_up("ann")
            scorers = deck_by("Highest scorers", lambda card: float(card.face.ppg))
            for seed in range(given.seed, given.seed + given.decks):
                deck, start = random_deck(seed), random_deck(seed)
                began, study = (
                    time.perf_counter(),
                    api.post("studies/improve/", deck=deck, series=given.series, seed=seed * 10**6),
                )
                while study["status"] == "running":
                    time.sleep(0.5)
                    study = api.get(f"studies/{study['id']}/")
                took, proposals = time.perf_counter() - began, study["findings"]["proposals"]
                made, clear = sum(it["recommended"] for it in proposals), sum(it["gain"]["low"] > 0 for it in proposals)
                api.post(f"studies/{study['id']}/apply/")
                print(f"Deck {seed}: {len(proposals)} proposals from {study['played']:,} Series in {took:.0f} s")
                print(f"  {made} recommended and made, {clear} with an interval wholly above zero")
                print(f"  against its start {wins(deck, start)}; against the highest scorers {wins(deck, scorers)}")


if __name__ == "__main__":
    main()
