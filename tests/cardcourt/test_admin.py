"""The admin finds what staff type, and says what is wrong with an edit."""

import pytest

from accounts.guests import guest_of
from accounts.models import GM, User
from cards.models import Card, ExternalId, Import, Player, SeasonLine, TeamName, WholeSeason
from tests.support.cast import PASSWORD
from tests.support.results import agreed, logged


def inline_rows(prefix, *rows):
    fields = {f"{prefix}-{number}-{name}": value for number, row in enumerate(rows) for name, value in row.items()}
    return fields | {f"{prefix}-TOTAL_FORMS": len(rows), f"{prefix}-INITIAL_FORMS": 0}


def add_player(staff, ids=(), aliases=()):
    rows = inline_rows("external_ids", *ids) | inline_rows("aliases", *aliases)
    return staff.submits("/admin/cards/player/add/", name="New Player", **rows)


@pytest.mark.parametrize("typed", ["jokic", "JOKIĆ nikola", "jokicni01"])
def test_a_player_is_found_whatever_the_accents(staff, typed):
    found = staff.get("/admin/cards/player/", {"q": typed}).context["cl"].result_list
    assert [player.name for player in found] == ["Nikola Jokić"]


@pytest.mark.parametrize(("typed", "lines"), [("jokic 2024-25", ["Nikola Jokić, 2024-25"]), ("jokic 2003-04", [])])
def test_a_line_is_found_by_its_player_and_season(staff, typed, lines):
    found = staff.get("/admin/cards/seasonline/", {"q": typed}).context["cl"].result_list
    assert [str(line) for line in found] == lines


def test_a_series_is_found_by_either_gm(staff, owner, friend, stranger):
    agreed(owner.gm, friend.gm)
    deleted = logged(owner.gm, "Ben")
    assert owner.api.delete(f"results/{deleted.pk}/").status_code < 300
    assert f"Result {deleted.pk}" in staff.reads("/admin/matches/loggedresult/")
    for model in ("series", "loggedresult"):
        assert "owner 3–1 friend" in staff.reads(f"/admin/matches/{model}/", q="friend")
        assert "owner 3–1 friend" not in staff.reads(f"/admin/matches/{model}/", q="stranger")


def test_an_id_or_alias_cannot_be_given_twice(staff):
    held = ExternalId.objects.first()
    assert f"{held.player} has this id already" in add_player(staff, [{"scheme": held.scheme, "value": held.value}])
    assert "Newbie is given twice" in add_player(staff, aliases=[{"name": "Newbie"}] * 2)
    add_player(staff, [{"scheme": "other", "value": "1"}], [{"name": "Newbie"}])
    assert Player.objects.get(name="New Player").aliases.get().name == "Newbie"


def test_a_row_that_cannot_be_saved_is_refused_in_words(staff):
    line, card, team = SeasonLine.objects.first(), Card.objects.first(), TeamName.objects.first()
    WholeSeason.objects.create(year=1950)
    for model, fields, why in [
        ("seasonline", {"player": line.player_id, "year": line.year}, f"has a line for {line.season} already"),
        ("seasonline", {"player": line.player_id, "year": 86}, "is outside the seasons"),
        ("wholeseason", {"year": 1950}, "NBA 1950-51 is on record as whole already"),
        ("card", {"set": card.set_id, "number": card.number, "name": "X"}, f"{card} has this number already"),
        ("teamname", {"team": team.team_id, "colour": "red"}, "Write a colour like"),
    ]:
        page = staff.submits(f"/admin/cards/{model}/add/", league="NBA", **fields)
        assert why in page
        assert "Constraint" not in page


def test_an_import_is_kept_so_that_it_can_be_undone(staff):
    assert staff.post(f"/admin/cards/import/{Import.objects.get().pk}/delete/", {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("name", ["FRIEND", "house"])
def test_nobody_is_given_a_name_that_is_taken(staff, owner, friend, name):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    said = staff.submits("/admin/accounts/user/add/", username=name, **passwords)
    assert ("already exists" if name == "FRIEND" else "is taken") in said
    assert "is taken" in staff.submits(f"/admin/accounts/user/{owner.gm.user_id}/change/", username=name)
    assert "is taken" in staff.submits(f"/admin/accounts/gm/{owner.gm.pk}/change/", name=name, slug="owner")


def test_staff_add_a_user_and_rename_a_gm(staff, owner):
    staff.submits("/admin/accounts/user/add/", username="Ann", password1=PASSWORD, password2=PASSWORD)
    assert "Active." in staff.reads(f"/admin/accounts/user/{User.objects.get(username='Ann').pk}/change/")
    staff.submits(f"/admin/accounts/gm/{owner.gm.pk}/change/", name="Owner", slug="owner")
    assert GM.objects.get(pk=owner.gm.pk).name == "Owner"


def test_a_renamed_guest_answers_to_the_new_name(staff, owner):
    guest, _ = guest_of(host=owner.gm, name="Ben"), guest_of(host=owner.gm, name="Cy")
    page = f"/admin/accounts/gm/{guest.pk}/change/"
    assert "has a guest of this name" in staff.submits(page, name="cy", slug=guest.slug)
    staff.submits(page, name="Dee", slug=guest.slug)
    assert guest_of(host=owner.gm, name="dee") == guest


def test_staff_change_their_own_password_as_any_gm_does(staff):
    assert staff.post("/admin/password_change/").url == "/account/password/"
