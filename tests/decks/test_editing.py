import pytest
from django.db import IntegrityError

from cards.models import Tier
from cards.rulesets.store import standard_ruleset
from decks.models import Deck
from tests.support.cast import text_of
from tests.support.catalogue import card, copy_of_starter, sheet, starter


@pytest.fixture
def deck(owner):
    return copy_of_starter(owner.gm)


def test_each_click_in_the_builder_is_saved_and_a_deck_may_be_illegal(owner, deck):
    url, star = f"/decks/{deck.pk}/build/", deck.star_id
    assert "Add 1 more" in owner.submits(url, edit=f"remove {star}")
    deck.refresh_from_db()
    assert (deck.legal, deck.star) == (False, None)
    for click in ("add", "add", "star"):
        owner.post(url, {"edit": f"{click} {star}"})
    deck.refresh_from_db()
    assert (deck.legal, deck.star_id, deck.slots.count()) == (True, star, 20)


@pytest.mark.parametrize(("value", "message"), [(10**30, "There is no card"), ("x", "That is not a card")])
def test_the_builder_refuses_an_unknown_card(owner, deck, value, message):
    assert message in owner.submits(f"/decks/{deck.pk}/build/", edit=f"add {value}")


def test_a_team_mode_builder_offers_that_teams_cards(owner):
    page = owner.submits("/decks/new/", format="team", team="Los Angeles Lakers", year="2003-04")
    assert "Kobe Bryant" in page
    assert "Tim Duncan" not in page


def test_a_refused_change_saves_none_of_itself(owner, deck):
    outsider = card("Dirk Nowitzki", "2003-04 Starter").pk
    for change in ({"cards": [outsider, 0]}, {"cards": [outsider] * 2}, {"star": outsider}):
        assert owner.api.patch(f"decks/{deck.pk}/", {"name": "New", **change}).status_code == 400
    after = owner.api.get(f"decks/{deck.pk}/").json()
    assert (after["name"], after["size"], after["legal"]) == (deck.name, 20, True)


def test_the_api_builds_a_deck_from_card_ids(owner):
    ids = list(starter().slots.values_list("card", flat=True))
    made = owner.api.post("decks/", {"format": "tier", "set": starter().set_id, "cards": ids, "star": ids[1]}).json()
    assert ([one["id"] for one in made["cards"]], made["star"], made["legality"]["legal"]) == (ids, ids[1], True)


def test_a_refused_list_is_kept_in_its_box(owner):
    page = owner.submits("/decks/paste/", list="Format: set\nSet: 2003-04 Starter\nNobody Atall")
    assert page.count("Nobody Atall") == 2
    assert not owner.gm.decks.exists()


def test_legality_follows_the_catalogue(deck):
    sheet("Player,G,PPG,APG,RPG,SPG,BPG,Year PPG\nHigh Scorer,70,9,1,1,1,1,30.0", set="2003-04 Starter")
    deck.refresh_from_db()
    assert not deck.legal


def test_legality_follows_a_ruleset_edited_in_the_admin(staff, deck):
    url = f"/admin/cards/ruleset/{standard_ruleset().pk}/change/"
    context = staff.get(url).context
    forms = [context["adminform"].form]
    for inline in context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    fields = {field.html_name: field.value() for form in forms for field in form if field.value() is not None}
    refused = staff.post(url, fields | {"tiers-1-floor": 30, "name": "Typed"})
    assert "Each tier must start below the one above it" in text_of(refused)
    assert (b'value="Typed"' in refused.content, Tier.objects.get(name="B").floor) == (True, 20)
    staff.post(url, fields | {"tiers-1-limit": 2})
    deck.refresh_from_db()
    assert (Tier.objects.get(name="B").limit, deck.legal) == (2, False)


def test_the_database_refuses_a_deck_without_the_pool_of_its_format(deck):
    with pytest.raises(IntegrityError):
        Deck.objects.update(format="team")
