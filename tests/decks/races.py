"""Two connections to a real site's database, in a fixed order. `test_races.py` runs these in the site's shell."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connection, transaction

from accounts.gms import gm_of, sign_up
from cards import catalogue
from cards.models import Card
from cards.sheets.storing.bulk import hold_off_imports
from decks.editing import remove_card
from decks.own_cards import add_own_card
from decks.plans import plan_of
from tests.support.cast import PASSWORD
from tests.support.catalogue import FIGURES, copy_of_starter, starter
from tests.support.programs import wait_for


@contextmanager
def racing():
    """A transaction, and a way to run a rival until it ends or has to wait. The rival ends after the commit."""
    rivals = []

    def someone_waits():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    def start(rival):
        rivals.append(pool.submit(rival))
        wait_for(lambda: rivals[0].done() or someone_waits(), "the rival")

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        yield start
    rivals[0].result()


def own_card_during_an_import(gm):
    deck = copy_of_starter(gm)
    remove_card(deck=deck, card=min(plan_of(deck).cards, key=lambda one: one.face.tier_ppg))
    shared = deck.set
    with racing() as start:
        hold_off_imports()
        start(lambda: add_own_card(deck=deck, name="Ann Other", figures=FIGURES))
        catalogue.refresh([shared])
    deck.refresh_from_db()
    assert (deck.size, deck.legal) == (20, True)


def correction_while_a_deck_is_being_made(gm):
    star = starter().star

    def correct():
        Card.objects.filter(pk=star.pk).update(spg=None)
        catalogue.refresh([star.set])

    with racing() as start:
        deck = copy_of_starter(gm)
        assert deck.legal
        start(correct)
    deck.refresh_from_db()
    assert not deck.legal


def run():
    gm = gm_of(sign_up(username="owner", password=PASSWORD))
    own_card_during_an_import(gm)
    correction_while_a_deck_is_being_made(gm)
