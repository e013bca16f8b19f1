import re

import pytest

from accounts.lockout import LockingBackend
from accounts.models import GM, ApiToken, User
from accounts.staff import invite_first_staff
from tests.support.cast import PASSWORD


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [
        ("OWNER", PASSWORD, "The name OWNER is taken."),
        ("house", PASSWORD, "The name house is taken."),
        ("two words", PASSWORD, "without spaces"),
        ("ann", "password", "too common"),
    ],
)
def test_sign_up_says_what_is_wrong_and_keeps_the_name(owner, anonymous, name, password, message):
    page = anonymous.post("/sign-up/", {"username": name, "password": password}).content.decode()
    assert message in page
    assert f'value="{name}"' in page
    assert User.objects.count() == 1


@pytest.mark.parametrize(("onward", "lands"), [("/decks/new/", "/decks/new/"), ("//elsewhere.invalid/", "/")])
def test_sign_up_leads_on_only_within_the_site(anonymous, onward, lands):
    assert anonymous.post(f"/sign-up/?next={onward}", {"username": "ann", "password": PASSWORD}).url == lands


def test_sign_in_is_blind_to_the_case_of_the_name(owner, anonymous):
    assert "Your decks" in anonymous.submits("/sign-in/", username="Owner", password=PASSWORD)


def test_names_that_make_the_same_slug_get_different_pages(anonymous):
    for name in ("a.j", "aj", "大姚"):
        anonymous.api.post("accounts/", {"username": name, "password": PASSWORD})
    assert list(GM.objects.filter(kind="member").values_list("slug", flat=True)) == ["aj", "aj-2", "gm"]


def test_a_token_is_shown_once_stored_hashed_and_revocable(owner, anonymous):
    secret = re.search(r"cc_\S+", owner.submits("/account/", name="script"))[0]
    assert secret not in owner.reads("/account/") + str(list(ApiToken.objects.values()))
    anonymous.api.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert anonymous.api.get("accounts/me/").json()["name"] == "owner"
    owner.post(f"/account/tokens/{ApiToken.objects.get(name='script').pk}/revoke/")
    assert "revoked" in anonymous.api.get("accounts/me/").json()["detail"]


def test_only_the_latest_staff_link_works_and_only_once(anonymous):
    earlier, latest = invite_first_staff(), invite_first_staff()
    for name, token in (("early", earlier), ("boss", latest), ("late", latest)):
        anonymous.post(f"/sign-up/staff/{token}/", {"username": name, "password": PASSWORD})
    assert list(User.objects.values_list("username", "is_staff")) == [("boss", True)]
    assert invite_first_staff() is None
    assert b"has been used" in anonymous.get(f"/sign-up/staff/{latest}/").content


def test_an_ended_session_sends_the_whole_tab_to_sign_in(anonymous):
    response = anonymous.post("/decks/1/build/", headers={"HX-Current-URL": "http://testserver/decks/1/build/"})
    assert response["HX-Redirect"] == "/sign-in/?next=/decks/1/build/"


def test_one_query_finds_a_signed_in_user_and_their_gm(owner, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert LockingBackend().get_user(owner.gm.user_id).gm == owner.gm


def test_the_name_that_staff_gave_a_member_is_taken(owner, anonymous):
    GM.objects.filter(pk=owner.gm.pk).update(name="Émile")
    page = anonymous.post("/sign-up/", {"username": "émile", "password": PASSWORD}).content.decode()
    assert "The name émile is taken." in page
