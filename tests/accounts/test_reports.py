from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from accounts.models import Report, Takedown, User
from accounts.moderation.sanctions import suspend
from cards.models import CardSet
from cards.pickup.models import PickupSet
from cards.rulesets.house import copy_ruleset
from cards.rulesets.store import standard_ruleset
from decks.editing import copy_deck, update_deck
from jobs.models import Job
from matches.board import reminders
from matches.board.services import resign
from matches.challenges.services import play_a_bot_now, rematch, send_challenge
from matches.lab.services import start_odds
from matches.leagues.services import join
from matches.models import League, Seat
from rules.errors import Refusal
from tests.support import board
from tests.support.cast import PASSWORD
from tests.support.catalogue import copy_of_starter, run_jobs, starter
from tests.support.results import agreed, league_of


def report(visitor, kind, subject, **more):
    return visitor.api.post("reports/", {"kind": kind, "subject": subject, "reason": "An insult.", **more})


def settle(staff, outcome, reason="It is an insult."):
    return staff.submits(f"/staff/reports/{Report.objects.earliest('id').pk}/", outcome=outcome, reason=reason)


def public_league(gm):
    League.objects.filter(pk=league_of(gm).pk).update(public=True)
    return League.objects.get()


SHARED = {
    "deck": (lambda gm: copy_of_starter(gm, visibility="public"), "decks", {"visibility": "unlisted"}),
    "set": (
        lambda gm: CardSet.objects.create(owner=gm, name="2003-04 Rude", key="rude", year=2003, published=True),
        "sets",
        {"published": True},
    ),
    "pickup-set": (
        lambda gm: PickupSet.objects.create(owner=gm, name="Rude", key="rude", published=True),
        "pickup/sets",
        {"published": True},
    ),
    "league": (public_league, "leagues", {"public": True}),
}


@pytest.mark.parametrize("kind", SHARED)
def test_what_staff_unpublish_stays_so_until_they_relent(owner, stranger, staff, kind):
    make, route, sharing = SHARED[kind]
    thing = make(owner.gm)
    page, api = thing.get_absolute_url(), f"{route}/{thing.pk}/"
    assert f"/report/{kind}/{thing.pk}/" in stranger.get(page).content.decode()
    assert "Staff have your report" in stranger.submits(f"/report/{kind}/{thing.pk}/", reason="An insult.")
    assert "stranger has reported" in staff.reads("/inbox/")
    assert "stranger: An insult." in staff.reads("/staff/reports/")
    assert "Unpublish it" in staff.reads(f"/staff/reports/{Report.objects.get().pk}/")

    assert "No report is waiting" in settle(staff, "unpublished")
    assert (stranger.get(page).status_code, stranger.api.get(api).status_code) == (404, 404)
    assert "acted on it" in stranger.reads("/inbox/")
    for told in (owner.reads("/inbox/"), owner.reads(page), owner.api.patch(api, sharing).json()["detail"]):
        assert "It is an insult." in told
        assert "stranger" not in told

    assert "It is an insult." in staff.reads("/staff/sanctions/")
    staff.post(f"/staff/takedowns/{Takedown.objects.get().pk}/lift/")
    assert "You may share" in owner.reads("/inbox/")
    assert owner.api.patch(api, sharing).status_code == 200


def test_a_copy_is_no_way_round_a_takedown(owner, stranger, staff):
    deck = copy_of_starter(owner.gm, visibility="public")
    report(stranger, "deck", deck.pk)
    settle(staff, "unpublished")
    copy = copy_deck(deck=deck, owner=owner.gm)
    assert "Staff have unpublished" in owner.api.patch(f"decks/{copy.pk}/", {"visibility": "public"}).json()["detail"]


def test_an_unpublished_deck_s_name_leaves_the_records_until_staff_relent(owner, friend, staff, anonymous):
    deck = copy_of_starter(owner.gm, visibility="public")
    update_deck(deck=deck, name="Rude Name")
    played = board.agreed(owner.gm, friend.gm, decks=(deck, starter()))
    resign(series=played, gm=owner.gm)
    typed = agreed(owner.gm, friend.gm, decks=("rude name", "Fine")).series
    typed.seats.update(deck=None)
    pages = ("/gms/owner/", "/gms/friend/", "/api/v1/rivalries/owner/friend/", f"/series/{played.pk}/")

    def showing():
        return [b"rude name" in anonymous.get(page).content.lower() for page in pages]

    assert all(showing())
    report(friend, "deck", deck.pk)
    settle(staff, "unpublished")
    deck.refresh_from_db()
    board.agreed(owner.gm, friend.gm, decks=(deck, starter()))
    assert not any(showing())
    assert Seat.objects.filter(deck_name=f"Unpublished deck {deck.pk}").count() == 3
    assert "private to another GM" in anonymous.api.get(f"decks/{deck.pk}/").json()["detail"]
    staff.post(f"/staff/takedowns/{Takedown.objects.get().pk}/lift/")
    assert Seat.objects.filter(deck_name="Rude Name").count() == 3


def test_a_second_report_adds_to_the_first(owner, stranger):
    for reason in ("Rude name.", "Again.", "Again."):
        made = report(stranger, "gm", "owner", reason=reason).json()
    assert made["reason"] == "Rude name.\n\nAdded later: Again."
    assert [report(stranger, "gm", "owner", reason=c * 1000).status_code for c in "abcde"] == [201] * 4 + [400]


def test_an_unpublished_ruleset_opens_only_for_its_owner(owner, stranger, staff):
    ruleset = copy_ruleset(gm=owner.gm, source=standard_ruleset())
    assert report(stranger, "ruleset", ruleset.pk).status_code == 404
    assert report(stranger, "ruleset", ruleset.pk, key=ruleset.key).status_code == 201
    settle(staff, "unpublished")
    for one in (ruleset, copy_ruleset(gm=owner.gm, source=ruleset)):
        assert [who.get(one.get_absolute_url()).status_code for who in (owner, stranger)] == [200, 404]


def test_staff_read_what_was_reported_though_its_owner_has_changed_or_deleted_it(owner, stranger, staff):
    deck = copy_of_starter(owner.gm, visibility="public")
    update_deck(deck=deck, notes="<b>Rude words</b>")
    made = report(stranger, "deck", deck.pk).json()
    deck.delete()
    assert b"&lt;b&gt;Rude words" in staff.get(f"/staff/reports/{made['id']}/").content
    assert "nothing to unpublish" in settle(staff, "unpublished")


def test_reports_of_one_thing_are_settled_together_and_once(owner, friend, stranger, staff):
    for visitor in (friend, stranger, stranger):
        report(visitor, "gm", "owner")
    assert (Report.objects.count(), staff.gm.notices.count()) == (2, 1)
    assert owner.api.get("reports/").json()["count"] == 0
    assert "Give a reason" in settle(staff, "suspended", reason="")
    assert "cannot be unpublished" in settle(staff, "unpublished")
    settle(staff, "dismissed", reason="")
    assert all("nothing to act on" in who.reads("/inbox/") for who in (friend, stranger))
    assert "settled already" in settle(staff, "suspended")
    assert not owner.gm.notices.exists()


def test_a_suspended_gm_is_shut_out_and_told_why_until_reinstated(owner, stranger, staff, anonymous):
    challenge = send_challenge(gm=owner.gm, deck=starter(), listed=True)
    made = report(stranger, "gm", "owner").json()
    staff.api.post(f"reports/{made['id']}/settle/", {"outcome": "suspended", "reason": "Insults."})
    challenge.refresh_from_db()
    assert challenge.status == "withdrawn"
    assert (owner.get("/account/").status_code, owner.api.get("accounts/me/").status_code) == (302, 401)
    credentials = {"username": "owner", "password": PASSWORD}
    assert "suspended this account. Insults." in anonymous.submits("/sign-in/", **credentials)
    assert "Insults." in anonymous.api.post("tokens/", credentials).json()["detail"]
    assert "Insults." not in anonymous.submits("/sign-in/", username="owner", password="wrong")
    assert staff.api.get("suspensions/").json()["results"][0]["reason"] == "Insults."
    staff.post("/staff/suspensions/owner/lift/")
    assert owner.api.get("accounts/me/").status_code == 200


def test_staff_are_not_suspended_and_the_house_is_not_reported(stranger, staff):
    assert "nobody to report" in report(stranger, "deck", starter().pk).json()["detail"]
    report(stranger, "gm", "staff")
    assert "is staff" in settle(staff, "suspended")


def test_a_suspended_gm_s_rematch_leaves_the_board_and_no_new_one_is_sent(owner, friend):
    series = board.agreed(owner.gm, friend.gm)
    resign(series=series, gm=owner.gm)
    rematch(series=series, gm=owner.gm)
    drawn = board.fresh(series).version
    suspend(gm=owner.gm, reason="Insults.")
    assert board.fresh(series).version > drawn
    with pytest.raises(Refusal, match="at present"):
        rematch(series=series, gm=friend.gm)


def test_a_suspended_gm_s_leagues_pass_on_or_close_and_their_studies_stop(owner, friend, stranger):
    shared, alone = league_of(owner.gm, friend.gm), league_of(owner.gm, name="Kitchen League")
    study = start_odds(gm=owner.gm, deck=starter(), series=10, seed=3)
    suspend(gm=owner.gm, reason="Insults.")
    study.refresh_from_db()
    assert (League.objects.get(pk=shared.pk).organiser, study.status) == (friend.gm, "stopped")
    with pytest.raises(Refusal, match="at present"):
        join(gm=stranger.gm, invite=alone.invite)


def test_a_suspended_gm_is_not_told_of_their_turn(owner, friend, settings):
    settings.MAIL_IS_CONFIGURED = True
    User.objects.update(email="gm@example.com")
    series = board.agreed(owner.gm, friend.gm, pace="correspondence")
    suspend(gm=friend.gm, reason="Insults.")
    Job.objects.filter(kind=reminders.JOB).delete()
    series.seats.update(deadline=timezone.now() + timedelta(days=1))
    for seat in series.seats.all():
        reminders.remind(series, seat)
    assert Job.objects.filter(kind=reminders.JOB, status="queued").update(due=timezone.now()) == 2
    run_jobs()
    assert [letter.subject for letter in mail.outbox] == ["Your turn against friend"]


def test_a_suspension_stops_the_series_that_no_clock_would_end(owner, friend, stranger):
    untimed, others = board.agreed(owner.gm, friend.gm), board.agreed(stranger.gm, friend.gm)
    board.play(untimed, until=board.in_game(1))
    timed = board.agreed(owner.gm, friend.gm, pace="correspondence")
    against_a_bot = play_a_bot_now(gm=owner.gm, game="legends")
    suspend(gm=owner.gm, reason="Insults.")
    assert board.fresh(untimed).status == "stopped"
    assert all(board.fresh(series).running for series in (others, timed, against_a_bot))
    assert "counts for nobody. One of its GMs can no longer sign in." in friend.reads("/inbox/")


def test_the_takedown_of_a_suspended_organiser_s_league_is_its_heir_s(owner, friend, stranger, staff):
    league = league_of(owner.gm, friend.gm)
    League.objects.update(public=True)
    report(stranger, "league", league.pk)
    settle(staff, "suspended")
    assert Takedown.objects.get().owner == friend.gm
    assert "Staff have unpublished your league" in friend.reads("/inbox/")
