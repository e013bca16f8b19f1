"""Setups that need no database."""

import csv
from dataclasses import replace
from importlib.resources import files

from rules.chance import Stream
from rules.figures import figure
from rules.hexhoops.game import HEX_HOOPS
from rules.hexhoops.house import BOOKS, CARDS, SCHEMES
from rules.hexhoops.players import ROSTER, Player, depth_chart, profile
from rules.hexhoops.state import Kit, Setup
from rules.hexhoops.teams import MOST_COPIES, PLAYBOOK_SIZE, Book
from tests.rules.subjects import Subject

BACK = {"points": "PPG", "assists": "APG", "rebounds": "RPG", "steals": "SPG", "blocks": "BPG", "free_throws": "FT%"}


def starter_players(set_name=None, team=None):
    rows = csv.DictReader((files("cards") / "data/starter-sets.csv").read_text("utf-8").splitlines())
    return [
        Player(key, row["Player"], profile({name: figure(row[column]) for name, column in BACK.items() if row[column]}))
        for key, row in enumerate(rows)
        if row["PPG"] and set_name in (None, row["Set"]) and team in (None, row["Team"])
    ]


def lakers_and_celtics(target=21):
    players = [player for team in ("LAL", "BOS") for player in depth_chart(starter_players("1986-87 Starter", team))]
    return Setup(Kit(tuple(players), CARDS, SCHEMES), (BOOKS["Fast break"], BOOKS["Inside out"]), target)


def random_setup(seed, target=5):
    """Any sixteen players, any legal Playbooks, and every Scheme."""
    stream = Stream(f"setup/{seed}")
    players = stream.shuffled(starter_players())
    pool = [key for key, card in CARDS.items() if not card.fundamental] * MOST_COPIES
    books = tuple(Book(tuple(stream.shuffled(pool)[:PLAYBOOK_SIZE]), tuple(SCHEMES)) for _ in range(2))
    rosters = depth_chart(players[:ROSTER]) + depth_chart(players[ROSTER : 2 * ROSTER])
    return Setup(Kit(tuple(rosters), CARDS, SCHEMES), books, target, firm_contests=seed % 3 == 0)


def with_other_secrets(state, seat, stream):
    """Deals again every Playbook, and each hand but the seat's own."""
    hands, playbooks = [], []
    for owner, (hand, playbook) in enumerate(zip(state.hands, state.playbooks, strict=True)):
        kept = hand if owner == seat else []
        pile = stream.shuffled(playbook if owner == seat else hand + playbook)
        hands.append(kept + pile[len(playbook) :])
        playbooks.append(pile[: len(playbook)])
    return replace(state, hands=hands, playbooks=playbooks)


SUBJECT = Subject(HEX_HOOPS, random_setup, with_other_secrets, series=8)
