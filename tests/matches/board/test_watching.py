import html
import re
from dataclasses import fields

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from matches.board import sitting
from matches.board.services import resign
from matches.games.legends.tiles import Tile
from matches.models import Series
from rules.legends.court import AbilityCard, Club, Compared, Condition, Court, DrawnEvent, Face, Marker
from tests.support.board import agreed, answer, asks, in_game, match_of, play
from tests.support.cast import PASSWORD, text_of
from tests.support.data import ROOT


@pytest.fixture
def series(owner, friend):
    return agreed(owner.gm, friend.gm)


def test_an_unchanged_poll_is_one_query(series, owner, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert owner.get(f"/series/{series.pk}/board/poll/", {"version": series.version}).status_code == 204


def test_an_unchanged_poll_that_must_know_who_asks_is_a_few(series, owner, anonymous, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):
        assert owner.api.get(f"series/{series.pk}/board/", {"version": series.version}).status_code == 204
    anonymous.post("/play/now/")
    private = Series.objects.get(kind="exhibition")
    with django_assert_max_num_queries(3):
        assert anonymous.get(f"/series/{private.pk}/board/poll/", {"version": private.version}).status_code == 204


def polled(visitor, page):
    """What the board's script would be sent next, on this page."""
    address, version = (re.search(f'data-{name}="(.+?)"', page.content.decode())[1] for name in ("poll", "version"))
    return visitor.get(f"{html.unescape(address)}&version={version}")


def test_a_board_that_is_paused_on_a_reveal_still_hears_of_its_turn_and_of_a_resignation(series, owner, friend):
    prompt, given = play(series, until=asks("free_agency"))
    mover, watcher = (owner, friend) if prompt.seat == 0 else (friend, owner)
    page = watcher.get(f"/series/{series.pk}/board/")
    assert (b"data-next" in page.content, b"data-poll-every" in page.content) == (True, True)
    answer(series, prompt.seat, given)
    update = polled(watcher, page)
    assert (update.status_code, b'data-title="Your turn' in update.content) == (206, True)
    resign(series=series, gm=mover.gm)
    assert text_of(polled(watcher, page)) == "The Series has ended"


def test_only_a_board_that_waits_for_a_move_polls_eagerly(series, owner, friend):
    answer(series, 0, series.seats.first().prompt["options"][0])
    pages = [visitor.get(f"/series/{series.pk}/board/").content.decode() for visitor in (owner, friend)]
    assert [re.search(r'data-poll-every="(\d+)', page)[1] for page in pages] == ["400", "2000"]


def test_the_offer_of_a_rematch_appears_on_the_other_board_and_goes_when_it_is_withdrawn(series, owner, friend):
    resign(series=series, gm=friend.gm)
    page = friend.get(f"/series/{series.pk}/board/")
    assert b"data-poll-every" in page.content
    offer = owner.api.post(f"series/{series.pk}/rematch/").json()["id"]
    assert "owner offers a rematch. Accept Decline" in text_of(page := polled(friend, page))
    owner.api.post(f"challenges/{offer}/withdraw/")
    assert "Box score Replay Rematch" in text_of(polled(friend, page))


def test_the_verdict_gives_the_score(series, owner, friend):
    for visitor in (owner, friend):
        visitor.api.post(f"series/{series.pk}/hand-to-bot/")
    score = "{}–{}".format(*sorted((seat.wins for seat in series.seats.all()), reverse=True))
    assert all(f"the Series {score}" in one.reads(f"/series/{series.pk}/board/", after=999) for one in (owner, friend))


def test_nothing_that_only_looks_at_the_board_plays_the_series(series, owner, monkeypatch):
    play(series, until=in_game(2))
    monkeypatch.delattr(sitting, "Match")
    for path in (
        f"/series/{series.pk}/board/",
        f"/series/{series.pk}/board/poll/",
        f"/api/v1/series/{series.pk}/board/",
    ):
        assert owner.get(path).status_code == 200


def test_a_poll_leaves_an_open_prompt_alone(series, friend):
    answer(series, 0, series.seats.first().prompt["options"][0])
    update = friend.get(f"/series/{series.pk}/board/poll/", {"version": series.version, "prompt": 1})
    assert (update.status_code, text_of(update)) == (206, "Your turn")


def test_your_turn_shows_in_the_title_and_the_lists(series, owner, friend):
    answer(series, 0, series.seats.first().prompt["options"][0])
    for visitor, waited_for in ((owner, False), (friend, True)):
        assert visitor.reads(f"/series/{series.pk}/board/").startswith("Your turn") == waited_for
        assert ("Your turn" in visitor.reads("/play/")) == ("Your turn" in visitor.reads("/")) == waited_for
        assert visitor.api.get("series/waiting/").json()["count"] == waited_for


def test_matchups_come_one_at_a_time_with_their_arithmetic_and_no_score_ahead_of_them(series, anonymous):
    play(series, until=asks("free_agency"))
    after, shown, sums = 0, [], []
    while step := re.search(
        r'data-next[^>]*after=(\d+)"',
        page := anonymous.get(f"/series/{series.pk}/board/", {"after": after}).content.decode(),
    ):
        after = step[1]
        if title := re.search(r"<h2>(PG|SG|SF|PF|C) · ", page):
            shown.append((title[1], page.count('class="value"'), "<b>0–0</b>" in page))
            sums += re.findall(r'class="sum"><span>(.+?) =</span> <strong>(.+?)<', page)
    assert shown == [(name, 2 * count, True) for count, name in enumerate(("PG", "SG", "SF", "PF", "C"), 1)]
    assert sums == [("18.5 + 2.0", "20.5")]


def test_one_click_starts_a_series_for_a_visitor_who_keeps_it_on_signing_up(anonymous, stranger):
    page = anonymous.submits("/play/now/")
    assert page.startswith("Your turn · Newcomer against House")
    assert ("Keep one GM ability" in page, "the higher figure scores" in page, "%" in page) == (True, True, False)
    series = Series.objects.get()
    assert "Your turn" in anonymous.reads("/")
    assert stranger.get(f"/series/{series.pk}/board/").status_code == 404
    anonymous.submits("/sign-up/", username="Dee", password=PASSWORD)
    assert anonymous.reads(f"/series/{series.pk}/board/").startswith("Your turn · Dee against House")
    assert Series.objects.get().kind == "exhibition"


def test_a_visitor_keeps_it_on_signing_in_too(anonymous, owner):
    anonymous.post("/play/now/")
    with CaptureQueriesContext(connection) as queries:
        anonymous.submits("/sign-in/", username="owner", password=PASSWORD)
    # In the order in which a move locks them, or the two could deadlock.
    assert re.findall(r'UPDATE "matches_(series|seat)"', str([one["sql"] for one in queries])) == ["series", "seat"]
    assert owner.api.get("series/waiting/").json()["count"] == 1


def test_there_is_a_limit_to_series_under_way(owner, monkeypatch):
    monkeypatch.setattr("matches.board.services.MOST_RUNNING", 1)
    owner.post("/play/now/")
    assert "must finish or resign one first" in owner.submits("/play/now/")


def test_staff_cannot_read_a_prompt_in_the_admin(series, staff):
    page = staff.get(f"/admin/matches/series/{series.pk}/change/").content.decode()
    assert str(series) in page
    assert [key for seat in series.seats.all() for key in seat.prompt["options"] if key in page] == []


def test_a_card_that_free_throws_overrode_is_shown_to_have_had_no_effect(owner, friend, anonymous):
    def overridden(event):
        return event.kind == "matchup" and event.data["stat"] == "free_throws" and all(event.data["keys"])

    series = agreed(owner.gm, friend.gm, seed=1)
    play(series, until=lambda match, _prompt: any(map(overridden, match.events)))
    place = [*map(overridden, (event for event in match_of(series).events if event.only is None))].index(True)
    assert "no effect, since Free Throws decides" in anonymous.reads(f"/series/{series.pk}/board/", after=place)


def test_a_cards_name_stays_text_on_the_court():
    tile = Tile(0, Face(1, '<i>"Al" <u>', "", "<s>", "", None, None), ('"><q', "#fff"), tag="<a>")
    assert re.findall(r"<[iusqa]\b", tile.html) == []


def test_the_fields_of_legends_view_are_those_that_the_manual_lists(series, owner):
    manual = (ROOT / "docs/playing-by-api.md").read_text()
    for shape in (Court, Club, Face, Marker, DrawnEvent, AbilityCard, Condition, Compared):
        row = next(line for line in manual.splitlines() if line.startswith(f"| {shape.__name__} |"))
        assert sorted(re.findall(r"\*\*(\w+)\*\*", row)) == sorted(field.name for field in fields(shape))
    assert [*owner.api.get(f"series/{series.pk}/board/").json()["view"]] == [field.name for field in fields(Court)]
