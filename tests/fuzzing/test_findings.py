"""Requests that once got a server error, or no JSON."""

import pytest

from cards.models import Player, SeasonLine
from matches.results.sheets.api import AnswersSerializer
from tests.support.catalogue import copy_of_starter
from tests.support.results import logged

JSON, FORM = "application/json", "application/x-www-form-urlencoded"


@pytest.mark.parametrize(
    ("body", "content_type", "status", "why"),
    [
        ("[" * 100_000, JSON, 400, "nested too deeply"),
        ("cards=1&" * 2000, FORM, 400, "up to 1,000 fields"),
        ("cards=" + "1" * 3_000_000, FORM, 413, "up to 2.5 MB"),
    ],
    ids=["deep", "many", "large"],
)
def test_a_body_beyond_reason_is_refused_in_json(owner, body, content_type, status, why):
    response = owner.api.post("decks/", body, content_type=content_type)
    assert (response.status_code, why in response.json()["detail"]) == (status, True)


def test_a_correction_cannot_leave_out_a_games_points(owner, friend):
    response = owner.api.patch(f"results/{logged(owner.gm, friend.gm).pk}/", {"games": [{"home": 0}]})
    assert (response.status_code, "points" in str(response.json()["games"])) == (400, True)


@pytest.mark.parametrize("route", ["tables/", "password-resets/", "accounts/me/email/"])
def test_options_is_answered(owner, route):
    assert owner.api.options(route).status_code == 200


def test_a_player_with_a_season_line_can_be_read(anonymous):
    player = Player.objects.earliest("id")
    SeasonLine.objects.create(player=player, year=1950, games=1, teams="BOS NYK")
    assert ["BOS", "NYK"] in [line["teams"] for line in anonymous.api.get(f"players/{player.pk}/").json()["lines"]]


def test_a_version_too_large_for_the_database_is_merely_stale(owner):
    assert owner.api.post(f"decks/{copy_of_starter(owner.gm).pk}/undo/", {"version": 10**30}).status_code == 409


@pytest.mark.parametrize(("key", "valid"), [("Ben", True), ("B\0en", False)], ids=["plain", "null"])
def test_the_keys_of_an_imports_answers_must_be_text(key, valid):
    for answers in ({"names": {key: "guest"}}, {"mended": {"2": {key: "3-1"}}}):
        assert AnswersSerializer(data=answers).is_valid() == valid
