from collections import Counter

from decks.legality import check
from decks.models import Deck
from decks.plans import plan_of


def test_each_format_has_two_legal_starter_decks_with_stars(db):
    decks = Deck.objects.starters().filter(game="legends")
    assert Counter(deck.format for deck in decks) == {"set": 2, "tier": 2, "team": 2}
    assert all(deck.legal and deck.star and check(plan_of(deck)).legal for deck in decks)
