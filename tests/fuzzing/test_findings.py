"""Requests that once got a server error, or no JSON."""

import pytest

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
