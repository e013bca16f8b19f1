from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cards.models import Card, CardSet, Import, Player, SeasonLine
from cards.sheets.importing import import_sheet
from cards.sheets.options import Options
from rules.errors import Refusal
from tests.support.catalogue import card, run_jobs, sheet

pytestmark = pytest.mark.django_db

TOTALS = "Player,Team,G,PTS,AST,TRB,STL,BLK,FT,FTA\nNenê Other,ORL,67,1878,370,402,93,42,398,500\n"


def figures(report):
    return [line.as_json() for line in report.lines]


def upload(visitor, text, **fields):
    response = visitor.post("/imports/", {"file": SimpleUploadedFile("mine.csv", text.encode()), **fields})
    assert "Reading your sheet" in visitor.reads(response.url)
    run_jobs()
    return visitor.reads(response.url)


def test_ruling_2_totals_and_averages_give_the_same_line():
    averages = "Player,G,PTS,AST,TRB,STL,BLK,FT%\nNenê Other,67,28.0,5.5,6.0,1.4,0.6,79.6"
    assert figures(sheet(averages, season="2003-04")) == figures(sheet(TOTALS, season="2003-04"))
    assert SeasonLine.objects.get(player__name="Nenê Other").exact


@pytest.mark.parametrize(
    "content",
    [TOTALS.encode("utf-8-sig"), TOTALS.encode("utf-16"), TOTALS.replace(",", ";").replace("\n", "\r\n").encode()],
    ids=["bom", "utf-16", "semicolons"],
)
def test_the_usual_ways_of_saving_a_sheet_agree(content):
    assert figures(import_sheet(content, "a.csv", Options("2003-04"))) == figures(sheet(TOTALS, season="2003-04"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a text file"),
        (b"PK\x03\x04broken", "workbook cannot be opened"),
        (b"a,b\n1,2", "No header"),
        (b"Player,G,PTS", "does not say its season"),
        (b"Number,Player\n1,Yao Ming", "name its set"),
        (b'Player,Season,PTS\n"Yao,2003-04,1', "quotation mark"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(content, message):
    with pytest.raises(Refusal, match=message):
        import_sheet(content, "a.csv", Options())


def test_one_bad_row_saves_nothing():
    before = Player.objects.count(), Import.objects.count()
    report = sheet(TOTALS + "Bad Row,ORL,10,lots,1,1,1,1,1,1", season="2003-04")
    assert "Row 3: PTS is “lots”" in report.refusal
    assert (Player.objects.count(), Import.objects.count()) == before


def test_a_checklist_that_came_first_is_linked_when_its_seasons_arrive():
    assert [note.row for note in sheet("Player\nNene Other", set="2004-05 Test").unlinked] == [2]
    sheet(TOTALS, season="2003-04")
    assert card("Nene Other", "2004-05 Test").face.ppg == Decimal("28.0")


def test_two_rows_that_disagree_about_a_card_are_both_named():
    assert "Rows 2 and 3 disagree" in sheet("Number,Player\n1,Yao Ming\n1,Tim Duncan", set="2003-04 Test").refusal


def test_a_gms_upload_serves_only_their_sets_which_are_private_until_published(owner, stranger):
    shared = list(Card.objects.values("face__tier_ppg"))
    upload(owner, "Player,G,PPG\nYao Ming,83,40.0", season="2003-04")
    assert list(Card.objects.values("face__tier_ppg")) == shared
    assert "Open 2003-04 Mine" in upload(owner, "Player\nYao Ming", set="2003-04 Mine")
    assert card("Yao Ming", "2003-04 Mine").face.tier_ppg == 40
    assert "2003-04 Mine" not in stranger.reads("/sets/")
    owner.post(f"/sets/{CardSet.objects.get(owner=owner.gm).pk}/settings/", {"published": "on"})
    assert "2003-04 Mine" in stranger.reads("/sets/")


def test_only_staff_upload_into_the_shared_catalogue(owner, staff):
    fields = {"file": SimpleUploadedFile("a.csv", b"Player\nYao Ming"), "set": "2003-04 Test", "shared": True}
    assert "Only staff" in owner.api.post("imports/", fields, format="multipart").json()["detail"]
    upload(staff, "Player\nYao Ming", set="2003-04 Test", shared="on")
    assert CardSet.objects.get(name="2003-04 Test").owner is None


def test_a_refused_upload_says_why(owner):
    assert "No header was found" in upload(owner, "a,b\n1,2")
