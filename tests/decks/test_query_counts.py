"""Every list costs a fixed number of queries, however long it is."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from cards.collection.owning import own
from cards.models import Card, CardSet
from cards.rulesets.house import copy_ruleset
from cards.shoebox.adding import add_card
from decks import editing
from decks.plans import plan_of
from tests.support.catalogue import FIGURES, copy_of_starter, starter

# Beyond those that any page, or any API request, makes.
QUERIES = {
    "/cards/": 6,
    "/cards/?view=table&q=set:2003+team:LAL+is:owned": 8,
    "/cards/?q=kobbe": 9,
    "/cards/{card}/": 6,
    "/cards/{card}/decks/": 3,
    "/players/{player}/": 9,
    "/sets/": 2,
    "/sets/{set}/": 13,
    "/teams/": 1,
    "/teams/LAL/": 8,
    "/collection/": 7,
    "/rulesets/": 3,
    "/decks/": 4,
    "/decks/?sort=record": 3,
    "/decks/mine/": 3,
    "/decks/fieldable/": 9,
    "/decks/new/": 7,
    "/decks/{deck}/": 9,
    "/decks/{deck}/build/": 10,
    "/decks/{deck}/sheet/": 5,
    "/decks/{deck}/versions/": 3,
    "/decks/{deck}/compare/?with={other}": 7,
    "/api/v1/cards/": 4,
    "/api/v1/players/?q=kobe": 4,
    "/api/v1/sets/": 2,
    "/api/v1/teams/": 2,
    "/api/v1/rulesets/": 8,
    "/api/v1/collection/": 4,
    "/api/v1/collection/sets/": 2,
    "/api/v1/decks/": 2,
    "/api/v1/decks/fieldable/": 9,
    "/api/v1/decks/{deck}/": 9,
    "/api/v1/decks/{deck}/pool/": 9,
    "/api/v1/decks/{deck}/versions/": 3,
}


def test_no_list_makes_a_query_for_each_of_its_rows(owner):
    gm, deck = owner.gm, copy_of_starter(owner.gm)
    star, cards = deck.star, plan_of(deck).cards
    ids = {"deck": deck.pk, "card": star.pk, "player": star.player_id, "set": deck.set_id, "other": starter().pk}

    def count(url):
        with CaptureQueriesContext(connection) as queries:
            assert (owner.api if "api" in url else owner).get(url.format_map(ids)).status_code == 200, url
        return len(queries)

    def counts():
        page_frame, signing_in = count("/cards/syntax/"), count("/api/v1/")
        return {url: count(url) - (signing_in if "api" in url else page_frame) for url in QUERIES}

    editing.update_deck(deck=deck, cards=[star])
    copy_ruleset(gm=gm, source=deck.ruleset)
    own(gm=gm, cards=Card.objects.filter(set=deck.set).values_list("pk", flat=True))
    assert counts() == QUERIES

    for brand in "ABC":
        add_card(gm=gm, set_name=f"2003-04 {brand}", name=star.name, team="LAL", figures=FIGURES)
        copy_of_starter(gm, visibility="public")
        copy_ruleset(gm=gm, source=starter().ruleset)
    CardSet.objects.update(complete=True)
    editing.update_deck(deck=deck, cards=cards)
    own(gm=gm, cards=Card.objects.values_list("pk", flat=True))
    assert counts() == QUERIES
