"""A GM's own copy of a shared set."""

import pytest

from cards.collection.owning import own
from cards.models import Card, CardSet, Player
from cards.own_sets import copy_shared_set, rename_set
from cards.sheets.undo import undo_import
from cards.shoebox.typing_in import Typed, type_in
from tests.support.catalogue import card, set_named, sheet
from tests.support.sheets import uploaded

SET = "2003-04 Starter"


@pytest.fixture
def yao(owner):
    shared = card("Yao Ming", SET)
    own(gm=owner.gm, cards=[shared.pk])
    return shared


@pytest.fixture
def edition(owner):
    return copy_shared_set(gm=owner.gm, source=set_named(SET))[0]


def owned_in(card_set):
    return [one.name for one in card_set.cards.owned_by(card_set.owner)]


def test_an_imported_copy_of_an_owned_card_is_owned(owner, yao):
    uploaded(owner, "Player,PPG\nYao Ming,20.5", set=SET, copy_shared=True)
    assert owned_in(CardSet.objects.get(owner=owner.gm)) == ["Yao Ming"]


def test_a_collection_export_never_marks_a_whole_copied_set_as_owned(owner):
    uploaded(owner, "name,team,year,brand\nYao Ming,Houston Rockets,2003,Starter", copy_shared=True)
    assert [one.card for one in owner.gm.owned_cards.all()] == [card("Yao Ming", SET)]


def test_undoing_an_export_that_lists_a_copy_leaves_its_original_owned(owner, yao, edition):
    rename_set(card_set=edition, gm=owner.gm, name="2003-04 Mine")
    upload = uploaded(owner, f"number,name,team,year,brand\n{yao.number},Yao Ming,Houston Rockets,2003,Mine")
    undo_import(upload=upload, gm=owner.gm)
    assert owned_in(edition) == ["Yao Ming"]


@pytest.mark.parametrize("how", ["typed", "imported", "copied by an import"])
def test_a_copy_that_is_given_to_another_player_is_another_card(owner, yao, how):
    if how != "copied by an import":
        edition, copies = copy_shared_set(gm=owner.gm, source=yao.set)
    if how == "typed":
        typed = Typed("Ann Other", number=yao.number, sure=True)
        type_in(gm=owner.gm, card_set=edition, typed=typed, card=Card.objects.get(pk=copies[yao.pk]))
    else:
        uploaded(owner, f"Number,Player,PPG\n{yao.number},Ann Other,1.5", set=SET, replace_cards=True, copy_shared=True)
    edition = CardSet.objects.get(owner=owner.gm)
    assert (edition.cards.get(number=yao.number).name, owned_in(edition)) == ("Ann Other", [])


def test_copying_again_keeps_unnumbered_namesakes_apart(owner):
    shared = CardSet.objects.create(name="1989-90 Test", key="1989 90 test", year=1989)
    for _ in "12":
        shared.cards.create(name="Charles Smith", player=Player.objects.create(name="Charles Smith"))
    assert copy_shared_set(gm=owner.gm, source=shared) == copy_shared_set(gm=owner.gm, source=shared)


def test_a_copy_follows_the_seasons_on_record_and_says_what_it_does_not_follow(owner):
    sheet("Number,Player\n1,Yao Ming", set="2004-05 Test")
    edition, _ = copy_shared_set(gm=owner.gm, source=set_named("2004-05 Test"))
    sheet("Player,G,PPG\nYao Ming,83,17.9", season="2003-04")
    sheet("Number,Player,Rookie\n1,Yao Ming,yes", set="2004-05 Test")
    assert [(str(one.face.ppg), one.rookie) for one in edition.cards.all()] == [("17.9", False)]
    assert "not later corrections" in owner.reads(edition.get_absolute_url())
    assert "not later corrections" not in owner.reads(set_named("2004-05 Test").get_absolute_url())
