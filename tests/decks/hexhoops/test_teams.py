"""Building a team, on the page and through the API."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from cards.hexhoops.store import action_cards, schemes
from decks.editing import copy_deck, remove_card, undo, update_deck
from decks.hexhoops.teams import book_of, create_team, update_team
from decks.models import Deck
from rules.errors import Refusal
from rules.hexhoops.card_text import card_text
from rules.hexhoops.house import BOOKS, CARDS, SCHEMES, USUAL_BOOK
from tests.support.cast import text_of
from tests.support.catalogue import copy_of_starter, starter, unpublished

NEW = "/hexhoops/teams/new/"


def fields(roster, book=USUAL_BOOK, **changes):
    return {"roster": roster.pk, "schemes": book.schemes, **Counter(book.playbook), **changes}


def held(book):
    return sorted(book.playbook), sorted(book.schemes)


@pytest.fixture
def lakers(db):
    return starter("Showtime Lakers")


def test_the_house_content_is_in_the_database_with_two_legal_teams(anonymous):
    assert (action_cards(), schemes()) == (CARDS, SCHEMES)
    assert [team["legal"] for team in anonymous.api.get("hexhoops/teams/").json()["results"]] == [True, True]
    assert [card["text"] for card in anonymous.api.get("hexhoops/cards/").json()] == [*map(card_text, CARDS.values())]


def test_the_rules_page_says_what_is_ours_and_each_of_its_rulings_has_a_test(anonymous):
    page = anonymous.reads("/rules/hexhoops/")
    assert "Everything marked House is our invention, not theirs" in page
    assert all(card_text(card) in page for card in CARDS.values())
    assert "10 55% 35% 52.5%" in page
    assert "1–4 An offensive foul 5–9 A turnover" in page
    assert "Gassed House −2 to every defensive stat" in page
    assert "Rebound 5 + 0.75 × RPG 5–14" in page
    root = Path(__file__).parents[3]
    rulings = (root / "templates/hexhoops/rulings.html").read_text().count("<li>")
    tests = "".join(path.read_text() for path in (root / "tests/rules/hexhoops").glob("test_*.py"))
    named = re.findall(r"def test_ruling_(\d+)(?:_and_(\d+))?", tests)
    assert {int(number) for pair in named for number in pair if number} == set(range(1, rulings + 1))


def test_a_team_takes_its_own_copy_of_a_team_mode_deck(owner):
    roster = copy_of_starter(owner.gm, "Big Three Celtics")
    page = owner.submits(NEW, **fields(roster, BOOKS["Inside out"], name="Bigs"))
    assert all(words in page for words in ("Bigs", "Larry Bird 11 11 13", "Post Hook ×2", "Low Post", "Legal"))
    remove_card(deck=roster, card=roster.star)
    team = Deck.objects.get(name="Bigs")
    assert (team.game, team.legal, team.size) == ("hexhoops", True, 8)
    assert owner.get(team.get_absolute_url())["Location"] == f"/hexhoops/teams/{team.pk}/"


def test_the_builder_takes_another_gms_public_deck_and_says_so_of_a_private_one(owner, friend):
    theirs = copy_of_starter(friend.gm, "Big Three Celtics")
    assert "must be a Team Mode deck that you can see" in owner.reads(NEW, roster=theirs.pk)
    update_deck(deck=theirs, visibility="public")
    assert f'value="{theirs.pk}" selected' in owner.get(NEW, {"roster": theirs.pk}).content.decode()
    assert "Larry Bird" in owner.submits(NEW, **fields(theirs))
    assert owner.gm.decks.get().legal


def test_a_change_is_checked_without_being_saved(owner, lakers):
    response = owner.post(NEW, fields(lakers, layup=0, schemes=["horns"]), headers={"HX-Request": "true"})
    assert "not 28. Add 2. Bring at least one Scheme for defense." in text_of(response)
    assert not owner.gm.decks.exists()


def test_a_preset_fills_the_form_and_keeps_the_name(owner, lakers):
    response = owner.post(NEW, fields(lakers, name="Runners", preset="Fast break"))
    assert 'name="push_the_pace" value="2" checked' in response.content.decode()
    assert 'value="Runners"' in response.content.decode()
    assert not owner.gm.decks.exists()


def test_an_illegal_team_is_saved_but_cannot_play_until_it_is_mended(owner, friend, lakers):
    assert "Not legal" in owner.submits(NEW, **fields(lakers, layup=3))
    team = owner.gm.decks.get()
    refused = owner.api.post("challenges/", {"opponent": "friend", "deck": team.pk, "kind": "simulated"})
    assert (team.legal, "not 31. Take out 1." in refused.json()["detail"]) == (False, True)
    owner.submits(f"/hexhoops/teams/{team.pk}/build/", **fields(starter("Big Three Celtics")))
    team.refresh_from_db()
    assert (team.legal, team.pool_name) == (True, "1986-87 Boston Celtics")


def test_undo_takes_back_a_playbook_and_then_a_roster_with_its_team(owner, lakers):
    team = create_team(owner=owner.gm, roster=lakers, book=USUAL_BOOK)
    update_team(team=team, roster=starter("Big Three Celtics"))
    update_team(team=team, book=BOOKS["Inside out"])
    assert (team.version, team.versions.first().summary) == (3, "Changed the Playbook. Changed the Schemes.")
    undo(deck=team)
    assert (held(book_of(team)), team.pool_name) == (held(USUAL_BOOK), "1986-87 Boston Celtics")
    undo(deck=team)
    team.refresh_from_db()
    assert (team.legal, team.pool_name) == (True, lakers.pool_name)
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(deck=team)


def test_a_save_from_an_older_version_is_refused_once_and_keeps_what_was_typed(owner, lakers):
    team = create_team(owner=owner.gm, roster=lakers, book=USUAL_BOOK)
    builder, mine = f"/hexhoops/teams/{team.pk}/build/", fields(lakers, BOOKS["Fast break"], name="Mine")
    assert 'name="version" value="1"' in owner.get(builder).content.decode()
    update_team(team=team, book=BOOKS["Inside out"])
    assert owner.api.patch(f"hexhoops/teams/{team.pk}/", {"schemes": ["horns"], "version": 1}).status_code == 409
    refused = owner.post(builder, mine | {"version": 1}).content.decode()
    assert all(words in refused for words in ("Changed the Playbook.", 'value="Mine"', 'name="version" value="2"'))
    assert held(book_of(team)) == held(BOOKS["Inside out"])


def test_a_short_roster_is_not_legal(owner):
    roster = copy_of_starter(owner.gm, "Showtime Lakers")
    remove_card(deck=roster, card=roster.star)
    assert not create_team(owner=owner.gm, roster=roster, book=USUAL_BOOK).legal


def test_a_copy_has_the_playbook_too(owner):
    copy = copy_deck(deck=starter("Celtics Inside Out"), owner=owner.gm)
    assert (copy.game, copy.legal, held(book_of(copy))) == ("hexhoops", True, held(BOOKS["Inside out"]))


def test_the_api_makes_and_changes_a_team(owner, lakers):
    made = owner.api.post("hexhoops/teams/", {"roster": lakers.pk}).json()
    assert (made["legal"], made["players"][0]["name"]) == (True, "Magic Johnson")
    changed = owner.api.patch(f"hexhoops/teams/{made['id']}/", {"playbook": made["playbook"] | {"layup": 4}}).json()
    assert [problem["code"] for problem in changed["problems"]] == ["playbook_size", "copies"]
    assert changed["schemes"] == made["schemes"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda friend: {"roster": starter().pk}, "A roster is a Team Mode deck, and Class of 2004 is Tier Mode"),
        (lambda friend: {"roster": copy_of_starter(friend.gm, "Showtime Lakers").pk}, "a Team Mode deck that you can"),
        (lambda friend: {"playbook": {"alley_oop": 1}}, "no Action card called “alley_oop”"),
        (lambda friend: {"schemes": ["triangle"]}, "no Scheme called “triangle”"),
    ],
)
def test_the_api_refuses_and_stores_nothing(owner, friend, lakers, change, why):
    response = owner.api.post("hexhoops/teams/", {"roster": lakers.pk} | change(friend))
    assert (why in response.json()["detail"], owner.gm.decks.count()) == (True, 0)


def test_a_team_is_no_way_round_its_roster_s_takedown(owner, lakers):
    rude = unpublished(copy_of_starter(owner.gm, lakers.name))
    made, changed, shared = (
        create_team(owner=owner.gm, roster=roster, book=USUAL_BOOK, visibility=visibility)
        for roster, visibility in ((rude, "private"), (lakers, "private"), (lakers, "public"))
    )
    for _ in range(2):
        update_team(team=changed, roster=rude)
    for team in (made, changed):
        with pytest.raises(Refusal, match="Staff have unpublished"):
            update_deck(deck=team, visibility="public")
    with pytest.raises(Refusal, match="a shared team"):
        update_team(team=shared, roster=rude)


def test_the_builder_shows_and_keeps_too_many_copies(owner, lakers):
    key = USUAL_BOOK.playbook[0]
    book = replace(USUAL_BOOK, playbook=(key,) * 5)
    team = create_team(owner=owner.gm, roster=lakers, book=book)
    builder = f"/hexhoops/teams/{team.pk}/build/"
    assert f'name="{key}" value="5" checked' in owner.get(builder).content.decode()
    owner.submits(builder, **fields(lakers, book, name="Renamed"))
    team.refresh_from_db()
    assert (team.name, book_of(team).playbook) == ("Renamed", book.playbook)
