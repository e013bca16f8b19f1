"""A newcomer's whole path, in Chromium, against the real server and worker."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, Tab
from tests.support.data import ROOT

TWENTY = (ROOT / "decks/data/2-class-of-2004.txt").read_text().split("\n\n")[1].splitlines()


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_newcomer_builds_a_tier_deck_plays_a_series_and_finds_it_in_the_history(site, chromium, size):
    with site.serving():
        tab = Tab(chromium, site, size)
        page = tab.page
        page.goto("/")
        tab.follow("Build your first deck")
        tab.submit("Sign up", {"GM name": "Ann", "Password": "pick-and-roll-9"})
        page.get_by_label("Set", exact=True).select_option(label="2003-04 Starter")
        tab.submit("Choose cards", {"Name": "First Five"})
        tab.sees("5, plus 1 that this set cannot fill in Tier A")

        for held, name in enumerate(TWENTY, 1):
            page.get_by_role("button", name=f"Add {name}").click()
            tab.sees(f"{held} of 20 cards")
        page.get_by_role("button", name="Add Dirk Nowitzki").click()
        expect(page.locator("#said")).to_have_text("Tier B is full, at 6 of 6.")
        page.get_by_role("button", name="Make Kobe Bryant the star").click()
        page.get_by_role("button", name="Make Kobe Bryant the star", pressed=True).wait_for()

        tab.follow("Play this deck")
        tab.submit("Simulate the Series")
        tab.sees("Game 3")
        tab.sees("★ Kobe Bryant")
        page.get_by_text("Play-by-play").last.click()
        tab.sees(re.compile(r"(Ann|House) wins the Series 3–[012]"))
        series = page.url

        tab.follow("Records")
        tab.follow("History")
        tab.follow("First Five")
        assert (page.url, tab.errors) == (series, [])
    assert "Traceback" not in site.log


def test_clicks_faster_than_the_server_are_all_saved_and_keep_the_search(site, chromium):
    with site.serving():
        tab = Tab(chromium, site)
        tab.sign_up("Ann")
        tab.page.goto("/decks/new/")
        tab.submit("Choose cards")
        tab.page.get_by_label("Tier", exact=True).select_option("D")
        expect(tab.page.locator("#pool .tier-B")).to_have_count(0)
        tab.page.evaluate("[...document.querySelectorAll('#pool li button')].slice(0, 6).forEach(add => add.click())")
        tab.sees("6 of 20 cards")
        expect(tab.page.locator("#pool .tier-B")).to_have_count(0)


def test_two_gms_agree_to_a_series_and_see_it_in_their_rivalry(site, chromium):
    with site.serving():
        ann, ben = Tab(chromium, site), Tab(chromium, site, PHONE)
        ann.sign_up("Ann")
        ben.sign_up("Ben")
        ann.follow("Play")
        ann.follow("Challenge a GM")
        ann.page.get_by_label("Bots coach both decks").check()
        ann.submit("Send the challenge", {"Opponent's GM name": "ben"})
        ben.follow("Inbox")
        ben.follow("Ann challenges you in Tier Mode.")
        ben.submit("Accept")
        ben.sees("Game 3")
        ben.follow("Your rivalry")
        assert ben.page.locator(".score").inner_text() in ("1–0", "0–1")
        assert ann.errors + ben.errors == []


def test_the_first_start_prints_a_link_that_makes_the_staff_account_once(new_site, chromium):
    with new_site().serving() as site:
        link = re.search(r"http\S+/staff/\S+", site.log)[0]
        tab = Tab(chromium, site)
        tab.page.goto(link)
        tab.submit("Sign up", {"GM name": "Boss", "Password": "pick-and-roll-9"})
        tab.page.goto("/admin/")
        tab.sees("Site administration")
        assert tab.page.goto(link).status == 404
