"""SQLite knows the cases of ASCII alone, so no door leaves it to the database to say that a name is taken."""

import pytest
from django.core.management import CommandError, call_command

from accounts.gms import sign_up
from accounts.models import User
from rules.errors import Refusal
from tests.support.cast import PASSWORD

USERS = "/admin/accounts/user/"


def rename(staff, user, name):
    joined = {"date_joined_0": "2024-03-01", "date_joined_1": "12:00"}
    return staff.submits(f"{USERS}{user.pk}/change/", username=name, **joined)


@pytest.mark.parametrize(("held", "wanted"), [("Émile", "émile"), ("İlyas", "ilyas"), ("GROẞ", "groß")])
def test_a_name_is_taken_in_any_case_of_any_alphabet(db, held, wanted):
    sign_up(username=held, password=PASSWORD)
    with pytest.raises(Refusal, match="is taken"):
        sign_up(username=wanted, password=PASSWORD)


def test_every_door_refuses_a_name_that_is_taken(anonymous, staff, owner):
    sign_up(username="Émile", password=PASSWORD)
    given = {"username": "émile", "password": PASSWORD}
    assert "is taken" in anonymous.submits("/sign-up/", **given)
    assert "is taken" in anonymous.api.post("accounts/", given).json()["username"][0]
    assert "is taken" in staff.submits(f"{USERS}add/", username="émile", password1=PASSWORD, password2=PASSWORD)
    assert "is taken" in rename(staff, owner.gm.user, "émile")
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="émile", email="", interactive=False)
    assert anonymous.api.post("accounts/", given | {"username": "Emile"}).status_code == 201


def test_staff_may_change_the_case_of_a_name_and_edit_namesakes_that_a_site_has_already(staff):
    assert "changed successfully" in rename(staff, User.objects.create_user("Émile"), "émile")
    User.objects.create_user("Strasse")
    assert "changed successfully" in rename(staff, User.objects.create_user("Straße"), "Straße")
