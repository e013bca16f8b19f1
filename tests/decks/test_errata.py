"""A correction reaches every deck that it affects, wherever the deck is shown, and its owner is told why."""

import pytest

from cards import catalogue
from cards.models import Card, SeasonLine
from decks.editing import add_card, create_deck, update_deck
from decks.plans import plan_of
from rules.errors import Refusal
from tests.support.catalogue import copy_of_starter, sheet


def verdicts(visitor, deck):
    """From the API's list and detail, the list of decks, the deck's page and the builder."""
    listed = next(one for one in visitor.api.get("decks/").json()["results"] if one["id"] == deck.pk)
    pages = ["/decks/mine/", deck.get_absolute_url(), f"/decks/{deck.pk}/build/"]
    detail = visitor.api.get(f"decks/{deck.pk}/").json()["legality"]
    return {listed["legal"], detail["legal"], *("Not legal" not in visitor.reads(page) for page in pages)}


@pytest.fixture
def correct(staff):
    def in_the_admin(name, ppg):
        line = SeasonLine.objects.get(player__name=name, year=1986)
        fields = {"player": line.player_id, "year": 1986, "league": "NBA", "games": 80, "ppg": ppg}
        assert staff.post(f"/admin/cards/seasonline/{line.pk}/change/", fields).status_code == 302

    return in_the_admin


def test_29_9_corrected_to_30_with_tier_a_full(owner, correct):
    deck = copy_of_starter(owner.gm, "Eighties Greats")
    scorer = next(one.name for one in plan_of(deck).cards if 20 <= one.face.tier_ppg < 30)
    correct(scorer, "29.9")
    assert (verdicts(owner, deck), owner.gm.notices.count()) == ({True}, 0)

    correct(scorer, "30.0")
    assert verdicts(owner, deck) == {False}
    assert (
        f"Your deck “{deck}” is no longer legal. {scorer} went from 29.9 to 30.0 PPG, and so from Tier B to Tier A. "
        "Tier A allows 1 card here; you have 2."
    ) in owner.reads("/inbox/")

    correct(scorer, "29.9")
    assert verdicts(owner, deck) == {True}
    assert "is legal now" in owner.api.get("notices/").json()["results"][0]["text"]


def test_a_sets_first_30_point_scorer_takes_away_tier_bs_extra_slot(owner, friend):
    deck, spared = copy_of_starter(owner.gm), copy_of_starter(friend.gm)
    update_deck(deck=spared, cards=[one for one in plan_of(spared).cards if one.face.tier_ppg < 24])
    sheet("Player,G,PPG,APG,RPG,SPG,BPG,Year PPG\nHigh Scorer,70,9,1,1,1,1,30.0", set="2003-04 Starter")
    assert verdicts(owner, deck) == {False}
    notice = owner.gm.notices.get()
    assert notice.text.endswith(
        "is no longer legal. 2003-04 Starter now leaves fewer Tier A slots unfilled, so Tier B's limit "
        "went from 6 to 5. Tier B allows 5 cards here; you have 6."
    )
    assert (notice.url, friend.gm.notices.count()) == (deck.get_absolute_url(), 0)


def test_a_team_deck_hears_that_a_card_can_no_longer_be_played(owner):
    deck = copy_of_starter(owner.gm, "Showtime Lakers")
    deck.star.set.cards.filter(pk=deck.star_id).update(spg=None)
    catalogue.refresh([deck.star.set])
    assert verdicts(owner, deck) == {False}
    assert "Magic Johnson cannot be played. It has no SPG" in owner.gm.notices.get().text


@pytest.mark.parametrize("way", ["add", "replace", "create"])
def test_a_card_corrected_after_it_was_read_is_judged_as_it_is_now(owner, way):
    deck = copy_of_starter(owner.gm)
    plan = plan_of(deck)
    late = plan.cards[-1]
    update_deck(deck=deck, cards=plan.cards[:-1])
    Card.objects.filter(pk=late.pk).update(spg=None)
    catalogue.refresh([late.set])
    if way == "add":
        with pytest.raises(Refusal, match="It has no SPG"):
            add_card(deck=deck, card=late)
    elif way == "replace":
        update_deck(deck=deck, cards=plan.cards)
    else:
        deck = create_deck(owner=owner.gm, plan=plan)
    deck.refresh_from_db()
    assert (deck.legal, deck.size) == (False, 19 if way == "add" else 20)
