"""An undo takes back one import's work, and nobody else's."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from cards.models import Card, CardSet, Import, Player, SeasonLine, WholeCareer, WholeSeason
from cards.own_sets import copy_shared_set
from cards.sheets import importing
from cards.sheets.undo import undo_import
from cards.shoebox.adding import own_set
from cards.shoebox.typing_in import Typed, type_in
from cards.sync.saving import mark_whole
from tests.support.catalogue import card, set_named, sheet
from tests.support.sheets import uploaded

pytestmark = pytest.mark.django_db

SET = "2003-04 Test"
BACK = {"games": "50", "ppg": "20", "apg": "1", "rpg": "2", "spg": "1", "bpg": "1"}


def undo(report):
    undo_import(upload=Import.objects.get(pk=report.id), gm=None)


def season(*rows, **options):
    return sheet("\n".join(["Player,G,PPG", *rows]), season="1995-96", **options)


def lines():
    return {line.player.name: str(line.ppg) for line in SeasonLine.objects.filter(year=1995)}


def test_lines_that_a_later_import_also_brought_stay_until_that_is_undone():
    team = season("Ann Other,50,9.5", "Cy Third,50,1.5")
    league = season("Ann Other,50,9.5", "Bea Two,50,3.5")
    undo(team)
    assert lines() == {"Ann Other": "9.5", "Bea Two": "3.5"}
    undo(league)
    assert (lines(), Player.objects.filter(name="Ann Other").count()) == ({}, 0)


@pytest.mark.parametrize(
    ("figures", "order", "left"),
    [
        (["80,8.5", "50,5.5", "60,6.5"], [0, 2, 1], ["6.5", "5.5", None]),
        (["50,1.5", "50,2.5", "50,2.5"], [1, 2, 0], ["2.5", "1.5", None]),
        (["50,1.5", "50,1.5", "50,2.5"], [0, 2, 1], ["2.5", "1.5", None]),
        (["50,1.5", "50,1.5", "50,2.5", "50,3.5"], [3, 2, 1], ["2.5", "1.5", "1.5"]),
    ],
)
def test_a_line_becomes_what_the_remaining_imports_say(figures, order, left):
    reports = [season(f"Ann Other,{cells}") for cells in figures]
    for place, ppg in zip(order, left, strict=True):
        undo(reports[place])
        assert lines().get("Ann Other") == ppg


def test_a_season_and_a_set_stay_whole_if_a_later_import_also_said_so():
    firsts, seconds = (
        [season("Ann Other,50,9.5", complete=True), sheet("Player\nAnn Other\nYao Ming", set=SET)] for _ in "12"
    )
    for report in firsts:
        undo(report)
    kept = CardSet.objects.get(name=SET)
    assert (kept.cards.count(), kept.complete, WholeSeason.objects.filter(year=1995).count()) == (2, True, 1)
    for report in seconds:
        undo(report)
    assert not (CardSet.objects.filter(name=SET))
    assert not (WholeSeason.objects.filter(year=1995))


def test_later_means_published_later():
    whole, extra = season("Ann Other,50,9.5", complete=True), season("Bea Two,50,3.5")
    earlier = Import.objects.get(pk=whole.id).published - timedelta(seconds=1)
    Import.objects.filter(pk=extra.id).update(published=earlier)
    undo(extra)
    assert not WholeSeason.objects.filter(year=1995)


def test_a_card_that_a_later_export_also_lists_stays_owned(owner):
    first, second = (
        uploaded(owner, "number,name,team,year,brand\n1,Yao Ming,Houston Rockets,2003,Topps") for _ in "12"
    )
    undo_import(upload=first, gm=owner.gm)
    assert owner.gm.owned_cards.count() == 1
    undo_import(upload=Import.objects.get(pk=second.pk), gm=owner.gm)
    assert (owner.gm.owned_cards.count(), CardSet.objects.filter(owner=owner.gm).count()) == (0, 0)


def test_a_card_corrected_by_hand_is_neither_changed_nor_removed(owner):
    uploads = [uploaded(owner, f"Player,PPG\nAnn Other,{ppg}", set=SET) for ppg in (1.5, 2.5)]
    mine = card("Ann Other", SET)
    type_in(gm=owner.gm, card_set=mine.set, typed=Typed("Ann Other", figures=BACK), card=mine)
    for upload in reversed(uploads):
        undo_import(upload=upload, gm=owner.gm)
        assert Card.objects.get(pk=mine.pk).ppg == 20


def test_typed_figures_that_matched_the_record_outlive_its_undo(owner):
    rows = "\n".join(f"{year},50,1000,50,100,50,50" for year in ("2001-02", "2002-03", "2003-04"))
    career = sheet(f"Season,G,PTS,AST,TRB,STL,BLK\n{rows}", player="Ann Other", complete=True)
    typed = Typed("Ann Other", figures=BACK | {"ppg": "20.5", "career_points": "2000", "tier_ppg": "20"})
    type_in(gm=owner.gm, card_set=own_set(gm=owner.gm, name=SET), typed=typed)
    undo(career)
    face = card("Ann Other", SET).face
    assert (face.career_points, face.tier_ppg, face.provisional) == (2000, 20, False)


@pytest.mark.parametrize("next_run", ["import", "undo"])
def test_an_import_stopped_after_publishing_is_finished_by_the_next_run(monkeypatch, next_run):
    def interrupt(_sets):
        raise KeyboardInterrupt

    sheet("Player\nAnn Other", set=SET)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(importing, "settle", interrupt)
        sheet("Player,G,PPG\nAnn Other,50,9.5", season="2002-03")
    stopped = Import.objects.first()
    if next_run == "import":
        sheet("Player\nYao Ming", set="2003-04 Other")
    else:
        call_command("undo_import", stopped.pk)
    outcome = Import.objects.get(pk=stopped.pk).status, card("Ann Other", SET).face.ppg
    assert outcome == (("done", 9.5) if next_run == "import" else ("undone", None))


def test_an_undone_import_lists_no_names_for_review(owner):
    upload = uploaded(owner, "Player\nYao Mnig", set=SET)
    assert "Names for review" in owner.reads(upload.get_absolute_url())
    assert "Names for review" not in owner.submits(f"/imports/{upload.pk}/undo/")


def test_a_line_corrected_in_the_admin_outlives_its_import(staff):
    report = sheet("Player,G,PPG\nAnn Other,50,9.5", season="2002-03")
    line = SeasonLine.objects.get(player__name="Ann Other")
    fields = {"player": line.player_id, "year": 2002, "league": "NBA", "games": 50, "ppg": 12}
    staff.post(f"/admin/cards/seasonline/{line.pk}/change/", fields)
    undo(report)
    assert SeasonLine.objects.get(pk=line.pk).ppg == 12


def test_a_gms_copy_does_not_keep_a_shared_set_from_being_undone(owner):
    report = sheet("Number,Player\n1,Yao Ming\n2,Tim Duncan", set=SET)
    edition, _ = copy_shared_set(gm=owner.gm, source=set_named(SET))
    undo(report)
    assert (list(CardSet.objects.filter(name=SET)), edition.cards.count()) == ([edition], 2)


@pytest.mark.parametrize("repeated", [False, True])
def test_a_number_that_another_card_has_taken_since_is_not_restored(repeated):
    sheet("Number,Player\n1,Yao Ming", set=SET)
    yao = card("Yao Ming", SET).pk
    renumbered = [sheet(f"Card Court ID,Number,Player\n{yao},2,Yao Ming", set=SET) for _ in range(1 + repeated)]
    sheet("Number,Player\n1,Tim Duncan", set=SET)
    for report in renumbered:
        undo(report)
    assert [card(name, SET).number for name in ("Yao Ming", "Tim Duncan")] == ["2", "1"]


def test_a_card_of_another_set_is_unplayable_once_its_player_is_undone():
    first = sheet("Player,G,PPG\nAnn Other,50,9.5", set=SET)
    sheet("Player\nAnn Other", set="2003-04 Other")
    undo(first)
    left = card("Ann Other", "2003-04 Other")
    assert (left.player, "not linked" in left.face.unplayable) == (None, True)


def test_a_download_that_carried_a_whole_career_further_is_undone():
    sheet("Player ID,Player,Season,G,PPG\nnba901,Ann Other,1996-97,50,9.5", kind="career page", complete=True)
    mark_whole([], [901], 1999)
    undo(Import.objects.first())
    assert WholeCareer.objects.get(player__name="Ann Other").last_year == 1996
