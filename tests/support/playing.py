"""A person at the board, in Chromium."""

from pathlib import Path

from tests.support.browser import Tab
from tests.support.programs import PATIENCE_SECONDS

_PLAY_ON = Path(__file__).with_name("play_on.js").read_text()
# Marked any sooner, a poll's redraw could be taken for the answer to the press.
_MARK_THE_SCENE_WHEN_SENT = """() => {
    document.body.dataset.unsent = "";
    document.addEventListener("htmx:beforeSend", () => {
        document.querySelector(".scene").dataset.old = "";
        delete document.body.dataset.unsent;
    }, { once: true });
}"""


class Player(Tab):
    def __init__(self, *args, **options):
        super().__init__(*args, reduced_motion="reduce", **options)

    def press(self, control):
        """Presses something that redraws the board, and waits until it has."""
        self.page.evaluate(_MARK_THE_SCENE_WHEN_SENT)
        (self.page.locator(f'.dock button:text-is("{control}")') if isinstance(control, str) else control).click()
        self.page.wait_for_selector("body:not([data-unsent]) .scene:not([data-old])", state="attached")
        assert self.page.locator(".dock [role=alert]").all_inner_texts() == []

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

    def play_on(self, until="", watching=False):
        """Waits for a turn, and plays until the board waits or its scoreline says `until`. Cheaper than `move`."""
        return self.page.evaluate(_PLAY_ON, {"until": until, "watching": watching, "patience": PATIENCE_SECONDS * 500})
