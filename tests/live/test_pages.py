"""Every kind of page, in Chromium: no script error, no serious accessibility fault, no sideways scrolling."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, Tab

# Axe is the slow part, so it reads each page in one of the two looks.
ON_A_PHONE_IN_THE_DARK = (
    "/ /cards/1/ /sets/ /decks/1/ /play/ /series/1/ /gms/ann/ /challenges/new/ /account/ /account/delete/ "
    "/lab/ /leaderboard/ /rules/pickup/ /report/deck/1/"
)
ON_A_DESKTOP = (
    "/cards/ /sets/1/ /decks/ /decks/new/ /history/ /gms/ann/vs/house/ /imports/ /rules/ /inbox/ "
    "/games/ /leagues/new/ /sign-in/forgotten/ /hexhoops/teams/"
)


def faults_of(tab, paths, size, scheme):
    """Each page must fit the other width too."""
    page, faults = tab.page, {}
    page.emulate_media(color_scheme=scheme)
    for path in paths:
        page.set_viewport_size(size)
        assert page.goto(path).status == 200, path
        expect(page.locator("[hx-trigger=load]")).to_have_count(0)
        faults[path] = tab.faults()
        page.set_viewport_size(DESKTOP if size == PHONE else PHONE)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults[path].append("the page scrolls sideways at the other width")
    return {path: found for path, found in faults.items() if found}


def test_pages_are_sound(site, chromium):
    site.run("play", "--seed", 1)
    site.env["CARDCOURT_LIMITS"] = "exports=1"
    with site.serving():
        tab = Tab(chromium, site)
        tab.sign_up("Ann")
        tab.page.goto("/decks/2/")
        tab.submit("Copy")
        builder = tab.page.url
        assert faults_of(tab, [builder, *ON_A_PHONE_IN_THE_DARK.split()], PHONE, "dark") == {}
        assert faults_of(tab, [builder, *ON_A_DESKTOP.split()], DESKTOP, "light") == {}

        tab.page.goto("/api/v1/docs/")
        tab.sees("/api/v1/accounts/")
        assert tab.errors == []

        # A limit that htmx meets is told in its own words.
        tab.page.goto("/account/")
        tab.page.evaluate("fetch('/account/export/').then(() => htmx.ajax('GET', '/account/export/', '#main'))")
        expect(tab.page.locator("#trouble")).to_contain_text("You may download your data")
