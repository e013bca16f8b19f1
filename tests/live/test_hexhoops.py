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


def chosen(tab):
    return json.loads(tab.page.locator("[name=pick-0]").input_value())


def try_out_a_move(tab):
    """By tap, by button and by key."""
    page = tab.page
    page.locator("[data-card=keep_possession]").click()
    start = chosen(tab)
    # The hexes in reach are drawn nearest first, so he has the Move left to turn on this one.
    beside = page.locator("[data-hex]").nth(1)
    beside.click()
    there = chosen(tab)
    assert ",".join(map(str, there["to"])) == beside.get_attribute("data-hex") != ",".join(map(str, start["to"]))
    beside.click()
    assert chosen(tab)["facing"] != there["facing"]
    page.locator(f"[data-facing='{there['facing']}']").click()
    assert chosen(tab) == there
    page.locator("#court").press("Shift+R")
    assert chosen(tab)["facing"] != there["facing"]
    expect(page.locator(".hex-vision")).to_have_count(1)
    expect(page.locator("[data-note]")).to_contain_text("Move")


def pass_by_tap(tab):
    try_out_a_move(tab)
    tab.page.locator("[data-card=pass]").click()
    receiver = tab.page.locator("#court .offered").last
    receiver.click()
    expect(tab.page.locator("[data-note]")).to_contain_text("% to succeed")
    answer = chosen(tab)
    assert (answer["card"], str(answer["receiver"])) == ("pass", receiver.get_attribute("data-player"))
    assert tab.faults() == []
    return answer


def shift_by_hand(tab):
    tab.page.locator("[data-card=defensive_shift]").click()
    tab.page.locator("[data-facing='4']").click()
    assert chosen(tab)["hexes"] == 2
    tab.page.get_by_label("One hex").check()
    return {"card": "defensive_shift", "direction": 4, "hexes": 1}


def play_the_game(tab):
    """Plays the first second of offense and of defense by hand, and returns those answers. The bot does the rest."""
    to_try, answers = {"offense": pass_by_tap, "defense": shift_by_hand}, []
    while not tab.finished:
        kind = tab.page.locator("#decision").get_attribute("data-kind") if tab.has("#decision") else None
        if kind is None:
            tab.press("Next")
        elif kind in to_try:
            answers.append(to_try.pop(kind)(tab))
            tab.press("Play")
            if len(answers) == 1:
                tab.page.set_viewport_size(PHONE)
                assert tab.faults() == []
        elif to_try and kind not in ("offense", "defense"):
            tab.press(tab.page.locator("#decision [data-confirm], #decision [name=answer]").last)
        else:
            tab.press("Let the bot run this possession")
    # No game to 5 can be won in one possession, so Ann's turn with the ball must have come.
    assert "offense" not in to_try
    return answers


def test_a_coach_builds_a_team_and_plays_a_short_game_to_its_end_and_the_worker_plays_another(site, chromium):
    with site.serving():
        api = site.sign_up("ben")
        teams = [team["id"] for team in api.get("hexhoops/teams/")["results"]]
        queued = api.post("series/", game="hexhoops", decks=teams, options={"target": "5"})

        tab = Player(chromium, site, DESKTOP)
        page = tab.page
        tab.sign_up("Ann")
        build_a_team(tab)
        tab.follow("Play this team")
        page.get_by_label("Target score").select_option("5")
        tab.submit("Play at the board")
        answers = play_the_game(tab)
        tab.follow("Box score")
        tab.sees("possessions")
        assert tab.faults() == []
        decisions = page.request.get(f"{page.url}export/").json()["decisions"]
        assert all({"seat": 0, "answer": answer} in decisions for answer in answers)

        tab.follow("Replay")
        page.get_by_role("link", name="Next possession").click()
        tab.sees("Possession 2:")
        page.goto("/rules/hexhoops/")
        assert (tab.faults(), tab.errors) == ([], [])

        assert (queued["status"], api.outcome(f"series/{queued['id']}/")["status"]) == ("running", "finished")
        assert [one["id"] for one in api.get("series/", game="hexhoops", gm="ben")["results"]] == [queued["id"]]
    assert "Traceback" not in site.log
