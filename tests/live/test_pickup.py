"""PICKUP in Chromium, against the real server and worker. Nothing here depends on how the cards or the dice fall."""

import re

from playwright.sync_api import expect

from tests.cards.pickup.samples import SHEET
from tests.support.browser import DESKTOP, PHONE
from tests.support.playing import Player


def move_a_card(tab):
    """Chooses the right lane's card for the left lane, and sees the two change places."""
    shown = tab.page.locator(".lane-choice .chosen:visible .head b")
    left, middle, right = shown.all_inner_texts()
    tab.page.get_by_role("group", name="Left lane").get_by_role("radio", name=right).check()
    expect(shown).to_have_text([right, middle, left])
    tab.press("Take the court")
    return [right, middle, left]


def take_the_first_choice(tab):
    tab.press("Skip ahead" if tab.has("[data-next]") else tab.page.locator("[name=answer], [data-confirm]").first)


def test_a_whole_series_by_phone_and_then_a_draft_of_imported_cards(site, chromium):
    with site.serving():
        api = site.sign_up("ben")
        queued = api.post("series/", game="pickup", options={"format": "drafted"})

        tab = Player(chromium, site, PHONE, color_scheme="dark")
        tab.page.goto("/rules/")
        tab.page.get_by_role("button", name="More").click()
        tab.follow("Games")
        tab.submit("Play a bot now: PICKUP")
        assert tab.faults() == []
        lanes = move_a_card(tab)
        expect(tab.page.get_by_role("list", name=re.compile("lanes")).last.locator(".head b")).to_have_text(lanes)
        shots = tab.page.get_by_role("button", name=re.compile(r"^Shoot.*\d+% · \d+ pt"))
        while not shots.count():
            assert tab.move()
        tab.press(shots.first)
        tab.sees("A roll of")
        while not tab.finished:
            take_the_first_choice(tab)
        tab.follow("Box score")
        tab.sees("Game 2")
        tab.follow("Replay")
        tab.page.get_by_role("link", name="End", exact=True).click()
        tab.sees("wins the Series")

        tab.page.set_viewport_size(DESKTOP)
        tab.page.emulate_media(color_scheme="light")
        tab.sign_up("Ann")
        tab.page.goto("/rules/pickup/")
        assert tab.faults() == []
        tab.follow("import its cards")
        tab.submit("Import", {"Name of the set": "Shoebox", "Or paste the rows": SHEET})
        tab.sees("Café Olé")
        assert tab.faults() == []
        tab.follow("Play with these cards")
        tab.page.get_by_label("Teams").select_option("drafted")
        tab.page.get_by_label("Opposing bot").select_option("strong")
        tab.submit("Play at the board")
        # The bot picks in a job, and its answer redraws the board, so each pick waits for the buttons to come back.
        for _ in range(2):
            picks = tab.page.get_by_role("button", name=re.compile("^Pick"))
            expect(picks.first).to_be_visible()
            tab.press(picks.first)
        tab.sees(re.compile("Pick a card|Choose your lanes"))
        assert tab.errors == []

        assert (queued["status"], api.outcome(f"series/{queued['id']}/")["status"]) == ("running", "finished")
        assert [one["id"] for one in api.get("series/", game="pickup", gm="ben")["results"]] == [queued["id"]]
    assert "Traceback" not in site.log
