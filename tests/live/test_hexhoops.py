"""Hex Hoops in Chromium, against the real server. Nothing here depends on how the dice fall."""

import json

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.playing import Player


def build_a_team(tab):
    tab.page.goto("/hexhoops/teams/")
    tab.follow("New team")
    layups = tab.page.get_by_role("group", name="Copies of Layup")
    layups.get_by_label("3").check()
    tab.sees("Take out 1")
    tab.page.get_by_role("group", name="Copies of Dunk").get_by_label("0").check()
    tab.sees("30 of 30 cards")
    assert tab.faults() == []
    tab.submit("Save the team", {"Name": "Rim Runners"})
    tab.sees("Layup ×3")


def move_the_ball_handler(tab):
    """By tap, by button and by key. Returns the answer that the court made of it."""
    page = tab.page

    def chosen():
        return json.loads(page.locator("[name=pick-0]").input_value())

    page.locator("[data-card=keep_possession]").click()
    start = chosen()
    # The hexes in reach are drawn nearest first, so he has the Move left to turn on this one.
    beside = page.locator("[data-hex]").nth(1)
    beside.click()
    there = chosen()
    assert ",".join(map(str, there["to"])) == beside.get_attribute("data-hex") != ",".join(map(str, start["to"]))
    beside.click()
    assert chosen()["facing"] != there["facing"]
    page.locator(f"[data-facing='{there['facing']}']").click()
    assert chosen() == there
    page.locator("#court").press("r")
    assert chosen()["facing"] != there["facing"]
    expect(page.locator(".hex-vision")).to_have_count(1)
    expect(page.locator("[data-note]")).to_contain_text("Move")
    answer = chosen()
    assert tab.faults() == []
    tab.press("Play")
    return answer


def test_a_coach_builds_a_team_and_plays_a_short_game_to_its_end(site, chromium):
    with site.serving():
        tab = Player(chromium, site, DESKTOP)
        page = tab.page
        tab.sign_up("Ann")
        build_a_team(tab)
        tab.follow("Play this team")
        page.get_by_label("Target score").select_option("5")
        tab.submit("Play at the board")
        tab.press("Reveal")

        # No game to 5 can be won in one possession, so Ann's turn with the ball must come.
        while not tab.has("[data-kind=offense]"):
            assert tab.move()
        answer = move_the_ball_handler(tab)

        page.set_viewport_size(PHONE)
        assert tab.faults() == []
        while not tab.finished:
            tab.press("Next" if tab.has("[data-next]") else "Let the bot run this possession")
        tab.follow("Box score")
        tab.sees("possessions")
        assert tab.faults() == []
        assert {"seat": 0, "answer": answer} in page.request.get(f"{page.url}export/").json()["decisions"]

        tab.follow("Replay")
        page.get_by_role("link", name="Next possession").click()
        tab.sees("Possession 1:")
        page.goto("/rules/hexhoops/")
        assert (tab.faults(), tab.errors) == ([], [])
