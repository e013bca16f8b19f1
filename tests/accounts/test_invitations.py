import io

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.address import remember
from accounts.invitations.services import invite
from accounts.models import GM, Invitation, User
from accounts.staff import invite_first_staff
from tests.support.cast import PASSWORD, Visitor
from tests.support.results import league_of


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.BY_INVITATION = True


def sign_up(name, **more):
    return Visitor(None).api.post("accounts/", {"username": name, "password": PASSWORD, **more})


def test_an_invitation_admits_as_many_as_it_has_places_whatever_the_rate_limit(staff, anonymous, settings):
    settings.LIMITS = {"sign-ups": 1}
    assert "0 of 2 used" in staff.submits("/staff/invitations/", note="Club", places=2, days=7)
    (made,) = staff.api.get("invitations/").json()["results"]
    assert f'value="{made["code"]}"' in anonymous.get(made["link"]).content.decode()
    assert sign_up("staff", invitation=made["code"]).status_code == 400
    assert "Your decks" in anonymous.submits("/sign-up/", username="ann", password=PASSWORD, invitation=made["link"])
    assert sign_up("ben", invitation=made["code"]).status_code == 201
    assert "used up" in sign_up("cy", invitation=made["code"]).json()["detail"]
    assert "used up" in Visitor(None).submits(made["link"], username="cy", password=PASSWORD, invitation=made["code"])
    assert b"used up" in Visitor(None).get(made["link"]).content


def test_nobody_gets_in_with_no_invitation_or_a_dead_one(staff):
    lapsed, revoked = invite(), staff.api.post("invitations/").json()
    Invitation.objects.filter(pk=lapsed.pk).update(expires=timezone.now())
    staff.post(f"/staff/invitations/{revoked['id']}/revoke/")
    assert "by invitation" in sign_up("ann").json()["invitation"][0]
    for code in (lapsed.code, revoked["code"], "guess"):
        assert "unknown, used up or out of date" in sign_up("ann", invitation=code).json()["detail"]
    assert User.objects.count() == 1


def test_a_leagues_link_is_no_invitation_but_is_still_there_after_signing_up(owner, anonymous):
    link = league_of(owner.gm).invite_url
    details = {"username": "ann", "password": PASSWORD}
    assert "unknown, used up" in anonymous.submits(f"/sign-up/?next={link}", invitation=link, **details)
    assert anonymous.post(f"/sign-up/?next={link}", details | {"invitation": invite().code}).url == link


def test_visitors_do_not_play(anonymous):
    assert "Play a bot now" not in anonymous.reads("/")
    assert "Only members play" in anonymous.submits("/play/now/")
    assert not GM.objects.filter(kind="visitor").exists()


def test_the_first_staff_link_and_the_command_need_no_staff(anonymous, settings, monkeypatch, tmp_path, caplog):
    anonymous.post(f"/sign-up/staff/{invite_first_staff()}/", {"username": "boss", "password": PASSWORD})
    assert User.objects.get().is_staff
    monkeypatch.setattr("cardcourt.management.base.prepare_home", lambda: None)
    settings.CARDCOURT_HOME = tmp_path
    call_command("invite", stdout=io.StringIO())
    assert "Set CARDCOURT_URL" in caplog.text
    remember("http://127.0.0.1:28009")
    call_command("invite", stdout=(printed := io.StringIO()))
    assert printed.getvalue().startswith("http://127.0.0.1:28009/sign-up/")
    assert sign_up("ann", invitation=printed.getvalue()).status_code == 201
