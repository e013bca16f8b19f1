import pytest

from matches.models import LoggedResult, Rating, Series
from matches.results import authority, changes, services
from rules.errors import Refusal
from tests.support.catalogue import copy_of_starter
from tests.support.results import agreed, card, deck_with_own_figures, logged, record

FORM = {"played_on": "2024-03-14", "score": "3-1"}


def trail(visitor, result):
    return [(one["by"], one["action"]) for one in visitor.api.get(f"results/{result.pk}/").json()["trail"]]


def test_a_result_against_a_guest_counts_at_once_with_all_its_details(owner, stranger):
    deck = copy_of_starter(owner.gm)
    points = {"game_1_points_0": 2, "game_1_points_1": 3, "game_1_home": 1, "game_1_theme": "Iso Game"}
    points |= {f"game_{number}_points_{seat}": 4 - 3 * seat for number in (2, 3) for seat in (0, 1)}
    points |= {"game_4_points_0": 2, "game_4_points_1": 2}
    details = {"format": "tier", "deck_0": deck.name.upper(), "deck_1": "Shoebox", "note": "<b>Pizza</b> on Ben"}
    page = owner.submits("/results/new/", opponent=" ben ", **FORM, **points, **details)

    for text in ("Confirmed", "Tier Mode", "1 · Iso Game ben at home", "2–2 OT", "<b>Pizza</b> on Ben"):
        assert text in page
    result = LoggedResult.objects.get()
    assert record(stranger, owner.gm, result.gms[1]) == [1, 0]
    assert owner.api.get(f"records/decks/{deck.pk}/").json()["games"] == [3, 1]
    assert "Pizza" not in stranger.reads(result.get_absolute_url())
    assert stranger.get(result.series.get_absolute_url()).url == result.get_absolute_url()


def test_a_refused_result_keeps_what_was_typed_and_makes_no_guest(owner):
    response = owner.post("/results/new/", FORM | {"opponent": "Ben", "score": "3-3"})
    assert "not a possible score" in response.text
    assert 'value="Ben"' in response.text
    assert not owner.gm.guests.exists()


def test_a_member_must_confirm_before_anyone_else_sees_it(owner, friend, stranger):
    assert "It counts once friend confirms it" in owner.submits("/results/new/", opponent="@FRIEND", **FORM)
    result = LoggedResult.objects.get()
    assert record(owner, owner.gm, friend.gm) == [0, 0]
    assert stranger.api.get("series/").json()["count"] == 0
    assert "owner logged owner 3–1 friend, 14 Mar 2024" in friend.reads("/inbox/")
    assert "not waiting for you" in owner.submits(f"/results/{result.pk}/confirm/")

    assert "It counts, and is rated" in friend.submits(f"/results/{result.pk}/confirm/")
    assert record(stranger, friend.gm, owner.gm) == [0, 1]


def test_a_guest_may_share_a_members_name(owner, friend):
    owner.submits("/results/new/", opponent="friend", guest="on", **FORM)
    assert LoggedResult.objects.get().gms[1].is_guest
    assert 'value="@friend"' in owner.get("/results/new/?opponent=friend").text
    assert owner.api.post("results/", {"opponent": "@friend", "score": [3, 0]}).json()["status"] == "unconfirmed"


def test_a_disputed_result_counts_only_once_both_agree_on_a_correction(owner, friend):
    result = logged(owner.gm, friend.gm)
    assert "friend disputes it" in friend.submits(f"/results/{result.pk}/dispute/", reason="I won.")
    # The form is from the editor's side.
    friend.submits(f"/results/{result.pk}/correct/", **FORM | {"score": "3-2"})
    assert record(owner, owner.gm, friend.gm) == [0, 0]
    assert "score: 3–1 → 2–3" in owner.submits(f"/results/{result.pk}/confirm/")
    assert record(owner, owner.gm, friend.gm) == [0, 1]
    assert trail(owner, result) == [
        ("owner", "logged it"),
        ("friend", "disputed it"),
        ("friend", "corrected it"),
        ("owner", "confirmed it"),
    ]


def test_a_confirmed_result_stands_until_the_other_gm_agrees_to_a_change(owner, friend):
    result, path = (result := agreed(owner.gm, friend.gm)), f"results/{result.pk}/"
    assert "Correct it instead" in friend.api.post(path + "dispute/").json()["detail"]
    assert friend.api.patch(path, {"score": [0, 3]}).json()["proposal"] == "correction"
    assert "friend proposes a correction Score: 3–1 → 0–3" in owner.reads(result.get_absolute_url())
    assert owner.api.post(path + "decline/").json()["status"] == "confirmed"
    assert friend.api.delete(path).json()["proposal"] == "deletion"
    assert friend.api.post(path + "confirm/").status_code == 400
    assert friend.api.post(path + "withdraw/").json()["proposal"] == ""
    assert record(owner, owner.gm, friend.gm) == [1, 0]

    friend.api.patch(path, {"score": [2, 3]})
    owner.api.post(path + "confirm/")
    assert record(owner, owner.gm, friend.gm) == [0, 1]
    owner.api.delete(path)
    assert friend.api.post(path + "confirm/").json()["status"] == "deleted"
    assert record(owner, owner.gm, friend.gm) == [0, 0]
    assert "owner proposed to delete it" in friend.reads(result.get_absolute_url())
    assert not Series.objects.exists()


def test_a_confirmation_is_only_of_what_was_seen(owner, friend):
    result = logged(owner.gm, friend.gm, "2-3")
    changes.correct(by=owner.gm, result=result, card=card("3-0"))
    assert "changed since you saw it" in friend.submits(f"/results/{result.pk}/confirm/", seen=result.revision)
    assert "confirmed 0 Series" in friend.submits("/results/answer-all/", logged_by="owner", seen=result.revision)
    assert record(owner, owner.gm, friend.gm) == [0, 0]


def test_a_stranger_can_neither_log_nor_change_the_results_of_others(owner, friend, stranger):
    result = agreed(owner.gm, friend.gm)
    refused = stranger.api.post("results/", {"gm": "owner", "opponent": "friend", "score": [0, 3]})
    assert "only they can" in refused.json()["detail"]
    for deed in changes.DEEDS:
        stranger.submits(f"/results/{result.pk}/{deed}/")
    with pytest.raises(Refusal, match="Only its GMs"):
        changes.correct(by=stranger.gm, result=result, card=card("0-3"))
    assert trail(owner, result) == [("owner", "logged it"), ("friend", "confirmed it")]


def test_when_both_gms_log_a_series_it_asks_and_counts_it_once(owner, friend):
    first = logged(owner.gm, friend.gm)
    mine = {"opponent": "owner", "played_on": "2024-03-15", "score": "1-3"}
    assert "owner has already logged owner 3–1 friend, 14 Mar 2024. Is this the same" in friend.submits(
        "/results/new/", **mine
    )
    assert "friend logged it too" in friend.submits("/results/new/", **mine, same_as=first.pk)
    assert record(owner, owner.gm, friend.gm) == [1, 0]

    mine["score"] = [1, 3]
    asked = friend.api.post("results/", mine)
    assert (asked.status_code, asked.json()["twin"]) == (409, first.pk)
    assert friend.api.post("results/", mine | {"another": True}).json()["id"] != first.pk


def test_a_second_account_that_differs_goes_back_to_the_first_gm(owner, friend):
    first = logged(owner.gm, friend.gm)
    second = services.log_result(by=friend.gm, gms=(friend.gm, owner.gm), card=card("2-3"), same_as=first.pk)
    assert (second.pk, second.status) == (first.pk, "unconfirmed")
    assert owner.api.get("results/", {"waiting": "true"}).json()["results"][0]["card"]["score"] == [3, 2]


def test_details_that_only_the_second_account_has_are_not_lost(owner, friend):
    first = logged(owner.gm, friend.gm)
    mine = card("1-3", decks=("Shoebox", ""))
    assert services.log_result(by=friend.gm, gms=(friend.gm, owner.gm), card=mine, same_as=first.pk).counts
    assert owner.api.post(f"results/{first.pk}/confirm/").json()["card"]["decks"] == ["", "Shoebox"]


def test_a_double_tap_asks_too(owner):
    owner.submits("/results/new/", opponent="Ben", **FORM)
    assert "Is this the same Series?" in owner.submits("/results/new/", opponent="Ben", **FORM)


def test_logging_has_a_daily_limit(owner, monkeypatch):
    monkeypatch.setattr(authority, "MOST_IN_A_DAY", 1)
    logged(owner.gm, "Ben")
    with pytest.raises(Refusal, match="in a day"):
        logged(owner.gm, "Ben")


def test_a_gm_cannot_be_sent_results_without_end(owner, friend, stranger, monkeypatch):
    monkeypatch.setattr(services, "MOST_AWAITED", 2)
    first, _ = logged(owner.gm, friend.gm), logged(owner.gm, friend.gm)
    with pytest.raises(Refusal, match="2 of your results are waiting"):
        logged(owner.gm, friend.gm)
    logged(owner.gm, stranger.gm)
    changes.confirm(by=friend.gm, result=first)
    logged(owner.gm, friend.gm)


def test_a_first_meeting_with_a_member_is_asked_about(owner, friend, stranger):
    assert "friend is a member whom you have not played" in owner.submits("/results/new/", opponent="friend", **FORM)
    assert not friend.gm.notices.exists()
    assert "once friend confirms" in owner.submits("/results/new/", opponent="friend", meant="@friend", **FORM)
    assert "once friend confirms" in owner.submits("/results/new/", opponent="friend", **FORM | {"score": "3-0"})


def test_a_slip_of_the_finger_is_asked_about(owner, friend):
    agreed(owner.gm, friend.gm, day=9)
    assert "Did you mean friend?" in owner.submits("/results/new/", opponent="Freind", **FORM)
    assert not owner.gm.guests.exists()
    assert "Freind is your guest" in owner.submits("/results/new/", opponent="Freind", guest="on", **FORM)


def test_an_opponent_is_corrected_until_another_gm_stands_behind_the_result(owner, friend, stranger):
    mistyped = logged(owner.gm, "Frnd")
    assert "once friend confirms" in owner.submits(f"/results/{mistyped.pk}/correct/", opponent="@friend", **FORM)
    assert record(owner, owner.gm, mistyped.gms[1]) == [0, 0]
    moved = changes.confirm(by=friend.gm, result=LoggedResult.objects.first())
    refused = owner.api.patch(f"results/{moved.pk}/", {"opponent": "stranger"})
    assert "only while no other GM" in refused.json()["detail"]
    assert record(owner, owner.gm, friend.gm) == [1, 0]


def test_the_api_refuses_a_misnamed_field_and_a_game_without_points(owner):
    refused = owner.api.post("results/", {"opponent": "Hal", "score": [3, 0], "date": "2025-01-01"})
    assert (refused.status_code, "played_on" in refused.text) == (400, True)
    refused = owner.api.patch(f"results/{logged(owner.gm, 'Hal').pk}/", {"games": [{"home": 0}]})
    assert (refused.status_code, "points" in refused.text) == (400, True)


def test_an_opponents_private_deck_is_linked_when_they_confirm(owner, friend):
    deck = deck_with_own_figures(friend.gm)
    result = agreed(owner.gm, friend.gm, decks=("", deck.name))
    assert friend.api.get(f"records/decks/{deck.pk}/").json()["series"] == [0, 1]
    assert (result.series.why_unrated, Rating.objects.count()) == ("A card has a GM's own figures.", 0)


def test_a_single_game_is_listed_by_its_points(owner, friend):
    agreed(owner.gm, friend.gm, "18-21", game="hexhoops")
    assert "owner 18–21 friend" in owner.reads("/results/")
    assert "14 Mar 2024 Hex Hoops owner 18–21 friend" in owner.reads("/history/")


@pytest.mark.parametrize("same", [True, False])
def test_the_api_asks_about_a_repeat_when_the_opponent_is_corrected(owner, friend, same):
    first, mistyped = agreed(friend.gm, owner.gm, "1-3"), logged(owner.gm, "Frend", "3-1")
    asked = owner.api.patch(f"results/{mistyped.pk}/", {"opponent": "friend"})
    assert (asked.status_code, asked.json().get("twin"), Series.objects.count()) == (409, first.pk, 2)
    answer = {"same_as": first.pk} if same else {"another": True}
    assert owner.api.patch(f"results/{mistyped.pk}/", {"opponent": "friend", **answer}).status_code == 200
    changes.answer_all(by=friend.gm, logged_by=owner.gm, agree=True)
    assert record(owner, owner.gm, friend.gm) == [1 if same else 2, 0]
