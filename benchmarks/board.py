"""How soon a decision is answered, Game by Game; what an unchanged poll costs; and how soon a move is seen."""

import json
import sys
import time
from collections import defaultdict
from functools import partial
from typing import Any

from benchmarks.measuring import new_site, open_in_this_process, seconds, summary
from tests.support.browser import PHONE, chromium
from tests.support.playing import Player
from tests.support.site import Api, Site

PASSWORD = "pick-and-roll-9"  # the one that `Site.sign_up` gives


def sign_in(api: Api) -> None:
    """Gives the client a session too, so that it can post the board's own form."""
    api.get("/sign-in/")
    fields = {"username": "ann", "password": PASSWORD, "csrfmiddlewaretoken": api.session.cookies["csrftoken"]}
    api.request("POST", "/sign-in/", data=fields)
    api.session.headers.update({"X-CSRFToken": api.session.cookies["csrftoken"], "HX-Request": "true"})


def decide(api: Api, series: int, number: int, answer: Any, on_the_page: bool) -> None:
    if on_the_page:
        fields = {"prompt": number, "answer": json.dumps(answer)}
        assert "note error" not in api.request("POST", f"/series/{series}/board/decide/", data=fields)
    else:
        api.post(f"series/{series}/decisions/", prompt=number, answer=answer)


def time_decisions(api: Api, count: int, bot: str, on_the_page: bool) -> dict[int, list[float]]:
    """The bot's replies are part of the request."""
    by_game = defaultdict(list)
    for _ in range(count):
        series = api.post("challenges/", bot=bot, kind="played", deck=1)["series"]
        while prompt := (board := api.get(f"series/{series}/board/"))["prompt"]:
            answer = api.get(f"series/{series}/suggestion/", prompt=prompt["number"])["answer"]
            taken = seconds(partial(decide, api, series, prompt["number"], answer, on_the_page))
            by_game[board["view"]["game"]].append(taken)
    return by_game


def time_a_long_game(api: Api) -> None:
    """Hex Hoops to 21, whose one Game has thousands of events."""
    team = api.get("hexhoops/teams/")["results"][0]["id"]
    series, samples = api.post("challenges/", bot="quick", kind="played", deck=team)["series"], []
    while prompt := api.get(f"series/{series}/board/")["prompt"]:
        answer = api.get(f"series/{series}/suggestion/", prompt=prompt["number"])["answer"]
        samples.append(seconds(partial(decide, api, series, prompt["number"], answer, on_the_page=True)))
    quarter = len(samples) // 4
    for name, part in (("first", samples[:quarter]), ("last", samples[-quarter:])):
        print(f"Decision, page, Hex Hoops, the {name} quarter of {len(samples)}: {summary(part)}")


def time_polls(api: Api) -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    series = api.post("challenges/", bot="quick", kind="played", deck=1)["series"]
    path = f"/series/{series}/board/poll/?version={api.get(f'series/{series}/board/')['version']}"
    with CaptureQueriesContext(connection) as queries:
        assert Client(headers={"host": "localhost"}).get(path).status_code == 204
    print(f"Unchanged poll: queries {len(queries)}, {summary([seconds(partial(api.get, path)) for _ in range(500)])}")


def time_the_other_screen(site: Site, ann: Api, count: int) -> None:
    """From sending one GM's move until the other's browser has drawn it."""
    ben, waits = site.sign_up("ben"), []
    with chromium() as browser:
        tab = Player(browser, site, PHONE)
        tab.page.goto("/sign-in/")
        tab.submit("Sign in", {"GM name": "ben", "Password": PASSWORD})
        for number in range(count):
            challenge = ann.post("challenges/", opponent="ben", kind="played", deck=1)["id"]
            series = ben.post(f"challenges/{challenge}/accept/", deck=2)["series"]
            tab.page.goto(f"/series/{series}/board/")
            tab.move()
            answer = ann.get(f"series/{series}/board/")["prompt"]["options"][0]
            # Uneven pauses, so that moves fall all over the polling interval.
            time.sleep(number % 10 * 0.045)
            start = time.perf_counter()
            decide(ann, series, 1, answer, on_the_page=False)
            tab.page.wait_for_function("() => document.querySelector('.games').textContent.includes('Game 1')")
            waits.append(time.perf_counter() - start)
    print(f"A move, until it is on the other screen: {summary(waits)}")


def main(count: int = 40) -> None:
    with new_site() as site, site.serving():
        api = site.sign_up("ann")
        sign_in(api)
        time_decisions(api, 1, "quick", on_the_page=True)
        for name, bot in (("API", "quick"), ("page", "quick"), ("page", "strong")):
            for game, samples in sorted(time_decisions(api, count, bot, name == "page").items()):
                if game and len(samples) > 1:
                    print(f"Decision, {name}, {bot} bot, Game {game}: {summary(samples)}")
        time_a_long_game(api)
        time_the_other_screen(site, api, min(count, 30))
        open_in_this_process(site)
        time_polls(api)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
