"""Every kind of page, in Chromium: no script error, no serious accessibility fault, no sideways scrolling."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, Tab

PAGES = (
    "/ /cards/ /cards/1/ /sets/ /sets/1/ /decks/ /decks/1/ /decks/new/ /play/ /history/ /series/1/ "
    "/gms/ann/ /gms/ann/vs/house/ /challenges/new/ /imports/ /rules/ /inbox/ /account/"
)


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone-dark", "desktop-light"])
def test_pages_are_sound(site, chromium, size, scheme):
    site.run("play", "--seed", 1)
    with site.serving():
        tab = Tab(chromium, site, size, color_scheme=scheme)
        tab.sign_up("Ann")
        tab.page.goto("/decks/2/")
        tab.submit("Copy")
        faults = {}
        for path in (tab.page.url, *PAGES.split()):
            assert tab.page.goto(path).status == 200, path
            expect(tab.page.locator("[hx-trigger=load]")).to_have_count(0)
            faults[path] = tab.faults()
        assert {path: found for path, found in faults.items() if found} == {}

        tab.page.goto("/api/v1/docs/")
        tab.sees("/api/v1/accounts/")
        assert tab.errors == []
