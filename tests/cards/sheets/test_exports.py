import pytest

from cards.models import Card, CardSet
from cards.sheets.reader import read_table
from tests.support.catalogue import card, sheet
from tests.support.sheets import uploaded

pytestmark = pytest.mark.django_db

TYPES = pytest.mark.parametrize("file_type", ["csv", "xlsx"])
ODD_CARDS = """
    Number,Player,Team,Rookie,G,PPG,APG,RPG,SPG,BPG
    007,=SUM(A1),,yes,10,1.5,1,1,1,1
    ,Ann Other,ORL,,,,,,,
    1-2,@Nobody Known,,,,,,,,
"""


@TYPES
def test_an_export_of_every_card_imports_again_with_no_change(file_type, owner, friend):
    sheet("Player,Season,G,PTS,AST,TRB,STL,BLK\nAnn Other,2002-03,67,1878,370,402,93,42")
    uploaded(owner, ODD_CARDS, set="2003-04 Starter")
    uploaded(friend, ODD_CARDS, set="2003-04 Theirs")
    CardSet.objects.filter(owner=friend.gm).update(published=True)
    before = list(Card.objects.order_by("pk").values())
    content = owner.get("/exports/cards/", {"type": file_type}).content
    assert {"=SUM(A1)", "007", "1-2"} <= set(read_table(content).to_numpy().flat)
    assert uploaded(owner, content).report["counts"]["cards"] == {"unchanged": 126}
    assert list(Card.objects.order_by("pk").values()) == before


def test_an_export_is_of_the_search_and_an_edited_one_changes_only_what_was_edited(staff, stranger, owner):
    uploaded(owner, "Player\nYao Ming", set="2003-04 Private")
    content = stranger.api.get("exports/cards/", {"q": "yao"}).content
    assert len(read_table(content)) == 2
    report = uploaded(staff, content.replace(b",13.5,", b",13.6,"), shared=True).report
    assert report["changes"][0]["message"].endswith("Yao Ming: PPG 13.5 → 13.6")


def test_an_export_carries_a_set_to_a_site_that_lacks_it(anonymous):
    old = card("Yao Ming", "2003-04 Starter")
    response = anonymous.get("/exports/cards/", {"set": old.set_id})
    assert "2003-04-starter.csv" in response["Content-Disposition"]
    sheet(response.content.decode().replace("Starter", "Copy"))
    new = card("Yao Ming", "2003-04 Copy")
    assert (new.player, new.team, new.face.ppg, new.face.tier_ppg) == (old.player, old.team, old.ppg, old.face.tier_ppg)


@TYPES
def test_the_template_names_only_columns_that_are_read(file_type, anonymous):
    [header] = read_table(anonymous.get("/exports/template/", {"type": file_type}).content).to_numpy().tolist()
    report = sheet(",".join(header) + "\n2003-04 Test,1,Yao Ming")
    assert report.saved
    assert all(column.role for column in report.sheet.reading.columns)


def test_exports_are_limited_by_the_hour(anonymous, settings):
    settings.LIMITS = {"card-exports": 1}
    paths = ("/exports/cards/", "/api/v1/exports/cards/", "/exports/cards/")
    assert [anonymous.get(path, {"q": "yao"}).status_code for path in paths] == [200, 429, 429]
