"""The board in Chromium, against the real server. No test here depends on how the cards fall."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.cast import PASSWORD
from tests.support.playing import Player


@pytest.fixture(scope="module")
def site(new_site, prepared_site):
    """One server for these tests, whose GMs have different names. None of them needs a job."""
    with new_site(like=prepared_site).serving("--no-worker") as served:
        yield served


def test_two_browsers_play_a_whole_series_from_a_link_and_then_replay_it(site, chromium):
    ann, ben = Player(chromium, site, DESKTOP), Player(chromium, site, PHONE, color_scheme="dark", has_touch=True)
    ann.sign_up("Ann")
    ann.follow("Challenge a GM")
    ann.page.get_by_label("Whoever I send a link to").check()
    ann.page.get_by_label("Pace").select_option(label="Untimed")
    ann.submit("Send the challenge")
    ben.page.goto(ann.page.get_by_label("Link to the challenge").input_value())
    ben.sees("All from the shared catalogue")
    ben.follow("Sign up to accept")
    ben.submit("Sign up", {"GM name": "Ben", "Password": PASSWORD})
    ben.submit("Accept")
    ann.page.wait_for_url("**/board/**")
    expect(ann.page).to_have_title(re.compile("^Your turn"))

    # Ben's answer reaches Ann without undoing the choice that she has begun.
    ann.page.get_by_role("radio").last.check()
    ben.move()
    ben.sees("Waiting for Ann")
    expect(ben.page).to_have_title(re.compile("^Ann against Ben"))
    expect(ann.page.locator("#status")).not_to_contain_text("Ben")
    expect(ann.page.get_by_role("radio").last).to_be_checked()

    # Whoever stops is waiting for the other, so each in turn has something to do.
    pressed = []
    while not (ann.finished and ben.finished):
        ann.play_on()
        pressed += ben.play_on(watching="Next" not in pressed)
    verdicts = sorted(tab.page.locator(".verdict").inner_text() for tab in (ann, ben))
    assert re.fullmatch(r"(Ann|Ben) wins the Series (3–[012]), You win the Series \2", ", ".join(verdicts))
    expect(ben.page.locator(".scoreline")).to_be_in_viewport()

    ann.submit("Rematch")
    ben.sees("Ann offers a rematch")

    ben.follow("Replay")
    step = int(ben.page.locator(".scene").get_attribute("data-step"))
    ben.page.keyboard.press("ArrowRight")
    expect(ben.page.locator(".scene")).to_have_attribute("data-step", str(step + 1))
    ben.page.get_by_role("link", name="End", exact=True).click()
    ben.sees(re.compile(r"wins the Series 3–[012]"))

    ann.page.goto("/play/")
    ann.follow("Set up a table")
    ann.submit("Sit down", {"The other GM's name": "Cy"})
    assert {"I am Ann", "I am Cy", "It is set", "Place them"} <= {*ann.play_on(until="Game 2")}
    assert (ben.faults(), ann.errors + ben.errors) == ([], [])
    assert "Traceback" not in site.log


def test_a_visitor_plays_a_bot_in_each_format(site, chromium):
    tab = Player(chromium, site, PHONE)
    for decks in (None, ("Pace and Space · Set", "Old School · Set"), ("Showtime Lakers · Team",) * 2):
        tab.page.goto("/play/" if decks else "/")
        for label, deck in zip(("Your deck", "The bot's deck"), decks or (), strict=False):
            tab.page.get_by_label(label).select_option(label=f"{deck} Mode · starter")
        tab.submit("Play at the board" if decks else "Play a bot now")
        tab.play_on()
        tab.follow("Box score")
        tab.sees("Game 3")
    assert tab.errors == []
    assert "Traceback" not in site.log


def set_lineup(tab, players):
    """One card by keyboard, one by dragging, and the rest by tapping."""
    page = tab.page
    spots = [page.locator(f'.near [data-spot="{spot}"]') for spot in range(5)]
    for spot, player in enumerate(players):
        card = page.locator(f'[data-player="{player}"]')
        if spots[spot].locator(f'[data-player="{player}"]').count():
            continue
        if spot == 0:
            card.press("1")
        elif spot == 1:
            card.drag_to(spots[spot])
        else:
            card.click()
            spots[spot].click()
        expect(spots[spot].locator("[data-player]")).to_have_attribute("data-player", str(player))


def try_to_break_rotation(tab, prompt):
    position, player = next(one for one in enumerate(prompt["previous"]) if one[1] in prompt["eligible"])
    spot = tab.page.locator(f'.near [data-spot="{position}"]')
    tab.page.locator(f'[data-player="{player}"]').click()
    expect(spot).to_have_class(re.compile("barred"))
    spot.click()
    tab.sees("in the last Game, and must move.")
    expect(spot.locator("[data-player]")).to_have_count(0)
    expect(tab.page.locator("[data-confirm]")).to_be_disabled()
    tab.page.locator(f'[data-player="{player}"]').press("Escape")


def enter(tab, answer):
    page = tab.page
    whole = page.locator(f"button[name=answer][value='{json.dumps(answer)}']")
    if whole.count():
        return tab.press(whole)
    parts = answer if tab.has("[name=listed]") else [answer]
    if tab.has("#lineup"):
        set_lineup(tab, parts)
    else:
        for group, part in enumerate(parts):
            name = f"pick-{group if tab.has('[name=pick-1]') else 0}"
            page.locator(f"[name={name}][value='{json.dumps(part)}']").check()
    return tab.press(page.locator("[data-confirm]"))


def in_the_site(site, call):
    code = f"from tests.live.board import staging; staging.{call}()"
    return json.loads(site.run("shell", "--no-imports", "-c", code).stdout)


def test_every_kind_of_prompt_is_answered_through_the_page(site, chromium):
    staged = in_the_site(site, "stage")
    tab = Player(chromium, site, PHONE)
    tab.page.goto("/sign-in/")
    tab.submit("Sign in", {"GM name": "Flo", "Password": PASSWORD})
    for kind, waiting in staged.items():
        tab.page.goto(f"/series/{waiting['series']}/board/?after=9999")
        if tab.has("[data-lift]"):
            tab.press("I am Flo")
        expect(tab.page.locator("#decision")).to_have_attribute("data-kind", kind)
        if kind in ("lineup", "place_events", "free_agency"):
            assert tab.faults() == [], kind
        if kind == "lineup":
            try_to_break_rotation(tab, waiting["prompt"])
        if kind == "draw":
            enter(tab, [player for player in waiting["prompt"]["market"] if player not in waiting["answer"]][:7])
            tab.press("↶ Undo")
            tab.press("I am Flo")
            tab.sees("(0 of 7)")
        enter(tab, waiting["answer"])
    assert tab.errors == []
    stored = in_the_site(site, "decisions")
    for kind, waiting in staged.items():
        seat, given = stored[str(waiting["series"])][waiting["at"]]
        unordered = kind in ("draw", "substitution", "tactician", "pick_and_roll")
        assert (seat, sorted(given) if unordered else given) == (
            0,
            sorted(waiting["answer"]) if unordered else waiting["answer"],
        ), kind
