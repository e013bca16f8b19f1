import pytest

from cards.models import Alias, Import, Player, SeasonLine
from cards.sheets.promoting import promote_import
from cards.sheets.undo import undo_import
from rules.errors import Refusal
from tests.support.catalogue import card, sheet
from tests.support.sheets import uploaded

pytestmark = pytest.mark.django_db

SEASON = "Player,Age,Team,G,PPG\nAnn Other,22,ORL,50,9.5\nBea Two,22,BOS,50,1.5\nBea Two,35,LAL,70,2.5"


def test_staff_promote_a_gms_players_aliases_and_lines_and_can_undo_that(staff, owner):
    upload = uploaded(owner, SEASON, season="2002-03")
    Alias.objects.create(player=Player.objects.get(name="Ann Other"), name="Zed Changed", owner=owner.gm)
    sheet("Player\nZed Changed", set="2003-04 Test")
    staff.gm.user.is_superuser = True
    staff.gm.user.save()
    assert "3 new" in staff.submits("/admin/cards/import/", action="promote", _selected_action=upload.pk)
    assert card("Zed Changed", "2003-04 Test").face.ppg == 9.5
    assert Player.objects.filter(name="Bea Two", owner=None).count() == 2
    promoted = Import.objects.first()
    assert "Imported." in staff.reads(promoted.get_absolute_url())
    assert promote_import(upload=upload, gm=staff.gm).line_counts == {"unchanged": 3}
    assert not uploaded(owner, "Player\nAnn Other", set="2003-04 Mine").report["unlinked"]
    for one in Import.objects.filter(by=staff.gm):
        undo_import(upload=one, gm=staff.gm)
    assert list(SeasonLine.objects.filter(player__name="Ann Other").values_list("owner")) == [(owner.gm.pk,)]


def test_only_staff_promote_and_only_a_private_import_with_lines(staff, owner):
    checklist = uploaded(owner, "Player\nYao Ming", set="2003-04 Mine")
    shared = Import.objects.get(pk=sheet(SEASON, season="2002-03").id)
    for upload, who, why in [(checklist, owner, "Only staff"), (checklist, staff, "no season"), (shared, staff, "own")]:
        with pytest.raises(Refusal, match=why):
            promote_import(upload=upload, gm=who.gm)
