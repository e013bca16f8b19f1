import pytest

from cards.models import CardSet
from cards.search import Search
from cards.shoebox.adding import add_card
from tests.support.catalogue import FIGURES


@pytest.fixture
def shoebox(owner):
    return add_card(gm=owner.gm, set_name="2003-04 Shoebox", name="Zed Zyzzyva", team="LAL", figures=FIGURES).set


def test_a_private_card_is_found_by_nobody_else_even_with_a_typo(owner, stranger, shoebox):
    for query in ("zyzzyva", "zyzyva", "zed team:LAL"):
        assert [len(Search(query, gm)) for gm in (owner.gm, stranger.gm, None)] == [1, 0, 0]
    assert "Shoebox" not in stranger.api.get("cards/", {"q": 'set:"2003-04 Shoebx"'}).json()["detail"]
    owner.api.patch(f"sets/{shoebox.pk}/", {"published": True})
    assert [one["name"] for one in stranger.api.get("players/", {"q": "zyzyva"}).json()["results"]] == ["Zed Zyzzyva"]


def test_a_set_is_renamed_but_not_to_a_name_that_its_owner_has(owner, shoebox):
    assert "2004-05 Topps" in owner.submits(f"/sets/{shoebox.pk}/settings/", name="2004/05  Topps")
    assert len(Search("year:2004 set:topps", owner.gm)) == 1
    add_card(gm=owner.gm, set_name="2004-05 Fleer", name="Ann Other", figures=FIGURES)
    assert "already" in owner.api.patch(f"sets/{shoebox.pk}/", {"name": "2004-05 fleer"}).json()["detail"]


def test_a_set_is_deleted_only_once_no_deck_uses_it(owner, shoebox):
    deck = owner.api.post("decks/", {"format": "set", "set": shoebox.pk}).json()
    assert "while a deck is built from it" in owner.submits(f"/sets/{shoebox.pk}/delete/")
    owner.api.delete(f"decks/{deck['id']}/")
    assert "is deleted" in owner.submits(f"/sets/{shoebox.pk}/delete/")
    assert not CardSet.objects.filter(owner=owner.gm).exists()


def test_a_shared_set_is_not_a_members_to_rename_or_delete(owner):
    assert "Only its owner" in owner.submits("/sets/1/delete/")
    assert "Only its owner" in owner.submits("/sets/1/settings/", name="2003-04 Mine")
    assert owner.api.delete("sets/1/").status_code == 403


def test_a_typed_number_is_taken_however_many_zeros_lead_it(owner):
    first = add_card(gm=owner.gm, set_name="2003-04 Shoebox", name="Ann Other", number="7", figures=FIGURES)
    assert add_card(gm=owner.gm, set_name="2003-04 Shoebox", name="Ann Other", number="007") == first
    typed = {"set": "2003-04 Shoebox", "name": "Bea Two", "number": "007", "sure": True}
    assert "is Ann Other already" in owner.api.post("shoebox/cards/", typed).content.decode()
