import pytest

from cards.collection.ranges import cards_numbered
from cards.models import Card
from rules.errors import Refusal
from tests.support.catalogue import card, set_named, starter

pytestmark = pytest.mark.django_db


def numbers(card_set, text):
    found = cards_numbered(card_set, text)
    return {one.number for one in Card.objects.filter(pk__in=found.cards)}, found.unknown


@pytest.mark.parametrize(
    ("text", "expected", "unknown"),
    [
        ("1-3, 23", "1 2 3 23", []),
        ("#1 – #3;007\n9 to 10", "1 2 3 7 9 10", []),
        ("35-999999999 77 x", "35 36 37", ["77", "x"]),
        ("rc1-rc2", "RC-1 RC-2", []),
        ("RC-2 - RC-10", "RC-2 RC-10", []),
        ("RC1-2 5", "RC-1 RC-2 5", []),
    ],
)
def test_numbers_are_read_as_collectors_list_them(text, expected, unknown):
    card_set = set_named("2003-04 Starter")
    for old, new in (("38", "RC-1"), ("39", "RC-2"), ("40", "RC-10")):
        card_set.cards.filter(number=old).update(number=new)
    assert numbers(card_set, text) == (set(expected.split()), unknown)


@pytest.mark.parametrize(("text", "message"), [("20-5", "backwards"), ("900", "no card"), ("1," * 2501, "up to 5,000")])
def test_numbers_that_cannot_be_meant_are_refused(text, message):
    with pytest.raises(Refusal, match=message):
        cards_numbered(set_named("2003-04 Starter"), text)


def test_cards_are_marked_singly_and_by_range_and_unmarked(owner, friend):
    yao = card("Yao Ming", "2003-04 Starter")
    assert "✓ Owned" in owner.submits(f"/cards/{yao.pk}/owned/", owned="yes")
    page = owner.submits(f"/sets/{yao.set_id}/owned/", numbers="21-30, 99")
    assert "9 cards added to your collection. 2003-04 Starter has no card numbered 99." in page
    assert owner.api.post("collection/", {"cards": [yao.pk], "owned": False}).json()["changed"] == 1
    assert [who.api.get("collection/").json()["count"] for who in (owner, friend)] == [9, 0]
    assert [(one["owned"], one["size"]) for one in owner.api.get("collection/sets/").json()["results"]] == [(9, 40)]


def test_what_a_collection_is_said_to_field_is_what_completing_a_deck_from_it_gives(owner):
    card_set = set_named("2003-04 Starter")
    scorers = owner.api.get("cards/", {"set": card_set.pk, "q": "tier:B or tier:C or team:LAL"}).json()["results"]
    owner.api.post("collection/", {"cards": [one["id"] for one in scorers]})
    prospects = owner.api.get("decks/fieldable/").json()["results"]
    for prospect in prospects:
        pool = {key: prospect[key] for key in ("format", "set", "team", "year") if prospect[key]}
        deck = owner.api.post("decks/", pool | {"owned_only": True}).json()
        deck = owner.api.post(f"decks/{deck['id']}/complete/").json()
        size = 8 if prospect["format"] == "team" else 20
        assert (size - deck["size"], deck["legal"], deck["lacking"]) == (prospect["lacking"], deck["size"] == size, [])
    assert {(one["format"], one["lacking"] == 0) for one in prospects} >= {
        ("set", True),
        ("tier", False),
        ("team", True),
    }


def test_a_decks_page_says_what_the_readers_collection_lacks(owner):
    deck = starter()
    owner.api.post("collection/", {"cards": [slot.card_id for slot in deck.slots.all() if slot.card != deck.star]})
    assert f"Your collection lacks 1 of these 20 {deck.star}" in owner.reads(deck.get_absolute_url())
