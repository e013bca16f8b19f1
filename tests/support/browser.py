"""The system's Chromium, driven the way a patient person drives it."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import PATIENCE_SECONDS, find_program

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 860}

expect.set_options(timeout=PATIENCE_SECONDS * 500)


@contextmanager
def chromium():
    program = find_program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        yield browser
        browser.close()


class Tab:
    """One person's browser. `errors` collects script errors, and whatever the content security policy blocked."""

    def __init__(self, browser, site, size=DESKTOP, **options):
        self.page = browser.new_context(base_url=site.url, viewport=size, **options).new_page()
        self.page.set_default_timeout(PATIENCE_SECONDS * 500)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))

    def follow(self, name, role="link"):
        """Clicks something that leads to another page, and waits until that page's scripts have run."""
        with self.page.expect_navigation(wait_until="load"):
            self.page.get_by_role(role, name=name).first.click()

    def submit(self, button, fields=None):
        for label, value in (fields or {}).items():
            self.page.get_by_label(label, exact=True).fill(value)
        self.follow(button, role="button")

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sign_up(self, name):
        self.page.goto("/sign-up/")
        self.submit("Sign up", {"GM name": name, "Password": "pick-and-roll-9"})

    def faults(self):
        """Serious accessibility findings, and sideways scrolling."""
        found = Axe().run(self.page).response["violations"]
        serious = [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]
        too_wide = self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return serious + ["the page scrolls sideways"] * too_wide
