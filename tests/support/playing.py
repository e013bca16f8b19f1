"""A person at the board, in Chromium."""

from playwright.sync_api import expect

from tests.support.browser import Tab


class Player(Tab):
    def press(self, control):
        """Presses something that redraws the board, and waits until it has."""
        old = self.page.locator(".scene").element_handle()
        (self.page.get_by_role("button", name=control, exact=True) if isinstance(control, str) else control).click()
        self.page.wait_for_function("old => !old.isConnected", arg=old)
        expect(self.page.locator(".dock [role=alert]")).to_have_count(0)

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    @property
    def finished(self):
        return self.has("[data-ended]")

    def move(self, watching=False):
        """Does the next thing that the board offers, taking the bot's advice. Says whether there was anything."""
        if self.has("[data-next]"):
            self.press("Next" if watching else "Skip ahead")
        elif self.has("#decision"):
            self.press("Suggest")
            self.press(self.page.locator("button.suggested" if self.has(".suggested") else "[data-confirm]"))
        else:
            return False
        return True
