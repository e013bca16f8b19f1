import pytest

from decks import editing, versions
from decks.plans import plan_of
from tests.support.cast import text_of
from tests.support.catalogue import card, copy_of_starter


@pytest.fixture
def deck(owner):
    return copy_of_starter(owner.gm)


def state(deck):
    deck.refresh_from_db()
    plan = plan_of(deck)
    return plan.name, plan.notes, plan.cards, plan.star, deck.legal


def test_undo_walks_back_through_every_change_but_leaves_visibility(owner, deck):
    star, states = deck.star, []
    for change in (
        lambda: editing.remove_card(deck=deck, card=star),
        lambda: editing.update_deck(deck=deck, name="New", notes="Mine."),
        lambda: editing.complete_deck(deck=deck),
    ):
        states.append(state(deck))
        change()
    editing.update_deck(deck=deck, visibility="public")
    for earlier in reversed(states):
        owner.post(f"/decks/{deck.pk}/build/", {"edit": "undo"})
        assert state(deck) == earlier
    assert deck.visibility == "public"
    assert "nothing to undo" in owner.api.post(f"decks/{deck.pk}/undo/").json()["detail"]


def test_a_version_is_compared_with_any_other_and_restored(owner, deck):
    first, star, dirk = state(deck), deck.star, card("Dirk Nowitzki", "2003-04 Starter")
    editing.remove_card(deck=deck, card=star)
    editing.add_card(deck=deck, card=dirk)
    editing.add_card(deck=deck, card=dirk)
    assert [one["number"] for one in owner.api.get(f"decks/{deck.pk}/versions/").json()["results"]] == [3, 2, 1]
    assert owner.api.get(f"decks/{deck.pk}/diff/", {"from": 1}).json() == {
        "added": [str(dirk)], "removed": [str(star)], "other": ["There is no star."]
    }  # fmt: skip
    assert f"From version 2 to 3 Added {dirk} Version" in owner.reads(f"/decks/{deck.pk}/versions/3/", against=2)
    owner.post(f"/decks/{deck.pk}/versions/1/", {"version": 3})
    assert (state(deck), deck.version) == (first, 4)


def test_restoring_names_a_card_that_has_left_the_catalogue(owner, deck):
    star = deck.star
    for holder in star.slots.all():
        editing.remove_card(deck=holder.deck, card=star)
    label, _ = str(star), star.delete()
    assert owner.api.post(f"decks/{deck.pk}/restore/", {"number": 1}).json()["size"] == 19
    assert f"No longer in the catalogue: {label}" in text_of(owner.post(f"/decks/{deck.pk}/versions/1/", follow=True))


def test_only_the_latest_versions_are_kept(deck, monkeypatch):
    monkeypatch.setattr(versions, "VERSIONS_KEPT", 3)
    for name in "abcd":
        editing.update_deck(deck=deck, name=name)
    assert [one.number for one in deck.versions.all()] == [5, 4, 3]


def test_details_from_a_stale_tab_are_refused_with_what_was_typed_and_save_the_second_time(owner, deck):
    typed = {"name": "Slow tab", "notes": "A long essay.", "visibility": "public", "version": deck.version}
    editing.update_deck(deck=deck, name="Quick tab", notes="Short.")
    refused = owner.post(f"/decks/{deck.pk}/details/", typed)
    assert all(text in text_of(refused) for text in ("Not saved", "to “Quick tab”", "A long essay.", "Short."))
    assert state(deck)[:2] == ("Quick tab", "Short.")
    owner.post(f"/decks/{deck.pk}/details/", {field.name: field.value() or "" for field in refused.context["form"]})
    assert state(deck)[:2] == ("Slow tab", "A long essay.")


def test_every_change_in_the_api_refuses_a_stale_version(owner, deck):
    star, url = deck.star, f"decks/{deck.pk}/"
    editing.remove_card(deck=deck, card=star)
    before, stale = state(deck), {"version": 1}
    answers = [
        owner.api.patch(url, stale | {"name": "New"}),
        owner.api.delete(f"{url}cards/{before[2][0].pk}/?version=1"),
        owner.api.post(f"{url}cards/", stale | {"card": star.pk}),
        owner.api.post(f"{url}own-card/", stale | {"name": star.name}),
        owner.api.post(f"{url}restore/", stale | {"number": 1}),
        *(owner.api.post(f"{url}{action}/", stale) for action in ("undo", "complete")),
    ]
    assert [(answer.status_code, answer.json()["version"]) for answer in answers] == [(409, 2)] * 7
    assert state(deck) == before
