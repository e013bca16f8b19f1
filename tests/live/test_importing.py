"""Two ways to a first Tier Mode deck, for a GM who is not staff, in Chromium."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, Tab
from tests.support.data import real_data
from tests.support.site import Api


def builds_a_legal_tier_deck(tab):
    tab.follow("Build a deck from this set")
    tab.submit("Choose cards")
    tab.page.get_by_role("button", name="Complete my deck").click()
    tab.sees("20 of 20 cards")
    expect(tab.page.get_by_text("Legal", exact=True).first).to_be_visible()
    expect(tab.page.locator(".meter.tier-B")).to_be_visible()


def arrives(tab, text):
    """The page that a worker's job ends in has loaded, and is sound."""
    tab.sees(text)
    tab.page.wait_for_load_state()
    assert tab.faults() == []


def test_a_gm_imports_a_sheet_makes_a_set_and_builds_a_deck_and_nobody_elses_cards_change(site, chromium):
    sheet = real_data("sheets/bbref-2004-totals.csv")
    with site.serving():
        before = Api(site.url).get("cards/", page_size=500)
        tab = Tab(chromium, site, DESKTOP)
        tab.sign_up("Ann")
        tab.page.goto("/imports/")
        tab.page.get_by_label("Sheet", exact=True).set_input_files(sheet)
        tab.submit("Preview")
        arrives(tab, "does not say its season")
        tab.submit("Read it again", {"Season": "2003-04"})
        arrives(tab, "Nothing is saved yet")
        tab.sees("442")
        tab.submit("Import")
        arrives(tab, "Imported.")
        tab.follow("Make a set from this season")
        tab.submit("Make the set")
        tab.sees("2003-04 Season Set")
        builds_a_legal_tier_deck(tab)

        tab.page.goto("/imports/")
        tab.submit("Preview", {"Or paste a table": "1 Tracy McGrady\n2 Yao Mnig"})
        arrives(tab, "name its set")
        tab.submit("Read it again", {"Set": "2003-04 Mine"})
        arrives(tab, "Nothing is saved yet")
        tab.submit("Import")
        arrives(tab, "Imported.")
        tab.follow("Review the names")
        assert tab.faults() == []
        tab.submit("Yao Ming")
        tab.sees("Yao Mnig is linked to Yao Ming")
        assert Api(site.url).get("cards/", page_size=500) == before
        assert tab.errors == []


def test_a_gm_with_a_phone_types_twenty_cards_in_and_builds_a_deck(site, chromium):
    with site.serving():
        before = Api(site.url).get("cards/", page_size=500)
        tab = Tab(chromium, site, PHONE, color_scheme="dark")
        page = tab.page
        tab.sign_up("Bea")
        page.goto("/shoebox/")
        tab.submit("Start typing", {"Which set?": "2004-05 Topps"})
        page.get_by_label("Name", exact=True).fill("mcgr")
        page.get_by_role("button", name="Tracy McGrady").click()
        expect(page.get_by_label("PTS", exact=True)).to_have_value("28.0")
        tab.submit("Save and next")
        tab.sees("Saved Tracy McGrady")

        page.get_by_label("Totals").check()
        for place, name in enumerate(f"{letter * 3} {letter * 5}".title() for letter in "bcdfghjklmnpqrstvwx"):
            page.get_by_label("Name", exact=True).fill(name)
            for figure in (80, 1000 if place < 4 else 500, 120, 240, 40, 16 if place else 480):
                page.keyboard.press("Enter")
                page.keyboard.insert_text(str(figure))
            if not place:
                tab.sees("12.5 PPG")
                tab.submit("Save and next")
                tab.sees("6.0 BPG would be among the highest ever")
                assert tab.faults() == []
            tab.submit("Save and next" if place else "It is right: save it")
            tab.sees(f"Saved {name}")
        builds_a_legal_tier_deck(tab)
        assert Api(site.url).get("cards/", page_size=500) == before
        assert tab.errors == []
