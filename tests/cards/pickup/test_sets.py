import json
import re
from collections import Counter
from io import StringIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from cards.pickup import sets
from cards.pickup.models import PickupCard, PickupSet
from cards.pickup.sheets import read_sheet
from rules.errors import Refusal
from rules.pickup.abilities import Ability
from tests.cards.pickup.samples import SHEET
from tests.rules.pickup.rig import LEFT, Game, card

IMPORT = "/pickup/sets/import/"
WITH_A_BAD_ROW = SHEET + "Too Good,9,12,5,5-8,\n"
HOUSE = sets.house_cards()


def test_a_new_site_has_forty_house_cards_labelled_as_ours(anonymous):
    house = PickupSet.objects.get(house=True)
    assert house.deck() == HOUSE
    assert len({one.name for one in HOUSE}) == 40
    counts = Counter(ability for one in HOUSE for ability in one.abilities)
    assert min(counts[ability] for ability in Ability) >= 4
    assert "None is from the published game" in anonymous.reads(house.get_absolute_url())


@pytest.mark.parametrize("house", HOUSE, ids=lambda one: one.name)
def test_each_house_card_scores_in_its_zones_and_nowhere_else(house):
    for roll in range(2, 13):
        game = Game([house], [card(defense=1)], pile=[])
        shot = game.shoot(LEFT, roll)
        assert (shot["points"] > 0) == (roll in house.zones)
        assert roll == 7 or shot["points"] in (0, max(1, house.offense - 1))


def test_the_rules_page_has_every_ability_and_ruling_and_says_what_is_ours(anonymous):
    text = anonymous.reads("/rules/pickup/")
    assert all(ability.text in text for ability in Ability)
    assert "40 house cards are ours, and not the authors'" in text
    rulings = anonymous.get("/rules/pickup/").content.decode().split('id="rulings"')[1]
    assert len(re.findall("<li>", rulings)) == 15


def test_a_set_is_filtered_by_ability(anonymous):
    text = anonymous.reads(PickupSet.objects.get(house=True).get_absolute_url(), ability="dimer")
    assert [one.name for one in HOUSE if one.name in text] == [one.name for one in HOUSE if "dimer" in one.abilities]


def test_an_upload_makes_a_private_set_that_exports_as_it_came(owner, friend):
    text = owner.submits(IMPORT, file=SimpleUploadedFile("My box.csv", SHEET.encode()))
    assert "6 cards imported" in text
    mine = PickupSet.objects.get(owner=owner.gm, name="My box")
    assert read_sheet(owner.get(f"{mine.get_absolute_url()}cards.xlsx").content).cards == read_sheet(SHEET).cards
    assert "My box" not in friend.reads("/pickup/sets/")
    owner.post(f"{mine.get_absolute_url()}publish/", {"published": "on"})
    assert "Café Olé" in friend.reads(mine.get_absolute_url())
    assert friend.post(f"{mine.get_absolute_url()}delete/").status_code == 400
    assert "My box" not in owner.submits(f"{mine.get_absolute_url()}delete/")


def test_a_bad_row_stops_the_import_and_keeps_what_was_pasted_unless_it_is_left_out(owner):
    text = owner.submits(IMPORT, name="Mine", text=WITH_A_BAD_ROW)
    assert "Row 8. Offense runs from 1 to 10" in text
    assert "Too Good,9,12" in text
    assert not PickupSet.objects.filter(owner=owner.gm)
    assert "6 cards imported. 1 row left out." in owner.submits(
        IMPORT, name="Mine", text=WITH_A_BAD_ROW, skip_bad_rows=1
    )


def test_a_set_is_replaced_only_on_request(owner):
    mine = sets.import_cards(owner=owner.gm, name="Mine", content=SHEET).card_set
    changed = SHEET.replace("Wet Paint", "<b>Dry Paint")
    assert "already a set called Mine" in owner.submits(IMPORT, name="MINE", text=changed)
    assert "<b>Dry Paint" in owner.submits(IMPORT, name="MINE", text=changed, replace=1)
    assert [one.name for one in mine.deck()][4:] == ["Second Wind", "<b>Dry Paint"]


def test_an_import_is_refused(owner, monkeypatch):
    assert "one of the two" in owner.submits(IMPORT, name="Mine")
    assert "Give the set a name" in owner.submits(IMPORT, text=SHEET)
    assert "needs 6 cards, but the set has 5" in owner.submits(IMPORT, name="Few", text=SHEET.rsplit("Wet", 1)[0])
    monkeypatch.setattr(sets, "MOST_SETS", 0)
    assert "Delete one first" in owner.submits(IMPORT, name="Mine", text=SHEET)
    assert not PickupSet.objects.filter(owner=owner.gm)


def test_the_house_cards_cannot_be_replaced_or_deleted(staff):
    with pytest.raises(Refusal, match="cannot be replaced"):
        sets.import_cards(owner=None, name="house cards", content=SHEET, replace=True)
    assert staff.api.delete(f"pickup/sets/{PickupSet.objects.get(house=True).pk}/").status_code == 400


@pytest.mark.parametrize("change", [{"zones": "3-11"}, {"abilities": ["dunker"]}, {"abilities": 3}, {"offense": 0}])
def test_the_admin_cannot_save_an_unfit_card(db, change):
    row = PickupCard.objects.first()
    vars(row).update(change)
    with pytest.raises(ValidationError):
        row.full_clean()


def test_the_admin_cannot_change_the_house_cards(staff):
    page = f"/admin/cards/pickupset/{PickupSet.objects.get(house=True).pk}/change/"
    assert (staff.get(page).status_code, staff.post(page, {"published": "on"}).status_code) == (200, 403)


def test_the_api_imports_a_sheet_and_reports_its_problems(owner):
    def post(sheet):
        return owner.api.post(
            "pickup/sets/", {"name": "Mine", "file": SimpleUploadedFile("a.csv", sheet.encode())}, "multipart"
        )

    refused = post(WITH_A_BAD_ROW)
    assert (refused.status_code, refused.json()["problems"][0]["row"]) == (400, 8)
    stored = owner.api.get(f"pickup/sets/{post(SHEET).json()['set']}/").json()
    assert stored["cards"][0] == {
        "name": "Side Street", "value": 3, "offense": 6, "defense": 4, "zones": "5-8, 11", "abilities": ["dimer"]
    }  # fmt: skip


def test_the_command_imports_a_shared_set(anonymous, tmp_path):
    path, out, err = tmp_path / "club.csv", StringIO(), StringIO()
    path.write_text(WITH_A_BAD_ROW, "utf-8")
    with pytest.raises(SystemExit):
        call_command("import_pickup", path, stderr=err)
    assert "Row 8: Offense" in err.getvalue()
    call_command("import_pickup", path, "--skip-bad-rows", "--json", stdout=out)
    assert "Tall Order" in anonymous.reads(f"/pickup/sets/{json.loads(out.getvalue())['set']}/")
