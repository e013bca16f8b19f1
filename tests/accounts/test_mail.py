import io
import re
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core import mail
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from cardcourt import backends
from jobs.models import Job
from jobs.queue import retry
from matches.models import Series
from tests.support.cast import PASSWORD, Visitor, text_of
from tests.support.catalogue import run_jobs

SITE, NEW = "https://court.example", "give-and-go-22"


@pytest.fixture(autouse=True)
def _sends_mail(settings):
    settings.MAIL_IS_CONFIGURED, settings.SITE_URL = True, SITE


def links_sent():
    run_jobs()
    bodies = [mail.outbox.pop().body for _ in list(mail.outbox)]
    return re.findall(rf"{SITE}(\S+)", "\n".join(bodies))


def give_address(visitor, address):
    User.objects.filter(gm=visitor.gm).update(email=address)


def signs_in(password):
    return Visitor(None).post("/sign-in/", {"username": "owner", "password": password}).status_code == 302


def test_an_address_counts_only_once_its_link_is_used(owner, anonymous):
    give_address(owner, "old@example.com")
    assert "on its way" in owner.submits("/account/email/", email="new@example.com", password=PASSWORD)
    (link,) = links_sent()
    assert "will go to new@example.com" in anonymous.reads(link)
    assert "still goes to old@example.com" in owner.reads("/account/email/")
    assert "is confirmed" in anonymous.submits(link)
    assert owner.api.get("accounts/me/email/").json() == {"email": "new@example.com", "unconfirmed_email": ""}
    assert "has been used" in anonymous.submits(link)
    assert "no mail" in owner.submits("/account/email/", email="")
    assert User.objects.get().email == ""


def test_a_link_confirms_only_the_address_that_it_went_to_and_only_in_time(owner, anonymous, monkeypatch):
    tokens = []
    for address in ("mine@example.com", "theirs@example.com"):
        owner.api.put("accounts/me/email/", {"email": address, "password": PASSWORD})
        tokens += [link.split("/")[-2] for link in links_sent()]
    assert anonymous.api.post("email-confirmations/", {"token": tokens[0]}).status_code == 400
    monkeypatch.setattr("accounts.mail.links.CONFIRM_WITHIN", timedelta(seconds=-60))
    assert anonymous.api.post("email-confirmations/", {"token": tokens[1]}).status_code == 400
    assert User.objects.get().email == ""


@pytest.mark.parametrize(("password", "why"), [("", "Give your password"), ("wrong", "not your password")])
def test_a_new_address_takes_the_password(owner, password, why):
    assert why in owner.submits("/account/email/", email="new@example.com", password=password)
    assert (links_sent(), User.objects.get().unconfirmed_email) == ([], "")


def test_a_reset_link_works_once_and_shuts_out_whoever_was_in(owner, anonymous):
    give_address(owner, "owner@example.com")
    for _ in range(10):
        signs_in("wrong")
    anonymous.post("/sign-in/forgotten/", {"email": "Owner@Example.com"}, headers={"Host": "localhost"})
    assert mail.outbox == []
    (link,) = links_sent()
    assert link.split("/")[-2] not in str(list(Job.objects.values()))
    assert "too common" in anonymous.submits(link, password="password")
    assert "you are signed in" in anonymous.submits(link, password=NEW)
    assert "has been used" in Visitor(None).submits(link, password=PASSWORD)
    assert (signs_in(NEW), signs_in(PASSWORD)) == (True, False)
    assert (owner.get("/account/").status_code, owner.api.get("accounts/me/").status_code) == (302, 401)


def test_no_answer_tells_whose_an_address_is(owner, friend, stranger, anonymous, settings):
    settings.LIMITS = {"mailbox": 1}
    give_address(owner, "known@example.com")
    User.objects.filter(gm=friend.gm).update(unconfirmed_email="unconfirmed@example.com")
    User.objects.filter(gm=stranger.gm).update(email="suspended@example.com", is_active=False)
    answers = set()
    for name in ("known", "unconfirmed", "suspended", "unknown"):
        page = anonymous.submits("/sign-in/forgotten/", email=f"{name}@example.com")
        answers.add((page, anonymous.api.post("password-resets/", {"email": f"{name}@example.com"}).status_code))
    assert [status for _, status in answers] == [429]
    assert Job.objects.count() == 4
    run_jobs()
    assert [letter.to for letter in mail.outbox] == [["known@example.com"]]


def test_one_network_cannot_ask_for_endless_mail(anonymous, settings):
    settings.LIMITS = {"mail": 1}
    assert [anonymous.api.post("password-resets/", {"email": f"{n}@example.com"}).status_code for n in "ab"] == [
        202,
        429,
    ]


def test_a_family_with_one_address_gets_a_link_for_each_gm(owner, friend, anonymous):
    for visitor in (owner, friend):
        give_address(visitor, "home@example.com")
    anonymous.api.post("password-resets/", {"email": "home@example.com"})
    first, _second = links_sent()
    finish = {"token": first.split("/")[-2], "password": NEW}
    assert anonymous.api.post("password-resets/finish/", finish).status_code == 204
    assert signs_in(NEW)


def test_without_mail_staff_make_the_link(owner, staff, anonymous, settings, monkeypatch):
    settings.MAIL_IS_CONFIGURED = False
    assert "Ask its staff" in anonymous.reads("/sign-in/forgotten/")
    page = staff.submits("/admin/accounts/user/", action="make_reset_links", _selected_action=owner.gm.user_id)
    assert "is saved" in anonymous.submits(re.search(r"/sign-in/reset/\S+", page)[0], password=NEW)

    monkeypatch.setattr("cardcourt.management.base.prepare_home", lambda: None)
    call_command("reset_link", "OWNER", stdout=(printed := io.StringIO()))
    link = printed.getvalue().strip().removeprefix(SITE)
    assert "A new password for owner" in anonymous.reads(link)
    settings.PASSWORD_RESET_TIMEOUT = -60
    page = text_of(anonymous.get(link))
    assert "out of date" in page
    assert "Ask for a new link" in page


@pytest.mark.parametrize("way", ["page", "api", "admin"])
def test_a_changed_password_shuts_out_whoever_was_in(owner, staff, way):
    borrowed = Visitor(owner.gm)
    borrowed.post("/account/email/", {"email": "thief@example.com", "password": PASSWORD})
    if way == "page":
        owner.post("/account/password/", {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW})
    elif way == "api":
        owner.put("/api/v1/accounts/me/password/", {"password": PASSWORD, "new_password": NEW}, "application/json")
    else:
        staff.post(f"/admin/accounts/user/{owner.gm.user_id}/password/", {"password1": NEW, "password2": NEW})
    assert (borrowed.get("/account/").status_code, borrowed.api.get("accounts/me/").status_code) == (302, 401)
    assert owner.get("/account/").status_code == (302 if way == "admin" else 200)
    assert (signs_in(NEW), User.objects.get(gm=owner.gm).unconfirmed_email) == (True, "")


@pytest.mark.parametrize(("old", "new", "why"), [("wrong", NEW, "not your password"), (PASSWORD, "password", "common")])
def test_the_api_changes_a_password_only_for_the_old_one_and_a_good_new_one(owner, old, new, why):
    assert why in text_of(owner.api.put("accounts/me/password/", {"password": old, "new_password": new}))
    assert signs_in(PASSWORD)


def test_a_visitor_who_resets_their_password_keeps_their_series(owner, anonymous):
    give_address(owner, "owner@example.com")
    anonymous.post("/play/now/")
    anonymous.post("/sign-in/forgotten/", {"email": "owner@example.com"})
    anonymous.post(*links_sent(), {"password": NEW})
    assert Series.objects.of(owner.gm).count() == 1


def test_a_letter_outlasts_a_mail_server_that_is_away_for_minutes(owner, anonymous, monkeypatch):
    def away(*_):
        raise ConnectionRefusedError

    give_address(owner, "owner@example.com")
    anonymous.post("/sign-in/forgotten/", {"email": "owner@example.com"})
    with monkeypatch.context() as patch:
        patch.setattr("accounts.mail.letters.send_mail", away)
        for _ in range(4):
            run_jobs()
            wait = Job.objects.get().due - timezone.now()
            Job.objects.update(due=timezone.now())
    assert wait > timedelta(minutes=20)
    assert len(links_sent()) == 1


def test_staff_and_its_gm_hear_of_a_confirmation_that_cannot_be_sent(owner, friend, staff, monkeypatch):
    for visitor in (owner, friend):
        visitor.submits("/account/email/", email="new@example.com", password=PASSWORD)
    with monkeypatch.context() as patch:
        patch.setattr("accounts.mail.letters.send_mail", Mock(side_effect=ConnectionRefusedError))
        for _ in range(5):
            Job.objects.update(due=timezone.now())
            run_jobs()
    assert "new@example.com could not be sent" in owner.reads("/inbox/")
    assert b"account-mail" in staff.get(staff.gm.notices.get().url).content
    retry(Job.objects.earliest("id"))
    assert len(links_sent()) == 1


def test_with_no_mail_server_set_none_is_tried(settings, monkeypatch):
    monkeypatch.setattr("smtplib.SMTP", smtp := Mock())
    settings.EMAIL_BACKEND = backends.mail("")["EMAIL_BACKEND"]
    with pytest.raises(CommandError, match="EMAIL_URL is not set"):
        call_command("sendtestemail", "host@example.com")
    smtp.assert_not_called()
