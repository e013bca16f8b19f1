"""Changes that wait for another GM, and results that count until they are disputed."""

import pytest

from matches.leagues.services import remove_member
from matches.models import LoggedResult, ResultImport
from matches.results import changes, services
from matches.results.claiming import claim_guest
from matches.results.sheets.report import Options
from matches.results.sheets.undo import answer_deletions, undo_import
from matches.results.sheets.uploads import import_now
from matches.results.storing import card_of
from tests.support.results import agreed, card, league_of, logged, record


@pytest.fixture
def presumed(owner, friend, stranger):
    """The organiser logs friend 3-0 stranger."""
    league = league_of(owner.gm, friend.gm, stranger.gm)
    gms = friend.gm, stranger.gm
    return lambda: services.log_result(by=owner.gm, gms=gms, card=card("3-0"), league=league, another=True)


@pytest.mark.parametrize("meanwhile", ["confirms", "leaves"])
def test_a_proposal_also_asks_whoever_the_organiser_has_stopped_speaking_for(
    presumed, owner, friend, stranger, meanwhile
):
    result = changes.confirm(by=stranger.gm, result=presumed())
    changes.correct(by=owner.gm, result=result, card=card("0-3"))
    if meanwhile == "confirms":
        changes.confirm(by=friend.gm, result=result)
    else:
        remove_member(gm=friend.gm, league=result.league, member=friend.gm)
    changes.confirm(by=stranger.gm, result=result)
    assert record(owner, friend.gm, stranger.gm) == [1, 0]
    assert "and it waits for you" in friend.reads("/inbox/")

    changes.confirm(by=friend.gm, result=result)
    assert record(owner, friend.gm, stranger.gm) == [0, 1]


def test_a_hosts_proposal_does_not_bind_whoever_claims_the_guest(owner, friend, stranger):
    guest = logged(owner.gm, "Cy").gms[1]
    result = services.log_result(by=owner.gm, gms=(guest, friend.gm), card=card("3-0"))
    changes.confirm(by=friend.gm, result=result)
    changes.correct(by=owner.gm, result=result, card=card("0-3"))
    claim_guest(gm=stranger.gm, token=guest.claim_token)
    changes.confirm(by=friend.gm, result=result)
    assert record(owner, stranger.gm, friend.gm) == [1, 0]


def test_a_proposal_does_not_keep_a_gm_from_disputing(presumed, owner, friend, stranger):
    result = changes.correct(by=friend.gm, result=presumed(), card=card("3-1"))
    assert "Dispute the result itself" in stranger.reads(result.get_absolute_url())
    assert stranger.api.post(f"results/{result.pk}/dispute/").json()["status"] == "disputed"


def test_an_organisers_results_are_disputed_all_at_once(presumed, owner, friend, stranger):
    presumed(), presumed(), logged(owner.gm, stranger.gm)
    assert "owner logged 2 Series that count unless you dispute them" in stranger.reads("/results/")
    answer = {"logged_by": "owner", "consent": "presumed", "dispute": "1"}
    assert "You disputed 2 Series" in stranger.submits("/results/answer-all/", **answer)
    assert record(owner, friend.gm, stranger.gm) == [0, 0]


def test_agreeing_to_a_proposal_keeps_a_note_that_was_written_since(owner, friend):
    result = changes.correct(by=owner.gm, result=agreed(owner.gm, friend.gm), card=card("3-0"))
    changes.correct(by=friend.gm, result=result, card=card(note="Pizza"))
    assert card_of(changes.confirm(by=friend.gm, result=result)) == card("3-0", note="Pizza")


def test_undoing_an_import_also_asks_whoever_has_confirmed_since(owner, friend, stranger):
    sheet, league = (
        b"Date,GM,Opponent,Score\n2024-03-14,friend,stranger,3-1",
        league_of(owner.gm, friend.gm, stranger.gm),
    )
    import_now(by=owner.gm, filename="ours.csv", content=sheet, options=Options(), league=league)
    upload, result = ResultImport.objects.get(), changes.confirm(by=stranger.gm, result=LoggedResult.objects.get())
    undo_import(by=owner.gm, upload=upload)
    changes.confirm(by=friend.gm, result=result)
    for gm, left in ((stranger.gm, [1, 0]), (friend.gm, [0, 0])):
        assert answer_deletions(by=gm, upload=upload, agree=True) == 1
        assert record(owner, friend.gm, stranger.gm) == left
