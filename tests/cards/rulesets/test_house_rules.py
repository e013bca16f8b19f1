from dataclasses import replace

import pytest

from cards.models import Ruleset, WinCondition
from cards.rulesets.house import copy_ruleset
from cards.rulesets.store import rules_of, standard_ruleset
from decks.editing import update_deck
from matches.models import Series
from rules.legends.standard import STANDARD
from tests.support.cast import text_of
from tests.support.catalogue import copy_of_starter, run_jobs, starter

BLOCK_PARTY = {"name": "Block Party", "stats": ["blocks"] * 5, "copies": 5}


@pytest.fixture
def ruleset(owner):
    return copy_ruleset(gm=owner.gm, source=standard_ruleset())


def editor_fields(visitor, ruleset):
    form = visitor.get(f"/rulesets/{ruleset.pk}/edit/").context["form"]
    forms = [form, *(part for rows in (form.tiers, form.conditions) for part in (rows.management_form, *rows))]
    return {field.html_name: field.value() for one in forms for field in one if field.value() is not None}


def test_a_copy_starts_as_the_standard_rules_and_saving_it_untouched_changes_nothing(owner, ruleset):
    assert "are saved" in owner.submits(f"/rulesets/{ruleset.pk}/edit/", **editor_fields(owner, ruleset))
    assert rules_of(ruleset) == replace(STANDARD, name="owner's house rules")


def test_the_editor_changes_tiers_counts_and_abilities_and_adds_a_win_condition(owner, ruleset):
    new = {f"conditions-10-{position}": "blocks" for position in ("pg", "sg", "sf", "pf", "c")}
    new |= {"conditions-10-name": "Block Party", "conditions-10-copies": 4, "conditions-0-name": ""}
    new |= {"tiers-4-name": "S", "tiers-4-floor": "35", "tiers-4-limit": 0, "injury": 0, "abilities": []}
    owner.post(f"/rulesets/{ruleset.pk}/edit/", editor_fields(owner, ruleset) | new)
    rules = rules_of(ruleset)
    assert [(tier.name, tier.limit) for tier in rules.tiers][:2] == [("S", 0), ("A", 1)]
    assert [card.name for card in rules.win_conditions][::9] == ["Defensive Stand", "Block Party"]
    assert (rules.team_events["injury"], rules.abilities, rules_of(standard_ruleset())) == (0, (), STANDARD)
    printed = text_of(owner.get(f"/rulesets/{ruleset.pk}/print/"))
    assert [printed.count(text) for text in ("Block Party", "Event Injury", "GM Ability", "Event Hot Hand")] == [
        4,
        0,
        0,
        3,
    ]


def test_a_refused_edit_keeps_what_was_typed(owner, ruleset):
    fields = editor_fields(owner, ruleset) | {"name": "Typed", "conditions-10-name": "Half done"}
    page = owner.post(f"/rulesets/{ruleset.pk}/edit/", fields).content.decode()
    assert all(text in page for text in ('value="Typed"', 'value="Half done"', "Fill this in."))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"win_conditions": [BLOCK_PARTY | {"copies": 4}]}, "need 5 Win Conditions"),
        ({"win_conditions": [BLOCK_PARTY] * 2}, "Two Win Conditions"),
        ({"abilities": ["analyst"]}, "at least four"),
        ({"events": {"alley_oop": 1}}, "no event with the key"),
        ({"events": {"foul": 21}}, "less than or equal to 20"),
        ({"tiers": [{"name": "A", "floor": 5}]}, "the last at 0"),
        ({"tiers": [{"name": "A", "floor": 0, "limit": 19}]}, "a deck needs 20"),
        ({"tiers": [{"name": "<b>", "floor": 0}]}, "one short word"),
        ({"tiers": []}, "from 1 to 8 tiers"),
    ],
)
def test_rules_that_could_not_be_played_are_refused_whole(owner, ruleset, change, message):
    before = rules_of(ruleset)
    assert message in owner.api.patch(f"rulesets/{ruleset.pk}/", {"name": "New", **change}).content.decode()
    assert owner.api.post("rulesets/", change).status_code == 400
    assert (rules_of(Ruleset.objects.get(owner=owner.gm)), before.name) == (before, "owner's house rules")


def test_a_series_is_played_under_the_hosts_house_rules_even_against_a_starter_deck(owner):
    made = owner.api.post("rulesets/", {"win_conditions": [BLOCK_PARTY], "abilities": []}).json()
    deck = copy_of_starter(owner.gm)
    owner.api.patch(f"decks/{deck.pk}/", {"ruleset": made["id"]})
    series = owner.api.post("series/", {"decks": [deck.pk, starter().pk]}).json()
    run_jobs()
    assert {game.theme for game in Series.objects.get(pk=series["id"]).games.all()} == {"Block Party"}


def test_a_changed_tier_table_reaches_the_decks_under_it_and_no_others(owner, ruleset):
    deck, other = copy_of_starter(owner.gm), copy_of_starter(owner.gm)
    update_deck(deck=deck, ruleset=ruleset)
    owner.post(f"/rulesets/{ruleset.pk}/edit/", editor_fields(owner, ruleset) | {"tiers-1-limit": 3})
    assert [owner.api.get(f"decks/{one.pk}/").json()["legal"] for one in (deck, other)] == [False, True]
    assert "house rules changed Tier B's base limit from 5 to 3" in owner.gm.notices.get().text


def test_its_link_lets_a_friend_read_it_and_build_under_it_but_not_change_it(friend, ruleset):
    assert ruleset.name in friend.reads(f"/rulesets/{ruleset.pk}/", key=ruleset.key)
    wanted = {"format": "set", "set": starter().set_id, "ruleset": ruleset.pk}
    assert friend.api.post("decks/", wanted).status_code == 400
    friend.post(f"/decks/new/?key={ruleset.key}", wanted)
    assert friend.gm.decks.get().ruleset == ruleset
    assert friend.api.patch(f"rulesets/{ruleset.pk}/?key={ruleset.key}", {"name": "Mine"}).status_code == 403


def test_deleting_leaves_a_deck_its_rules_and_otherwise_leaves_nothing(owner, ruleset):
    unused = owner.api.post("rulesets/", {"win_conditions": [BLOCK_PARTY]}).json()
    deck = copy_of_starter(owner.gm)
    update_deck(deck=deck, ruleset=ruleset)
    for pk in (ruleset.pk, unused["id"]):
        assert owner.api.delete(f"rulesets/{pk}/").status_code == 204
    assert [one["name"] for one in owner.api.get("rulesets/").json()["results"]] == ["Standard"]
    assert ruleset.name in owner.reads(deck.get_absolute_url())
    assert not WinCondition.objects.filter(owner=owner.gm).exists()


def test_a_save_from_a_stale_tab_is_refused_and_kept_until_it_is_asked_for_again(owner, ruleset):
    url, seen = f"/rulesets/{ruleset.pk}/edit/", ruleset.version
    typed = editor_fields(owner, ruleset) | {"tiers-1-limit": 3, "conditions-9-name": ""}
    newer = owner.api.patch(f"rulesets/{ruleset.pk}/", {"win_conditions": [BLOCK_PARTY], "version": seen}).json()
    refused = owner.api.patch(f"rulesets/{ruleset.pk}/", {"abilities": [], "version": seen})
    assert (refused.status_code, refused.json()["version"]) == (409, newer["version"])
    page = owner.post(url, typed)
    assert "changed in another tab" in text_of(page)
    assert f'name="version" value="{newer["version"]}"' in page.content.decode()
    assert page.context["form"].tiers[1]["limit"].value() == "3"
    assert [card.name for card in rules_of(ruleset).win_conditions] == ["Block Party"]
    owner.post(url, typed | {"version": newer["version"]})
    assert (rules_of(ruleset).tiers[1].limit, len(rules_of(ruleset).win_conditions)) == (3, 9)


def test_a_copy_of_anothers_deck_is_beyond_the_reach_of_its_rules_author(owner, friend, ruleset):
    deck = copy_of_starter(owner.gm, visibility="public")
    update_deck(deck=deck, ruleset=ruleset)
    owner.api.patch(f"rulesets/{ruleset.pk}/", {"win_conditions": [BLOCK_PARTY]})
    for visitor in (friend, friend, owner):
        visitor.api.post(f"decks/{deck.pk}/copy/")
    owner.post(f"/rulesets/{ruleset.pk}/edit/", editor_fields(owner, ruleset) | {"tiers-1-limit": 3})
    adopted = Ruleset.objects.get(owner=friend.gm)
    assert list(friend.gm.decks.values_list("ruleset", "legal")) == [(adopted.pk, True)] * 2
    assert list(owner.gm.decks.values_list("ruleset", "legal")) == [(ruleset.pk, False)] * 2
    later = friend.api.post(f"decks/{deck.pk}/copy/").json()
    assert not later["legal"]
