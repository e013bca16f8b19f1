import pytest

from matches.models import Challenge, Series
from tests.support.catalogue import copy_of_starter, run_jobs, starter


def challenge(sender, opponent):
    terms = {"opponent": opponent.gm.name, "deck": starter().pk, "kind": "simulated"}
    return sender.api.post("challenges/", terms).json()["id"]


def accept(visitor, pk, deck=None):
    return visitor.api.post(f"challenges/{pk}/accept/", {"deck": (deck or starter()).pk}).json()


def test_agreed_series_make_a_rivalry_that_reads_the_same_from_both_sides(owner, friend, stranger):
    for sender, opponent in [(owner, friend), (friend, owner), (owner, friend), (owner, stranger)]:
        accept(opponent, challenge(sender, opponent))
    run_jobs()
    seats = [{seat.gm: seat.wins for seat in series.seats.all()} for series in Series.objects.of(friend.gm)]
    wins = [[one[visitor.gm] for one in seats] for visitor in (owner, friend)]
    series, games = [won.count(3) for won in wins], [sum(won) for won in wins]

    assert owner.api.get("rivalries/owner/").json()["results"][0] == {
        "opponent": "friend",
        "series": series,
        "games": games,
    }
    assert owner.api.get("rivalries/friend/owner/").json()["games"] == games[::-1]
    assert f"{series[0]}–{series[1]} Series" in stranger.reads("/gms/owner/vs/friend/")


def test_the_opponent_hears_of_a_challenge_and_only_they_can_accept_it_once(owner, friend):
    pk = challenge(owner, friend)
    assert "owner challenges you in Tier Mode" in friend.reads("/inbox/")
    assert accept(owner, pk) == {"detail": "Only friend can accept this challenge."}
    accept(friend, pk)
    assert accept(friend, pk) == {"detail": "This challenge has already been accepted."}
    assert Series.objects.count() == 1


def test_a_deck_of_another_format_leaves_the_challenge_open(owner, friend):
    assert "one format" in accept(friend, challenge(owner, friend), starter("Old School"))["detail"]
    assert Challenge.objects.get().status == "open"


@pytest.mark.parametrize(("who", "status"), [(0, "withdrawn"), (1, "declined")])
def test_a_challenge_that_was_turned_down_cannot_be_accepted(owner, friend, who, status):
    pk = challenge(owner, friend)
    for visitor in ((friend, owner), (owner, friend))[who]:
        visitor.post(f"/challenges/{pk}/{('withdraw', 'decline')[who]}/")
    assert accept(friend, pk) == {"detail": f"This challenge has already been {status}."}


@pytest.mark.parametrize(("name", "message"), [("owner", "cannot challenge yourself"), ("House", "No GM is called")])
def test_a_challenge_needs_another_member(owner, name, message):
    assert message in owner.submits("/challenges/new/", opponent=name, deck=starter().pk)


def test_another_gms_public_deck_cannot_be_borrowed(owner, friend):
    theirs = copy_of_starter(owner.gm, visibility="public")
    assert "a deck of your own" in accept(friend, challenge(owner, friend), theirs)["detail"]
