from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F

from tests.support.cast import PASSWORD, Visitor, text_of

DOORS = {"/sign-in/": 302, "/admin/login/": 302, "/api/v1/tokens/": 201}


def knock(door, name="staff", password=PASSWORD, address="127.0.0.1"):
    return Visitor(None).post(door, {"username": name, "password": password}, REMOTE_ADDR=address)


def guess(door, times):
    for number in range(times):
        knock(door, ("staff", "STAFF")[number % 2], "a-wrong-guess")


@pytest.mark.parametrize("guessed_at", DOORS)
def test_ten_wrong_passwords_lock_every_door_but_only_for_that_name_at_that_address(staff, owner, guessed_at):
    guess(guessed_at, 10)
    assert "a-wrong-guess" not in str(list(AccessAttempt.objects.values()))
    for door, let_in in DOORS.items():
        response = knock(door)
        assert (response.status_code, int(response["Retry-After"]) <= 900) == (429, True)
        assert "Too many wrong passwords for this name" in text_of(response)
        assert knock(door, address="192.0.2.9").status_code == let_in
    assert knock("/sign-in/", "owner").status_code == 302
    assert b'value="staff"' in knock("/sign-in/").content


def test_a_lock_opens_after_a_quarter_of_an_hour_however_often_it_is_tried(staff):
    guess("/sign-in/", 10)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=10))
    assert int(knock("/sign-in/")["Retry-After"]) <= 300
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=5))
    assert knock("/sign-in/").status_code == 302


def test_the_right_password_starts_the_count_again(staff):
    for _ in range(2):
        guess("/api/v1/tokens/", 9)
        assert knock("/api/v1/tokens/").status_code == 201


def test_one_address_cannot_try_a_password_on_name_after_name(staff, settings):
    settings.LIMITS = {"wrong-passwords": 2}
    assert [knock("/sign-in/", name).status_code for name in ("ann", "ben", "staff")] == [200, 200, 429]
    assert knock("/sign-in/", address="192.0.2.9").status_code == 302


def test_guesses_at_the_old_password_from_a_borrowed_session_are_locked_out_too(owner, friend):
    new = {"new_password1": "give-and-go-22", "new_password2": "give-and-go-22"}
    for _ in range(9):
        assert "not your password" in owner.submits("/account/password/", old_password="wrong", **new)
    assert "Resetting the password lifts the lock" in owner.submits("/account/password/", old_password="wrong", **new)
    assert owner.post("/account/password/", new | {"old_password": PASSWORD}).status_code == 429
    assert friend.post("/account/password/", new | {"old_password": PASSWORD}).url == "/account/"


def test_a_wrong_password_is_counted_and_nothing_of_its_form_or_query_is_kept(owner):
    for _ in range(2):
        owner.post("/account/password/?next=secret-1", {"old_password": "secret-2", "any_other_field": "secret-3"})
    [attempt] = AccessAttempt.objects.values()
    assert (attempt["failures_since_start"], "secret" in str(attempt)) == (2, False)
