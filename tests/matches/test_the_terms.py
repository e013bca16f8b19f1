"""Played challenges: who may accept them, what they disclose, and what they hold both GMs to."""

import re
from decimal import Decimal
from unittest.mock import ANY

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.gms import gm_of, sign_up
from cards.models import Card, CardSet
from cards.rulesets.house import TierRow, update_ruleset
from decks.editing import update_deck
from matches.board.services import resign
from matches.models import Challenge, Series
from tests.support.board import agreed, house_rules
from tests.support.cast import PASSWORD
from tests.support.catalogue import copy_of_starter, starter


def offer(visitor, deck=None, **terms):
    return visitor.api.post("challenges/", {"deck": (deck or starter()).pk, "kind": "played", **terms}).json()


def accept(visitor, challenge, deck=None, **more):
    path = (
        challenge["url"]
        .replace("/challenges/", "challenges/")
        .replace(f"{challenge['id']}/", f"{challenge['id']}/accept/", 1)
    )
    return visitor.api.post(path, {"deck": (deck or starter()).pk, **more}).json()


def make_it_their_own(deck):
    """The deck's set becomes its owner's, and a starter set's figures are typed in."""
    CardSet.objects.filter(pk=deck.set_id).update(owner=deck.owner, published=True)


def test_a_link_is_for_whoever_has_it_and_for_one_of_them(owner, friend, stranger, anonymous):
    challenge = offer(owner, pace="live")
    assert "Live, 2 minutes a turn" in anonymous.reads(
        challenge["url"].split("?")[0], key=challenge["url"].split("=")[1]
    )
    assert friend.get(f"/challenges/{challenge['id']}/").status_code == 404
    assert friend.api.get("challenges/").json()["count"] == 0
    assert accept(owner, challenge) == {"detail": "You cannot accept your own challenge."}
    assert accept(friend, challenge)["opponent"] == "friend"
    assert accept(stranger, challenge) == {"detail": "This challenge has already been accepted."}
    assert Series.objects.values_list("kind", "pace", "turn_seconds").get() == ("played", "live", 120)


def test_a_posted_challenge_is_listed_until_it_is_taken_and_only_its_owner_withdraws_it(owner, friend):
    challenge = offer(owner, listed=True)
    assert "owner challenges all comers" in friend.reads("/play/")
    assert "Only owner can withdraw" in friend.api.post(f"challenges/{challenge['id']}/withdraw/").json()["detail"]
    accept(friend, challenge)
    assert "Nobody is waiting" in friend.reads("/play/")


def test_a_gms_own_set_and_figures_are_disclosed_and_leave_the_series_unrated(owner, friend):
    make_it_their_own(deck := copy_of_starter(owner.gm))
    challenge = offer(owner, deck, opponent="friend")
    assert challenge["brings"] == {
        "digest": ANY,
        "sets": [{"name": "2003-04 Starter", "owner": "owner"}],
        "own_figures": 20,
    }
    assert "made by owner Figures 20 cards have figures that a GM typed in" in friend.reads(challenge["url"])
    accept(friend, challenge, starter("Eighties Greats"))
    assert Series.objects.get().why_unrated == "A card has a GM's own figures."


def test_a_challenge_can_require_the_shared_catalogue(owner, friend):
    make_it_their_own(deck := copy_of_starter(friend.gm))
    challenge = offer(owner, starter("Eighties Greats"), opponent="friend", shared_only=True)
    assert "shared catalogue only, and" in accept(friend, challenge, deck)["detail"]
    assert "shared catalogue only, and" in offer(friend, deck, shared_only=True)["detail"]


def test_a_deck_that_changed_after_the_opponent_looked_is_shown_again_before_it_is_accepted(owner, friend):
    challenge = offer(owner, deck := copy_of_starter(owner.gm), opponent="friend")

    def press_accept(page):
        shown = re.search(r'name="shown" value="(\w+)"', page.content.decode())[1]
        return friend.post(challenge["url"], {"deck": starter("Eighties Greats").pk, "shown": shown})

    page = friend.get(challenge["url"])
    make_it_their_own(deck)
    assert b"has changed since you saw" in (page := press_accept(page)).content
    assert "has changed since" in accept(friend, challenge, shown=challenge["brings"]["digest"])["detail"]
    assert "now has figures of a GM's own" in accept(friend, challenge, shared_only=True)["detail"]
    assert (press_accept(page).status_code, Series.objects.count()) == (302, 1)


def test_a_ruleset_that_was_edited_voids_its_challenge_and_a_rematch(owner, friend):
    ruleset = house_rules(owner.gm)
    series, challenge = (
        agreed(owner.gm, friend.gm, ruleset=ruleset),
        offer(owner, opponent="friend", ruleset=ruleset.pk),
    )
    resign(series=series, gm=owner.gm)
    house_rules(owner.gm, ruleset, abilities=5)
    assert "has been edited since" in accept(friend, challenge)["detail"]
    assert "has been edited since" in owner.api.post(f"series/{series.pk}/rematch/").json()["detail"]
    assert Series.objects.count() == 1


def test_a_challenge_can_switch_suggestions_off(owner, friend):
    owner.post("/challenges/new/", {"opponent": "friend", "deck": starter().pk, "abilities": "on", "unaided": "on"})
    challenge = friend.api.get("challenges/").json()["results"][0]
    assert "Suggest Switched off" in friend.reads(challenge["url"])
    series = accept(friend, challenge)["series"]
    assert "Suggest" not in friend.reads(f"/series/{series}/board/")
    assert "without a bot's help" in friend.api.get(f"series/{series}/suggestion/", {"prompt": 1}).json()["detail"]


def test_accepting_does_not_open_on_the_deck_that_the_challenger_borrowed(owner, friend):
    page = friend.get(offer(owner, opponent="friend")["url"]).content.decode()
    assert re.search(r"selected>(.+?) ·", page)[1] == "Eighties Greats"


def test_accepting_a_rematch_locks_the_old_series_first_as_offering_one_does(owner, friend):
    resign(series=(series := agreed(owner.gm, friend.gm)), gm=owner.gm)
    challenge = owner.api.post(f"series/{series.pk}/rematch/").json()
    with CaptureQueriesContext(connection) as queries:
        accept(friend, challenge)
    assert re.findall(r'UPDATE "matches_(\w+)"', str([one["sql"] for one in queries]))[:2] == ["series", "challenge"]


@pytest.mark.parametrize("spoil", [lambda deck: update_deck(deck=deck, cards=[deck.star]), lambda deck: deck.delete()])
def test_a_challengers_spoilt_deck_is_refused_without_naming_its_cards(owner, friend, spoil):
    challenge = offer(owner, deck := copy_of_starter(owner.gm), opponent="friend")
    spoil(deck)
    message = "owner's deck no longer meets the terms. They must mend it, or challenge again."
    assert (accept(friend, challenge), Challenge.objects.get().status) == ({"detail": message}, "open")


def test_a_turn_has_limits(owner):
    assert offer(owner, pace="live", turn_seconds=5) == {"detail": "A live turn lasts from 15 seconds to 10 minutes."}


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"pace": "live"}, "kind"),
        ({"kind": "simulated", "pace": "live"}, "pace"),
        ({"kind": "played", "turn_seconds": 60}, "turn_seconds"),
    ],
)
def test_the_api_drops_no_term_in_silence(owner, terms, field):
    refused = owner.api.post("challenges/", {"deck": starter().pk, **terms})
    assert (refused.status_code, field in refused.content.decode()) == (400, True)


def test_a_bot_accepts_at_once_with_a_starter_deck_of_the_format(owner):
    assert offer(owner, starter("Showtime Lakers"), bot="random")["status"] == "accepted"
    bot = Series.objects.get().seats.get(number=1)
    assert (bot.bot, bot.deck_name, bot.series.why_unrated) == ("random", "Big Three Celtics", "A bot played.")
    assert "no bot called" in offer(owner, bot="clever")["detail"]


def test_two_gms_who_both_ask_for_a_rematch_get_one_series_on_the_same_terms(owner, friend):
    series = agreed(owner.gm, friend.gm, pace="correspondence", turn_seconds=3600, abilities=False)
    assert "that has ended" in owner.submits(f"/series/{series.pk}/rematch/")
    resign(series=series, gm=owner.gm)
    for visitor in (friend, friend, owner, owner):
        visitor.post(f"/series/{series.pk}/rematch/")
    again = Series.objects.exclude(pk=series.pk).get()
    assert (again.pace, again.turn_seconds, again.log.setup["abilities"]) == ("correspondence", 3600, False)
    assert [seat.deck_name for seat in again.seats.all()] == ["Eighties Greats", "Class of 2004"]


def test_the_api_takes_a_slug_before_a_name(owner):
    dotted, _ = (gm_of(sign_up(username=name, password=PASSWORD)) for name in ("a.b", "ab"))
    assert offer(owner, opponent=dotted.slug)["opponent"] == dotted.slug == "ab"


def test_the_page_takes_a_deck_that_is_legal_only_under_the_challenge_s_rules(owner, friend):
    ruleset, deck, short = house_rules(owner.gm), copy_of_starter(friend.gm), copy_of_starter(friend.gm)
    update_ruleset(ruleset=ruleset, gm=owner.gm, tiers=[TierRow("A", Decimal(0), None)])
    best = list(Card.objects.filter(set=deck.set, face__tier_bar="", face__unplayable="").order_by("-face__tier_ppg"))
    update_deck(deck=deck, cards=best[:20])
    update_deck(deck=short, cards=best[:19])
    url = offer(owner, opponent="friend", ruleset=ruleset.pk)["url"]
    offered = friend.get(url).context["form"].fields["deck"].queryset
    assert (deck.legal, deck in offered, short in offered) == (False, True, False)
    friend.post(url, {"deck": deck.pk})
    assert Series.objects.get().seats.last().deck == deck


@pytest.mark.parametrize(
    "delete",
    [
        lambda owner, _, pk: owner.post(f"/decks/{pk}/delete/"),
        lambda owner, _, pk: owner.api.delete(f"decks/{pk}/"),
        lambda _, staff, pk: staff.post(reverse("admin:decks_deck_delete", args=[pk]), {"post": "yes"}),
        lambda _, staff, pk: staff.post(
            reverse("admin:decks_deck_changelist"), {"action": "delete_selected", "_selected_action": pk, "post": "yes"}
        ),
    ],
    ids=["page", "api", "staff", "staff-list"],
)
def test_deleting_a_deck_withdraws_its_challenges(owner, staff, delete):
    deck = copy_of_starter(owner.gm)
    sent = [offer(owner, one)["id"] for one in (deck, starter())]
    delete(owner, staff, deck.pk)
    assert [Challenge.objects.get(pk=pk).status for pk in sent] == ["withdrawn", "open"]


def test_a_series_links_to_the_rivalry_in_its_game(owner, friend, stranger):
    series = agreed(owner.gm, friend.gm)
    resign(series=series, gm=owner.gm)
    for visitor, whose in ((friend, "Your"), (stranger, "Their")):
        assert f'?game=legends">{whose} rivalry' in visitor.get(series.get_absolute_url()).content.decode()
