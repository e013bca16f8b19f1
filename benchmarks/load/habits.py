"""What a GM does. A habit is a generator that makes its requests, and yields the seconds of each pause."""

import json
from collections.abc import Generator, Iterator
from queue import Empty, SimpleQueue
from random import Random
from urllib.parse import urlencode

from benchmarks.load.client import Browser, Failed, found

Pauses = Iterator[float]

SECTIONS = ("/", "/cards/", "/sets/", "/decks/", "/play/", "/history/", "/leaderboard/", "/records/", "/rules/")
LINKS = r'href="(/(?:cards|players|sets|decks|series)/\d+/|/gms/[\w-]+/)"'
NAMES = ("jordan", "lebron", "curry", "duncan", "yao", "nowitzki", "ja", "will", "mc", "son")
# As static/js/board.js.
POLL_SECONDS = 0.4


def _typing(browser: Browser, chance: Random, path: str) -> Generator[float, None, str]:
    """The results follow the typing, which pauses once on the way."""
    name = chance.choice(NAMES)
    for typed in (name[: len(name) // 2 + 1], name):
        yield 0.5
        results = browser.panel("search", f"{path}?{urlencode({'q': typed})}")
    return results


def browse(browser: Browser, chance: Random) -> Pauses:
    """Opens a section, perhaps searches it, and follows a few links."""
    section = chance.choice(SECTIONS)
    page = browser.open("section", section)
    if section == "/cards/":
        page = yield from _typing(browser, chance, section)
    for _ in range(chance.randint(1, 3)):
        yield chance.uniform(3, 10)
        if links := found(LINKS, page):
            link = chance.choice(links)
            page = browser.open(f"page of {link.split('/')[1]}", link)
    yield chance.uniform(3, 10)


def build(browser: Browser, chance: Random) -> Pauses:
    """Swaps cards in a deck, with a search for each."""
    path = f"/decks/{browser.gm['deck']}/build/"
    page = browser.open("builder", path)
    for _ in range(4):
        yield chance.uniform(2, 6)
        held = found(r'id="out-\d+"[^>]* value="(remove \d+)"', page)
        page = browser.press("edit a deck", path, edit=chance.choice(held))
        yield chance.uniform(2, 6)
        results = yield from _typing(browser, chance, path)
        yield chance.uniform(2, 6)
        offered = found(r'value="(add \d+)"', results) or found(r'value="(add \d+)"', page)
        page = browser.press("edit a deck", path, edit=chance.choice(offered))
        # Its tier is full.
        if "note error" in page:
            yield chance.uniform(2, 6)
            page = browser.press("edit a deck", path, edit="undo")
        else:
            browser.tally.deeds.append("cards swapped")
    browser.open("page of decks", f"/decks/{browser.gm['deck']}/")
    # A worker plays this one.
    browser.api("start a Series", "series/", {"decks": [1, 2]})
    yield chance.uniform(3, 10)


def play_a_bot(browser: Browser, chance: Random) -> Pauses:
    terms = {"bot": "quick", "kind": "played", "deck": browser.gm["deck"]}
    yield from _at_the_board(browser, chance, browser.api("start a Series", "challenges/", terms)["series"])


def challenge(browser: Browser, chance: Random, *, opponent: str, post: SimpleQueue[int]) -> Pauses:
    terms = {"opponent": opponent, "kind": "played", "pace": "live", "deck": browser.gm["deck"]}
    sent = browser.api("start a Series", "challenges/", terms)["id"]
    post.put(sent)
    while not (series := browser.api("panel", f"challenges/{sent}/")["series"]):
        yield 1
    yield from _at_the_board(browser, chance, series)


def accept(browser: Browser, chance: Random, *, post: SimpleQueue[int]) -> Pauses:
    try:
        path = f"challenges/{post.get_nowait()}/accept/"
    except Empty:
        yield 1
        return
    yield from _at_the_board(
        browser, chance, browser.api("start a Series", path, {"deck": browser.gm["deck"]})["series"]
    )


def _at_the_board(browser: Browser, chance: Random, series: int) -> Pauses:
    """Watches each reveal, polls while thinking or waiting, and plays the bot's suggestion."""
    board = f"/series/{series}/board/"
    scene = browser.open("board", board)
    while True:
        if following := found(r'data-next data-focus hx-get="([^"]+)"', scene):
            yield 3
            scene = browser.panel("board", following[0])
            continue
        if not (poll := found(r'data-poll="([^"]+)"', scene)):
            return
        (version,), asked = found(r'data-version="(\d+)"', scene), found(r'name="prompt" value="(\d+)"', scene)
        asked = asked if 'id="decision"' in scene else []
        for _ in range(round(chance.uniform(3, 9) / POLL_SECONDS)):
            yield POLL_SECONDS
            if news := browser.panel("board", f"{poll[0]}&version={version}"):
                (version,) = found(r'data-version="(\d+)"', news)
                if 'class="scene"' in news:
                    scene, asked = news, []
                    break
        if asked:
            answer = browser.api("suggestion", f"series/{series}/suggestion/?prompt={asked[0]}")["answer"]
            place = found(r'name="after" value="(\d+)"', scene)[0]
            scene = browser.press(
                "decision", f"{board}decide/", prompt=asked[0], after=place, answer=json.dumps(answer)
            )
            if "note error" in scene:
                raise Failed(f"A decision in Series {series} was refused.")
            browser.tally.deeds.append("decisions")
