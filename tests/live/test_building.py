"""Searching, building, sharing and printing, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, Tab

SIZES = pytest.mark.parametrize(
    ("size", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone-dark", "desktop-light"]
)
LAKERS = ("Kobe Bryant", "Shaquille O'Neal", "Karl Malone", "Gary Payton", "Derek Fisher", "Devean George")
PIXELS_A_MILLIMETRE = 96 / 25.4


def press(tab, name):
    tab.page.get_by_role("button", name=name, exact=True).click()


def holds(tab, count):
    expect(tab.page.locator("#held h2")).to_have_text(f"{count} cards")


def start(tab, deck_format, **choices):
    tab.page.goto("/decks/new/")
    tab.page.get_by_label(deck_format).check()
    for label, option in choices.items():
        tab.page.get_by_label(label, exact=True).select_option(label=option)
    tab.submit("Choose cards")


def is_legal(tab):
    expect(tab.page.locator("#held [role=status]")).to_have_text("Legal")
    assert tab.faults() == []


def build_in_set_mode(tab):
    start(tab, "Set Mode", Set="1986-87 Starter")
    tab.page.get_by_label("Search cards").fill("manut boll")
    tab.sees("These names are close")
    expect(tab.page.locator("#pool li")).to_have_count(1)
    press(tab, "Add Manute Bol")
    holds(tab, "1 of 20")
    press(tab, "Complete my deck")
    holds(tab, "20 of 20")
    press(tab, "Undo")
    holds(tab, "1 of 20")
    press(tab, "Complete my deck")
    holds(tab, "20 of 20")
    tab.sees("Decides 35% of matchups")
    tab.page.get_by_role("link", name="Deal a team").click()
    expect(tab.page.locator("#sample .card")).to_have_count(8)
    is_legal(tab)


def build_in_team_mode(tab):
    start(tab, "Team Mode", Team="Los Angeles Lakers", Year="2003-04")
    for held, name in enumerate(LAKERS, 1):
        press(tab, f"Add {name}")
        holds(tab, f"{held} of 8")
    tab.follow("Add a card I own")
    tab.submit("Add, then another", {"Player": "Ann Other", "Set": "Hoops"})
    tab.sees("Ann Other cannot be played")
    assert tab.faults() == []
    figures = {"PPG": "9.1", "APG": "2", "RPG": "3", "SPG": "0.4", "BPG": "0.1"}
    tab.submit("Add, then another", figures)
    tab.sees("Ann Other, 2003-04 Hoops, is in the deck")
    tab.page.get_by_text("The figures on its back").click()
    tab.submit("Add, and go back", {"Player": "Ben Other", "Set": "2003-04 Topps", **figures})
    is_legal(tab)


def build_in_tier_mode_from_a_list(tab):
    tab.page.goto("/decks/paste/")
    tab.page.get_by_label("Set", exact=True).select_option(label="2003-04 Starter")
    tab.submit("Make the deck", {"Deck list": "1. O’NEAL, Shaquille\n\n2. Tracy McGready\n3. #31"})
    tab.sees("Shaquille O'Neal is on line 1 already")
    assert tab.faults() == []
    tab.page.get_by_role("radio", name="Tracy McGrady").check()
    tab.submit("Go on with these")
    holds(tab, "2 of 20")
    press(tab, "Complete my deck")
    is_legal(tab)


@SIZES
def test_a_deck_is_built_in_each_format_and_every_page_about_it_is_sound(site, chromium, size, scheme):
    with site.serving():
        tab = Tab(chromium, site, size, color_scheme=scheme)
        tab.sign_up("Ann")
        build_in_set_mode(tab)
        build_in_team_mode(tab)
        build_in_tier_mode_from_a_list(tab)
        deck = tab.page.url.removesuffix("build/")

        tab.page.goto("/rulesets/")
        faults = {"/rulesets/": tab.faults()}
        tab.submit("Make house rules")
        faults["the rules editor"] = tab.faults()
        tab.submit("Save the rules", {"Tier 1: limit": "2"})
        faults["house rules"] = tab.faults()
        for path in (
            *("/cards/?view=table&q=tier:B", "/cards/?q=tier:Z", "/cards/syntax/", "/players/1/", "/teams/"),
            *("/teams/LAL/?q=kobe", "/collection/", "/decks/mine/"),
            *(deck + page for page in ("details/", "versions/", "versions/1/", "compare/?with=2", "sheet/")),
        ):
            assert tab.page.goto(path).status == 200, path
            expect(tab.page.locator("[hx-trigger=load]")).to_have_count(0)
            faults[path] = tab.faults()
        assert ({path: found for path, found in faults.items() if found}, tab.errors) == ({}, [])
    assert "Traceback" not in site.log


def tab_to(page, name):
    """Presses Tab until the focus is on something of this name."""
    for _ in range(200):
        page.keyboard.press("Tab")
        if page.evaluate(
            "name => [document.activeElement.ariaLabel, document.activeElement.innerText].includes(name)", name
        ):
            return
    raise AssertionError(f"Tab never reaches {name}")


def test_a_deck_is_built_by_keyboard_alone(site, chromium):
    with site.serving():
        tab = Tab(chromium, site)
        page, keys = tab.page, tab.page.keyboard
        tab.sign_up("Ann")
        page.goto("/decks/new/?set=2")
        tab_to(page, "Choose cards")
        with page.expect_navigation(wait_until="load"):
            keys.press("Enter")

        keys.press("ArrowDown")
        keys.press("/")
        keys.press("ArrowDown")
        keys.press("ArrowDown")
        keys.press("Enter")
        holds(tab, "1 of 20")
        expect(page.locator("#pool .held button")).to_be_focused()
        keys.press("u")
        holds(tab, "0 of 20")

        keys.press("/")
        keys.type("nash")
        keys.press("Enter")
        holds(tab, "1 of 20")
        keys.press("Control+z")
        holds(tab, "0 of 20")
        for held, name in enumerate(("yao", "shaq", "nowitski"), 1):
            keys.type(name)
            keys.press("Enter")
            holds(tab, f"{held} of 20")
        page.wait_for_url(re.compile("q=nowitski"))
        expect(page.locator("#pool li")).to_have_text([re.compile("Dirk Nowitzki")])
        tab_to(page, "Make Yao Ming the star")
        keys.press("Enter")
        expect(page.get_by_role("button", name="Make Yao Ming the star", pressed=True)).to_be_focused()
        tab_to(page, "Complete my deck")
        keys.press("Enter")
        holds(tab, "20 of 20")
        expect(page.get_by_role("link", name="Play this deck")).to_be_focused()
        assert tab.errors == []


def test_controls_write_the_query_a_stale_tab_keeps_its_change_and_cards_print_at_their_size(site, chromium):
    with site.serving():
        tab = Tab(chromium, site)
        page, box = tab.page, tab.page.get_by_label("Search cards")
        tab.sign_up("Ann")
        page.goto("/cards/?q=kobe+or+yao+or+bird")
        page.get_by_label("Set", exact=True).select_option("2003-04 Starter")
        expect(box).to_have_value('(kobe or yao or bird) set:"2003-04 Starter"')
        expect(page.locator("#found .card")).to_have_count(2)
        page.get_by_label("Table").check()
        page.get_by_role("button", name="Sort by BPG").click()
        expect(page.locator("#found tbody th")).to_have_text(["Yao Ming", "Kobe Bryant"])
        page.reload()
        expect(page.get_by_label("Sort by", exact=True)).to_have_value("bpg")
        press(tab, "Own Yao Ming")
        tab.sees("✓ Owned")
        box.fill("is:owned tier:")
        expect(page.locator("#mistake mark")).to_have_text("tier:")
        expect(page.locator("#found tbody tr")).to_have_count(2)
        box.fill("is:owned tier:c")
        expect(page.locator("#found tbody th")).to_have_text(["Yao Ming"])
        expect(page.get_by_label("Tier", exact=True)).to_have_value("C")

        start(tab, "Set Mode", Set="2003-04 Starter")
        other = page.context.new_page()
        other.goto(page.url)
        other.get_by_role("button", name="Add Kobe Bryant").click()
        expect(other.locator("#held h2")).to_have_text("1 of 20 cards")
        other.close()
        press(tab, "Add Yao Ming")
        tab.sees("Not saved: the deck has been changed in another tab or program. Added #4 Kobe Bryant.")
        press(tab, "Make my change now")
        holds(tab, "2 of 20")

        def sheets(paper):
            return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))

        page.goto("/decks/1/sheet/")
        assert (sheets("A4"), sheets("Letter")) == (1, 1)
        tab.follow("Win Condition, Event and Ability cards")
        assert (sheets("A4"), sheets("Letter"), tab.faults()) == (10, 10, [])
        page.emulate_media(media="print")
        measured = page.locator(".playing-card").evaluate_all(
            "cards => cards.map(it => [it.offsetWidth, it.scrollHeight])"
        )
        assert [[round(side / PIXELS_A_MILLIMETRE) for side in sides] for sides in measured] == [[63, 88]] * 90
        assert tab.errors == []
