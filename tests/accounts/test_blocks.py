import pytest

from accounts.moderation.blocks import block
from matches.challenges.services import send_challenge
from matches.leagues.seasons import start_season
from matches.leagues.services import remove_member
from matches.models import Challenge
from matches.results.changes import answer_all
from rules.errors import Refusal
from tests.support.catalogue import starter
from tests.support.results import league_of, logged

UNWELCOME = "owner takes no challenges, results or league entries from you"


def challenge(visitor, opponent):
    return visitor.api.post("challenges/", {"opponent": opponent, "deck": starter().pk, "kind": "played"})


def test_a_block_withdraws_open_challenges_and_stops_new_ones_until_it_is_lifted(owner, friend, stranger):
    for visitor in (friend, stranger):
        challenge(visitor, "owner")
    assert "You have blocked stranger" in owner.submits("/gms/stranger/block/")
    assert dict(Challenge.objects.values_list("challenger__name", "status")) == {
        "friend": "open",
        "stranger": "withdrawn",
    }
    assert UNWELCOME in challenge(stranger, "owner").json()["detail"]
    assert "Unblock them" in challenge(owner, "stranger").json()["detail"]
    assert "Blocked GMs stranger" in owner.reads("/account/")
    owner.post("/gms/stranger/unblock/")
    assert challenge(stranger, "owner").status_code == 201


def test_a_challenge_to_all_comers_is_not_for_a_blocked_gm(owner, friend, stranger):
    owner.api.post("blocks/", {"gm": "stranger"})
    posted = send_challenge(gm=owner.gm, deck=starter(), listed=True)
    assert [who.api.get("challenges/").json()["count"] for who in (friend, stranger)] == [1, 0]
    assert [posted.get_absolute_url() in who.get("/play/").content.decode() for who in (friend, stranger)] == [
        True,
        False,
    ]
    assert UNWELCOME in stranger.submits(posted.get_absolute_url(), deck=starter().pk)


def test_a_blocked_gm_logs_no_result_and_joins_no_league(owner, stranger):
    block(by=owner.gm, gm=stranger.gm)
    with pytest.raises(Refusal, match=UNWELCOME):
        logged(stranger.gm, owner.gm)
    assert UNWELCOME in stranger.api.post("leagues/join/", {"invite": league_of(owner.gm).invite}).json()["detail"]


def test_nothing_that_a_blocked_gm_does_reaches_the_inbox(owner, friend, stranger):
    league = league_of(stranger.gm, owner.gm, friend.gm)
    logged(owner.gm, stranger.gm)
    block(by=owner.gm, gm=stranger.gm)
    before = owner.gm.notices.count()
    assert answer_all(by=stranger.gm, logged_by=owner.gm, agree=False) == 1
    start_season(gm=stranger.gm, league=league)
    remove_member(gm=stranger.gm, league=league, member=owner.gm)
    assert owner.gm.notices.count() == before
    assert friend.gm.notices.filter(text__contains="has begun").exists()


def test_a_gm_blocks_neither_themselves_nor_the_house(owner):
    assert "cannot block yourself" in owner.submits("/gms/owner/block/")
    assert "has no account" in owner.submits("/gms/house/block/")
