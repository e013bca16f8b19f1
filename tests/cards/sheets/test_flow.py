"""From an upload to its undo."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cards.models import Card, CardFace, CardSet, Import, Player, Replaced, SeasonLine, StagedLine, WholeCareer
from cards.sheets import job as import_job
from cards.sheets.undo import undo_import
from decks.models import Deck
from jobs.models import Job
from jobs.queue import cancel
from jobs.running import run_job
from rules.errors import Refusal
from tests.support.catalogue import card, copy_of_starter, run_jobs, sheet, starter
from tests.support.sheets import dry_run, queued, uploaded

pytestmark = pytest.mark.django_db

SEASON = "Player,Season,Team,G,PTS,AST,TRB,STL,BLK\nAnn Other,2002-03,ORL,67,1878,370,402,93,42\n"
BAD_ROW = "Bad Row,2002-03,ORL,10,lots,1,1,1,1"


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Player, SeasonLine, CardSet, Card, CardFace)]


def undo(report):
    undo_import(upload=Import.objects.get(pk=report.id), gm=None)


def ann(column="ppg"):
    return [str(value) for value in SeasonLine.objects.filter(player__name="Ann Other").values_list(column, flat=True)]


def after(visitor, url, **fields):
    """The page that a form leads to, once the worker has done its part."""
    url = visitor.post(url, fields).url
    assert "your sheet…" in visitor.reads(url)
    run_jobs()
    return url, visitor.reads(url)


def test_a_preview_asks_saves_nothing_and_can_be_corrected_before_it_is_confirmed(owner):
    before = everything()
    url, page = after(owner, "/imports/", text="Player\tG\tScored\tAST\nAnn Other\t67\t1878\t370")
    assert "does not say its season" in page
    assert "Read as a season sheet of 2003-04" in after(owner, url, season="2003-04")[1]
    assert "28.0" in after(owner, url, season="2003-04", column_C="points", step="import")[1]
    assert everything() == before
    assert "Imported." in after(owner, url, season="2003-04", column_C="points", step="import")[1]
    assert (ann(), bytes(Import.objects.first().content)) == (["28.0"], b"")


def test_one_bad_row_saves_nothing_unless_it_is_skipped(owner):
    before = everything()
    assert "Row 3: PTS is “lots”" in sheet(SEASON + BAD_ROW).refusal
    url, page = after(owner, "/imports/", file=SimpleUploadedFile("a.csv", (SEASON + BAD_ROW).encode()))
    assert "1 row has a problem" in page
    after(owner, url, step="import")
    assert everything() == before
    after(owner, url, step="skip")
    assert ann() == ["28.0"]


def test_the_api_previews_revises_confirms_and_undoes(owner):
    def then(response):
        run_jobs()
        return owner.api.get(f"imports/{response.json()['id']}/").json()

    first = then(owner.api.post("imports/", {"text": "Who,PPG,G\nAnn Other,9.5,3", "preview": True}))
    path = f"imports/{first['id']}/"
    assert (first["status"], first["report"]["question"]) == ("preview", "columns")
    revised = then(owner.api.patch(path, {"season": "2003-04", "columns": {"Who": "player"}}))
    assert revised["report"]["counts"]["lines"] == {"new": 1}
    assert (then(owner.api.post(f"{path}confirm/"))["status"], ann()) == ("done", ["9.5"])
    assert owner.api.post(f"{path}confirm/").status_code == owner.api.delete(path).status_code == 400
    assert (then(owner.api.post(f"{path}undo/"))["status"], ann()) == ("undone", [])


def test_an_unreadable_upload_says_why(owner):
    assert "game log" in after(owner, "/imports/", text="Player,Opp,PTS\nAnn Other,BOS,12")[1]


def test_importing_a_file_again_changes_nothing():
    files = [SEASON, "Set,Player,PPG,Year G,Year PPG\n2003-04 Test,Bea Two,9.5,70,11.0\n2003-04 Test,Yao Mnig,1,,"]
    for text in files:
        sheet(text)
    before = everything()
    assert [{*report.line_counts, *report.card_counts} for report in map(sheet, files)] == [{"unchanged"}] * 2
    assert everything() == before


def test_more_games_win_then_exact_totals_then_the_newer():
    def then(columns, cells):
        sheet(f"Player,G,{columns}\nAnn Other,{cells}", season="2003-04")
        return ann()[0]

    assert [then("PPG,APG", "50,10.0,3.0"), then("PPG", "50,11.0"), then("PTS", "49,980")] == ["10.0", "11.0", "11.0"]
    assert [then("PTS", "50,600"), then("PPG", "50,13.0"), ann("apg")[0]] == ["12.0", "12.0", "3.0"]
    assert then("PPG", "51,14.0") == "14.0"


def test_a_career_page_is_whole_only_if_its_rows_add_up_to_its_career_row():
    page = "Season,G,PTS\n2001-02,10,100\n2002-03,20,300\nCareer,{},400"
    assert not dry_run(page.format(70), player="Ann Other").sheet.whole_careers
    sheet(page.format(30), player="Ann Other")
    sheet("Player\nAnn Other", set="2003-04 Test")
    assert (WholeCareer.objects.count(), card("Ann Other", "2003-04 Test").face.career_points) == (1, 400)


def test_a_preview_names_the_decks_that_would_become_illegal_but_not_private_ones(staff, owner):
    private = copy_of_starter(owner.gm)
    before, notices = everything(), owner.gm.notices.count()
    text = "Player,G,PPG\n" + "\n".join(f"{slot.card.name},89,31.0" for slot in private.slots.all()[:3])
    upload = uploaded(staff, text, season="2003-04", shared=True, preview=True)
    assert "Class of 2004" in [deck["name"] for deck in upload.report["decks"]]
    assert upload.report["private_decks"] == 1
    page = staff.reads(upload.get_absolute_url())
    assert ("Tier A" in page, private.name in page) == (True, False)
    assert (everything(), starter().legal, owner.gm.notices.count()) == (before, True, notices)
    after(staff, upload.get_absolute_url(), season="2003-04", shared="on", step="import")
    assert not Deck.objects.get(pk=private.pk).legal


def test_a_number_does_not_pass_to_another_person_unless_that_is_chosen():
    sheet("Number,Player,Team,PPG\n1,Yao Ming,HOU,13.5", set="2003-04 Test")
    assert "is Yao Ming, not Tim Duncan" in sheet("Number,Player\n1,Tim Duncan", set="2003-04 Test").refusal
    sheet("Number,Player\n1,Tim Duncan", set="2003-04 Test", replace_cards=True)
    replaced = card("Tim Duncan", "2003-04 Test")
    assert (replaced.player.name, replaced.team, replaced.ppg) == ("Tim Duncan", None, None)


def test_a_gms_upload_serves_only_their_sets(owner, stranger):
    shared = list(CardFace.objects.order_by("pk").values())
    uploaded(owner, "Player,G,PPG\nYao Ming,83,40.0", season="2003-04")
    assert list(CardFace.objects.order_by("pk").values()) == shared
    uploaded(owner, "Player\nYao Ming", set="2003-04 Mine")
    assert card("Yao Ming", "2003-04 Mine").face.tier_ppg == 40
    assert "2003-04 Mine" not in stranger.reads("/sets/")
    with pytest.raises(Refusal, match="Only staff"):
        queued(owner, SEASON, shared=True)


def test_a_gm_is_warned_of_a_shared_namesake_set_and_can_start_from_a_copy(owner):
    text, name = "Player,PPG\nYao Ming,20.5", "2003-04 Starter"
    assert "separate set of your own" in uploaded(owner, text, set=name, preview=True).report["notes"][0]
    uploaded(owner, text, set=name, copy_shared=True)
    mine = CardSet.objects.get(owner=owner.gm).cards
    assert (mine.count(), str(mine.get(name="Yao Ming").ppg), str(mine.get(name="Yao Ming").rpg)) == (40, "20.5", "8.2")


def test_a_collection_export_marks_its_basketball_cards_as_owned(owner):
    shared = card("Yao Ming", "2003-04 Starter")
    upload = uploaded(
        owner,
        f"""
        number,name,team,year,brand,set
        {shared.number},Yao Ming,Houston Rockets,2003,Starter,2003-04 Starter Basketball
        21,Tim Duncan,San Antonio Spurs,2003,Topps,Chrome
        21,Tim Duncan,San Antonio Spurs,2003,Topps,Chrome
        1,Ann Other,New York Yankees,2003,Topps,2003 Topps
        2,Bea Two,,2003,Topps,2003 Topps
        """,
    )
    owned = Card.objects.filter(owners__gm=owner.gm).order_by("id")
    assert [(one.set.name, one.set.owner) for one in owned] == [
        ("2003-04 Starter", None),
        ("2003-04 Topps Chrome", owner.gm),
    ]
    assert [group["rows"] for group in upload.report["skipped"] if "sports" in group["why"]] == [[5], [6]]
    undo_import(upload=upload, gm=owner.gm)
    assert (owner.gm.owned_cards.count(), CardSet.objects.filter(owner=owner.gm).count()) == (0, 0)


def test_an_undo_restores_everything():
    before = everything()
    files = [
        f"{SEASON}Yao Ming,2003-04,HOU,83,2490,1,1,1,1",
        "Set,Player,RPG\n2003-04 Starter,Yao Ming,1\n2003-04 B,Ann Other,",
    ]
    reports = list(map(sheet, files))
    assert all(report.changes for report in reports)
    for report in reversed(reports):
        undo(report)
    assert (everything(), Replaced.objects.count()) == (before, 0)


def test_imports_can_be_undone_in_any_order():
    reports = [sheet(f"Player,G,PPG\nAnn Other,50,{ppg}", season="2003-04") for ppg in (1.5, 2.5, 3.5)]
    seen = []
    for place in (1, 2, 0):
        undo(reports[place])
        seen.append(ann())
    assert seen == [["3.5"], ["1.5"], []]


def test_an_undo_spares_a_card_in_a_deck_and_the_season_that_it_plays_with(owner):
    seasons = uploaded(owner, SEASON + "Bea Two,2002-03,ORL,10,100,1,1,1,1")
    cards = uploaded(owner, "Player\nAnn Other\nBea Two", set="2003-04 Mine")
    kept = card("Ann Other", "2003-04 Mine")
    owner.api.post("decks/", {"name": "Mine", "format": "set", "set": kept.set_id, "cards": [kept.pk]})
    assert "Removed: 1 season line. Kept, being in use: 1 season line" in owner.submits(f"/imports/{seasons.pk}/undo/")
    assert "Removed: 1 card. Kept, being in use: 1 card" in owner.submits(f"/imports/{cards.pk}/undo/")
    [spared] = Card.objects.filter(set=kept.set)
    assert (spared, spared.face.ppg, spared.set.complete) == (kept, 28, False)
    assert not Player.objects.filter(name="Bea Two").exists()


def test_an_import_cancelled_after_staging_leaves_nothing(owner):
    before, upload = everything(), queued(owner, SEASON)
    run_job(upload.job_id)
    assert (StagedLine.objects.count(), everything()) == (1, before)
    late = Import.objects.get(pk=upload.pk)
    cancel(upload.job)
    import_job.publish_once(import_job.Plan.unpacked(bytes(late.plan)), late)
    assert (StagedLine.objects.count(), everything(), Import.objects.first().status) == (0, before, "refused")


def test_two_workers_with_one_import_publish_it_once(owner):
    upload = queued(owner, SEASON)
    run_job(upload.job_id)
    for seen in [Import.objects.get(pk=upload.pk) for _ in range(2)]:
        import_job.publish_once(import_job.Plan.unpacked(bytes(seen.plan)), seen)
    run_jobs()
    assert (ann(), Import.objects.first().status, Job.objects.first().progress) == (["28.0"], "done", 100)


def test_a_plan_that_another_import_overtook_is_made_again(owner):
    first, second = queued(owner, SEASON), queued(owner, SEASON.replace("2002-03", "2003-04"))
    run_job(first.job_id)
    run_job(second.job_id)
    run_jobs()
    assert Player.objects.get(name="Ann Other").lines.count() == 2


def test_waiting_uploads_kept_previews_and_cards_an_upload_are_limited(owner, monkeypatch):
    oldest, *_ = [uploaded(owner, SEASON, preview=True) for _ in range(6)]
    assert "never confirmed" in owner.reads(oldest.get_absolute_url())
    monkeypatch.setattr(import_job, "MOST_CARDS_WRITTEN", 1)
    assert "up to 1 cards" in uploaded(owner, "Player\nYao Ming\nTim Duncan", set="2003-04 A").report["refusal"]
    for _ in range(5):
        queued(owner, SEASON)
    with pytest.raises(Refusal, match="5 sheets being read"):
        queued(owner, SEASON)


def test_a_lone_figure_leaves_the_rest_of_a_back_that_followed_the_record():
    sheet(SEASON)
    sheet("Player\nAnn Other", set="2003-04 Test")
    report = sheet("Set,Player,RPG\n2003-04 Test,Ann Other,7.5")
    face = card("Ann Other", "2003-04 Test").face
    assert (face.rpg, face.ppg, face.back_season, face.unplayable) == (7.5, 28, "2002-03", "")
    assert report.changes[0].message == "Ann Other: RPG 6.0 → 7.5"


@pytest.mark.parametrize(
    "rows",
    [
        "2003-04 New,7,Yao Ming,1.5,900001\n2003-04 New,7,Tim Duncan,2.5,900002",
        "2003-04 Test,7,Yao Ming,1.5,\n2003-04 Test,007,Yao Ming,2.5,",
        "2003-04 Test,7,Yao Ming,1.5,\n2003-04 Test,8,Yao Ming,2.5,{id}",
    ],
)
def test_two_rows_that_share_a_number_or_a_card_are_reported(rows):
    sheet("Number,Player\n7,Yao Ming", set="2003-04 Test")
    rows = rows.format(id=card("Yao Ming", "2003-04 Test").pk)
    assert "Rows 2 and 3 " in sheet(f"Set,Number,Player,PPG,Card Court ID\n{rows}").refusal
