import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests import guest_of
from accounts.models import GM
from matches.leagues.seasons import start_season
from matches.leagues.services import enter_deck
from matches.models import Membership, Rating, Series
from matches.results import changes, services
from matches.results.claiming import claim_guest, claim_url, rename_guest
from tests.support.catalogue import copy_of_starter
from tests.support.results import agreed, card, league_of, logged, record


def test_a_claim_moves_the_history_rates_it_and_leaves_it_open_to_dispute(owner, friend, stranger, anonymous):
    results = [logged(owner.gm, "Ben", score) for score in ("3-0", "3-1", "0-3")]
    ben, link = results[0].gms[1], owner.api.get("guests/").json()["results"][0]["claim_url"]
    assert owner.api.get("records/gms/owner/").json()["rating"] is None
    assert "owner has kept 3 Series" in anonymous.reads(link)
    assert "cannot be the same GM" in owner.submits(link)

    assert "Ben's history is yours" in friend.submits(link)
    assert record(owner, friend.gm, owner.gm) == [1, 2]
    assert owner.api.get("records/gms/friend/").json()["rating"]["lost"] == 2
    assert (stranger.post(link).status_code, anonymous.get(ben.get_absolute_url()).url) == (404, "/gms/friend/")
    assert owner.api.delete(f"results/{results[2].pk}/").json()["proposal"] == "deletion"
    friend.api.post(f"results/{results[0].pk}/dispute/")
    assert record(owner, friend.gm, owner.gm) == [1, 1]
    assert owner.api.post("results/", {"opponent": "Ben", "score": [3, 2]}).json()["parties"][1]["gm"] == "friend"


def test_a_replaced_link_claims_nothing(owner, friend):
    ben = guest_of(host=owner.gm, name="Ben")
    owner.submits(f"/guests/{ben.slug}/", renew="1")
    assert friend.api.post("guests/claim/", {"token": ben.claim_token}).status_code == 400


def test_a_misspelt_guest_is_merged_by_renaming(owner):
    ben, typo = (logged(owner.gm, name).gms[1] for name in ("Ben", "Bne"))
    owner.submits(f"/guests/{typo.slug}/", guest_name="ben")
    assert record(owner, owner.gm, ben) == [2, 0]
    assert list(GM.objects.filter(kind="guest", claimed_by=None)) == [ben]


def test_a_guest_is_not_renamed_into_a_member(owner, friend):
    typo = logged(owner.gm, "Frnd").gms[1]
    assert "Send friend the claim link of Frnd" in owner.submits(f"/guests/{typo.slug}/", guest_name="@friend")


def test_a_claim_joins_only_the_leagues_that_are_ticked_and_without_the_hosts_deck(owner, friend):
    joined, left = league_of(owner.gm, "Ben"), league_of(owner.gm, "Ben", name="Attic League")
    ben, season = guest_of(host=owner.gm, name="Ben"), start_season(gm=owner.gm, league=left)
    enter_deck(gm=owner.gm, league=joined, member=ben, deck=copy_of_starter(owner.gm))
    assert "Take Ben's place in Attic League Joining lets owner log" in friend.reads(claim_url(ben))
    asked = friend.api.post("guests/claim/", {"token": ben.claim_token})
    assert (asked.status_code, [one["id"] for one in asked.json()["leagues"]]) == (409, [left.pk, joined.pk])

    friend.submits(claim_url(ben), leagues=[joined.pk])
    assert list(Membership.objects.filter(gm=friend.gm).values_list("league", "deck")) == [(joined.pk, None)]
    assert season.entries.get(gm=friend.gm).withdrawn


@pytest.mark.parametrize(("claimer", "status"), [("owner", "unconfirmed"), ("stranger", "confirmed")])
def test_a_third_gm_is_told_of_a_claim_and_can_dispute_what_it_rates(owner, friend, stranger, request, claimer, status):
    cy = guest_of(host=owner.gm, name="Cy")
    result = services.log_result(by=owner.gm, gms=(cy, friend.gm), card=card())
    changes.confirm(by=friend.gm, result=result)
    claim_guest(gm=request.getfixturevalue(claimer).gm, token=cy.claim_token)
    assert f"{claimer} has claimed the guest Cy, whom you met in 1 Series" in friend.reads("/inbox/")
    assert friend.api.get(f"results/{result.pk}/").json()["status"] == status
    assert "has changed since" in friend.api.post(f"results/{result.pk}/confirm/", {"seen": result.revision}).text
    assert friend.api.post(f"results/{result.pk}/dispute/").json()["status"] == "disputed"
    assert not Rating.objects.exists()


def test_a_claim_counts_once_what_the_member_has_already(owner, friend):
    ben, *_ = [logged(owner.gm, "Ben", score).gms[1] for score in ("3-1", "3-1", "3-0", "0-3")]
    agreed(friend.gm, owner.gm, "1-3", day=1)
    logged(friend.gm, owner.gm, "3-0")
    assert "2 look like Series that you have already" in friend.reads(claim_url(ben))
    assert friend.api.post("guests/claim/", {"token": ben.claim_token}).json()["repeats"] == 2
    friend.submits(claim_url(ben), fold="on")
    assert (record(owner, owner.gm, friend.gm), Series.objects.count()) == ([3, 1], 4)


def test_two_friends_who_each_kept_the_other_as_a_guest_swap_links(owner, friend):
    ben, ann = logged(owner.gm, "Ben", "3-1").gms[1], logged(friend.gm, "Ann", "1-3").gms[1]
    claim_guest(gm=friend.gm, token=ben.claim_token, fold=True)
    claim_guest(gm=owner.gm, token=ann.claim_token, fold=True)
    assert record(owner, owner.gm, friend.gm) == [1, 0]


@pytest.mark.parametrize("deed", ["claim", "merge"])
def test_a_hand_over_takes_the_series_and_its_seats_before_the_ledger(owner, friend, deed):
    ben, _ = (guest_of(host=owner.gm, name=name) for name in ("Ben", "Benny"))
    Series.objects.create(game="legends", kind="logged").seats.create(number=1, gm=ben)
    with CaptureQueriesContext(connection) as queries:
        if deed == "claim":
            claim_guest(gm=friend.gm, token=ben.claim_token)
        else:
            rename_guest(host=owner.gm, guest=ben, name="Benny")
    reads = [query["sql"] for query in queries if query["sql"].startswith('SELECT "matches_')][:3]
    assert [sql.split('"')[1] for sql in reads] == ["matches_series", "matches_seat", "matches_ledger"]
    assert all("FOR UPDATE" in sql for sql in reads) == connection.features.has_select_for_update
