"""Staff and departing GMs against those who play, on PostgreSQL. `tests/decks/test_races.py` runs these."""

from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from accounts.gms import gm_of, sign_up
from accounts.models import Takedown
from accounts.moderation import reports, sanctions
from cardcourt.personal import leaving
from cardcourt.personal.deletion import delete_account
from matches import recording
from matches.board.services import resign
from matches.challenges.services import accept, rematch
from matches.models import Challenge, Outcome
from rules.errors import Refusal
from tests.decks.races import racing
from tests.support import board
from tests.support.catalogue import copy_of_starter, starter

_NUMBERS = count()


def new_gm(**options):
    return gm_of(sign_up(username=f"gm{next(_NUMBERS)}", password=None, **options))


@contextmanager
def interrupted(module, name, by):
    """Just before the block calls that function, a rival runs until it ends or has to wait."""
    real = getattr(module, name)

    def after_the_rival(*arguments, **options):
        setattr(module, name, real)
        start(by)
        return real(*arguments, **options)

    with racing() as start, patch.object(module, name, after_the_rival):
        yield


def settling(deck, outcome):
    staff = new_gm(staff=True)
    report = reports.report(by=staff, subject=deck, reason="An insult.")
    return lambda: reports.settle(report=report, staff=staff, outcome=outcome, reason="It is an insult.")


def _sanction_as_a_series_ends(outcome, *, lent):
    one, other = new_gm(), new_gm()
    deck = copy_of_starter(one, visibility="public")
    series = board.agreed(one, other, decks=(deck, starter()))
    if lent:
        deck.owner = new_gm()
        deck.save()
    with interrupted(recording, "_index", by=settling(deck, outcome)):
        # Its seats are written twice, as by a last move, which has the commit check that their decks exist.
        series.seats.update(seen=0)
        resign(series=series, gm=other)
    assert series.seats.get(gm=one).deck_name == f"Unpublished deck {deck.pk}"
    assert Outcome.objects.filter(series=series).count() == 2


def unpublishing_a_deck_as_its_series_ends():
    _sanction_as_a_series_ends("unpublished", lent=False)


def suspending_as_another_gm_s_series_with_the_deck_ends():
    _sanction_as_a_series_ends("suspended", lent=True)


def lifting_a_takedown_as_the_deck_s_series_ends():
    one, other = new_gm(), new_gm()
    deck = copy_of_starter(one, visibility="public")
    series = board.agreed(one, other, decks=(deck, starter()))
    settling(deck, "unpublished")()
    takedown = Takedown.objects.get(owner=one)
    with interrupted(recording, "_index", by=lambda: sanctions.lift(takedown=takedown)):
        resign(series=series, gm=other)
    assert series.seats.get(gm=one).deck_name == deck.name


def suspending_over_a_deck_as_an_account_is_deleted():
    deck, leaver = copy_of_starter(new_gm(), visibility="public"), new_gm()
    settle = settling(deck, "suspended")
    with interrupted(sanctions, "unpublish", by=lambda: delete_account(gm=leaver)):
        settle()
    leaver.refresh_from_db()
    assert (leaver.user, Takedown.objects.get(owner=deck.owner).subject_id) == (None, deck.pk)


def deleting_an_account_as_its_rematch_is_accepted():
    leaver, other = new_gm(), new_gm()
    series = board.agreed(leaver, other)
    resign(series=series, gm=leaver)
    offer, refusals = Challenge.objects.get(pk=rematch(series=series, gm=leaver).pk), []

    def take_it():
        try:
            accept(challenge=offer, gm=other, deck=starter())
        except Refusal as refusal:
            refusals.append(str(refusal))

    with interrupted(leaving, "leave_everything", by=take_it):
        delete_account(gm=leaver)
    assert refusals == ["This challenge has already been withdrawn."]


def run():
    unpublishing_a_deck_as_its_series_ends()
    suspending_as_another_gm_s_series_with_the_deck_ends()
    lifting_a_takedown_as_the_deck_s_series_ends()
    suspending_over_a_deck_as_an_account_is_deleted()
    deleting_an_account_as_its_rematch_is_accepted()
