"""Searching, paging and building with 100,000 cards and 10,000 decks, against a tenth of that.

Both sites run at once and are asked by turns, so that other load on the machine falls on each alike.
"""

import argparse
import sqlite3
import statistics
from collections.abc import Callable
from contextlib import closing

from benchmarks.measuring import new_site, open_in_this_process, p95, seconds
from tests.support.site import Site

CARDS_A_PAGE = 48
TYPING = {"HX-Request": "true"}
NAMES = ("jordan", "kobe bry", "o'neal", "olajuwon", "larry bird", "stockton", "duncan", "malone", "dončić or nash")
TYPOS = ("micheal jordan", "olajuwan", "stocktn", "shaquile", "iversen", "nowitski")
QUERIES = (
    "ppg>=20 apg>5 team:LAL", 'set:"2003-04 Brand 1" tier:B -is:rookie', "(team:BOS or team:CHI) rpg>9 sort:rpg",
    "tier:A sort:ppg", "tier:C", "team:CHI", "ppg>=10", "is:rookie",
    "#23", "sort:apg", "bpg>2 spg>1 year>=1990", "apg>rpg ft>=85",
)  # fmt: skip


class Browser:
    """One signed-in GM, with a Tier Mode deck that is half built."""

    def __init__(self, site: Site) -> None:
        self.api = site.sign_up("ann")
        self.api.get("/sign-in/")
        self.send("/sign-in/", username="ann", password="pick-and-roll-9")
        card_set = self.api.get("sets/", name="2003-04 Brand 1")["results"][0]["id"]
        cards = [card["id"] for card in self.api.get("cards/", set=card_set, tier="D")["results"]]
        self.deck = self.api.post("decks/", format="tier", set=card_set, cards=cards[:10])["id"]
        self.cards = self.api.get("cards/")["count"]
        self.spare = cards[10:]

    def send(self, path: str, headers: dict[str, str] | None = None, **fields: str) -> str:
        fields["csrfmiddlewaretoken"] = self.api.session.cookies["csrftoken"]
        return self.api.request("POST", path, data=fields, headers=headers)

    def type(self, query: str) -> float:
        return seconds(lambda: self.api.request("GET", "/cards/", params={"q": query}, headers=TYPING))

    def open(self, path: str, **query: object) -> float:
        return seconds(lambda: self.api.get(path, **query))

    def add(self, turn: int) -> float:
        card, builder = self.spare[turn % len(self.spare)], f"/decks/{self.deck}/build/"
        taken = seconds(lambda: self.send(builder, TYPING, edit=f"add {card}"))
        assert "10 of 20 cards" in self.send(builder, TYPING, edit=f"remove {card}")
        return taken


def _turn(choices: tuple[str, ...], turn: int) -> str:
    return choices[turn % len(choices)]


WORK: dict[str, Callable[[Browser, int], float]] = {
    "Search: a name": lambda gm, turn: gm.type(_turn(NAMES, turn)),
    "Search: its first letter": lambda gm, turn: gm.type(_turn(NAMES, turn)[0]),
    "Search: a typo": lambda gm, turn: gm.type(_turn(TYPOS, turn)),
    "Search: figures, teams, tiers": lambda gm, turn: gm.type(_turn(QUERIES, turn)),
    "Search: the API, all of those": lambda gm, turn: gm.open("cards/", q=_turn(NAMES + TYPOS + QUERIES, turn)),
    "A page of cards": lambda gm, turn: gm.open("/cards/", page=turn % 20 + 1),
    "The last full page of cards": lambda gm, _turn: gm.open("/cards/", page=gm.cards // CARDS_A_PAGE),
    "Adding a card": Browser.add,
    "Public decks": lambda gm, turn: gm.open("/decks/", page=turn % 5 + 1),
    "Public decks by record": lambda gm, _turn: gm.open("/decks/", sort="record"),
}


def fill(small: Site, large: Site, cards: int) -> None:
    open_in_this_process(large)
    from benchmarks.large_catalogue import grow_cards, grow_decks
    from cards.catalogue import Change, announce
    from cards.models import CardSet
    from tests.support.catalogue import import_real

    import_real("seasons.csv")
    grow_cards(cards // 10)
    grow_decks(cards // 100)
    small.home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(large.home / "cardcourt.sqlite3")) as source:
        source.execute("VACUUM INTO ?", [str(small.home / "cardcourt.sqlite3")])
    grow_cards(cards)
    grow_decks(cards // 10)
    one_set = Change(sets=frozenset([CardSet.objects.get(name="2003-04 Brand 1").pk]))
    print(f"Errata to one set reach its decks in {seconds(lambda: announce(one_set)) * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=36)
    runs, cards = parser.parse_args().runs, 100_000
    with new_site() as small, new_site() as large:
        fill(small, large, cards)
        with small.serving(), large.serving():
            gms = Browser(small), Browser(large)
            print("Cards in view:", *(f"{gm.cards:,}" for gm in gms))
            print(f"{'milliseconds':32}{'a tenth':>9}{'all':>7}{'ratio':>7}{'p95, all':>10}")
            for name, work in WORK.items():
                # The first turns warm the servers' caches, and are dropped.
                tenth, whole = zip(
                    *[[1000 * work(gm, turn) for gm in gms] for turn in range(runs + 4)][4:], strict=True
                )
                low, high = statistics.median(tenth), statistics.median(whole)
                print(f"{name:32}{low:9.0f}{high:7.0f}{high / low:7.2f}{p95(whole):10.0f}", flush=True)


if __name__ == "__main__":
    main()
