import re
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory

from accounts import limits
from accounts.clients import client_address
from accounts.models import GM, User
from matches.challenges.services import send_challenge
from matches.leagues.seasons import start_season
from matches.models import Challenge
from tests.support.cast import PASSWORD, Visitor, text_of
from tests.support.catalogue import starter
from tests.support.data import ROOT
from tests.support.results import league_of


def refused(response):
    assert response.status_code == 429
    assert 0 < int(response["Retry-After"]) <= limits.HOUR
    return text_of(response)


def sheet(content=b"Player\nYao Ming"):
    return SimpleUploadedFile("sheet.csv", content)


def test_the_page_and_the_api_share_one_count_and_the_page_keeps_what_was_typed(anonymous, settings):
    settings.LIMITS = {"sign-ups": 1}
    assert anonymous.api.post("accounts/", {"username": "ann", "password": PASSWORD}).status_code == 201
    page = anonymous.post("/sign-up/", {"username": "ben", "password": PASSWORD})
    assert "its limit of new accounts: 1 an hour. Try again in" in refused(page)
    assert b'value="ben"' in page.content
    assert "Try again in" in refused(anonymous.api.post("accounts/", {"username": "cy", "password": PASSWORD}))
    assert anonymous.post("/sign-up/", {"username": "dee", "password": PASSWORD}, REMOTE_ADDR="192.0.2.9").url == "/"
    assert sorted(User.objects.values_list("username", flat=True)) == ["ann", "dee"]


def test_a_class_behind_one_address_signs_up(anonymous):
    made = [anonymous.api.post("accounts/", {"username": f"pupil{n}", "password": PASSWORD}) for n in range(40)]
    assert {response.status_code for response in made} == {201}


def test_a_count_lapses_after_an_hour(owner, settings, monkeypatch):
    settings.LIMITS = {"challenges": 1}
    challenge = {"deck": starter().pk, "kind": "played"}
    assert [owner.api.post("challenges/", challenge).status_code for _ in range(2)] == [201, 429]
    later = time.time() + limits.HOUR + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert owner.api.post("challenges/", challenge).status_code == 201


def test_each_gm_has_a_count_and_a_command_has_none(owner, friend, settings):
    settings.LIMITS = {"challenges": 1}
    for _ in range(2):
        send_challenge(gm=owner.gm, deck=starter())
    answers = [
        who.api.post("challenges/", {"deck": starter().pk, "kind": "played"}).status_code
        for who in (owner, owner, friend)
    ]
    assert (answers, Challenge.objects.count()) == ([201, 429, 201], 4)


@pytest.mark.parametrize(("limit", "elsewhere"), [("visitors", 302), ("all-visitors", 429)])
def test_visitors_are_limited(anonymous, settings, limit, elsewhere):
    settings.LIMITS = {limit: 1}
    anonymous.post("/play/now/")
    assert "Members can still play" in refused(Visitor(None).post("/play/now/"))
    assert GM.objects.filter(kind="visitor").count() == 1
    assert Visitor(None).post("/play/now/", REMOTE_ADDR="192.0.2.9").status_code == elsewhere


def test_games_against_bots_are_limited(anonymous, settings):
    settings.LIMITS = {"bot-games": 1}
    anonymous.post("/play/now/")
    assert "1 Series against bots" in refused(anonymous.post("/play/now/"))


def test_every_kind_of_sheet_counts_as_an_upload(owner, settings):
    settings.LIMITS = {"uploads": 1}
    assert owner.api.post("imports/", {"file": sheet(), "set": "2003-04 A"}, format="multipart").status_code == 202
    for route in ("imports/", "result-imports/", "pickup/sets/"):
        body = {"file": sheet(), "name": "Mine"}
        assert "may upload" in refused(owner.api.post(route, body, format="multipart")), route


def test_every_kind_of_job_counts(owner, friend, settings):
    settings.LIMITS = {"jobs": 1}
    league = league_of(owner.gm, friend.gm)
    start_season(gm=owner.gm, league=league)
    odds = {"deck": starter().pk, "against": starter().pk, "series": 100}
    assert owner.api.post("studies/odds/", odds).status_code == 202
    refused(owner.api.post("studies/odds/", odds))
    refused(owner.api.post(f"leagues/{league.pk}/seasons/1/simulate/"))
    refused(owner.api.post("series/", {"decks": [starter().pk] * 2}))
    refused(owner.api.post("imports/", {"file": sheet()}, format="multipart"))
    refused(owner.api.post("result-imports/", {"file": sheet()}, format="multipart"))


def test_reports_are_limited(owner, friend, settings):
    settings.LIMITS = {"reports": 1}
    owner.post("/report/gm/friend/", {"reason": "Rude."})
    assert "Still rude." in refused(owner.post("/report/gm/friend/", {"reason": "Still rude."}))


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs/security.md").read_text()
    stated = dict(re.findall(r"^\| `([a-z-]+)` \| ([\d,]+) \|", manual, re.MULTILINE))
    assert stated == {one.name: f"{one.usual:,}" for one in limits.EVERY_LIMIT}


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2, 192.0.2.3", "192.0.2.2"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "192.0.2.1:4711", "192.0.2.1"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "[2001:db8:1:2:3:4:5:6]:4711", "2001:db8:1:2::"),
    ],
)
def test_a_forwarded_address_is_believed_only_as_far_as_there_are_proxies(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    assert client_address(RequestFactory().get("/", headers={"X-Forwarded-For": forwarded})) == address


def test_a_limit_of_one_is_in_the_singular(owner, settings):
    for most, said in ((1, "1 time in an hour"), (2, "2 times in an hour")):
        settings.LIMITS = {"exports": most}
        answers = [owner.api.get("accounts/me/export/") for _ in range(2)]
        assert said in answers[-1].json()["detail"]
