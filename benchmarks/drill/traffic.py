"""What GMs do during a drill: they upload a sheet, agree on Series and read pages, and try again when turned away."""

import random
import threading
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle
from typing import Any

import requests

HUNG_SECONDS = 15
REFUSED, HUNG = 0, -1  # in place of a status
SEASONS = range(2000, 2020)


def stat_sheet(lines: int) -> str:
    chance = random.Random(1)

    def word() -> str:
        return "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(4)).title()

    players = [f"{word()} {word()}" for _ in range(lines // len(SEASONS) + 1)]
    rows = [
        f"{player},{year}-{(year + 1) % 100:02},BOS,70,{chance.randint(300, 1900)},210,350,70,35"
        for player in players
        for year in SEASONS
    ]
    return "\n".join(["Player,Season,Team,G,PTS,AST,TRB,STL,BLK", *rows[:lines]])


class Traffic:
    def __init__(self, url: str, gms: list[dict[str, Any]]) -> None:
        self.url, self.gms = url, gms
        self.accepted: list[int] = []
        self.answers: Counter[int] = Counter()
        self.slowest = 0.0
        self.reported_down: set[str] = set()
        self.ending = threading.Event()
        self._lock = threading.Lock()

    def ask(self, method: str, path: str, gm: dict[str, Any] | None = None, **options: Any) -> Any:
        """The answer's JSON, or None if it is not a success."""
        headers, start = {"Authorization": f"Bearer {gm['token']}"} if gm else {}, time.monotonic()
        answer = None
        try:
            with requests.Session() as session:
                session.trust_env = False
                response = session.request(method, self.url + path, headers=headers, timeout=HUNG_SECONDS, **options)
            status = response.status_code
            with suppress(ValueError):
                answer = response.json()
        except requests.Timeout:
            status = HUNG
        except requests.RequestException:
            status = REFUSED
        with self._lock:
            self.answers[status] += 1
            self.slowest = max(self.slowest, time.monotonic() - start)
            if path == "/healthz" and answer:
                self.reported_down |= {part for part, state in answer.items() if state == "down"}
        if 400 <= status < 500:
            raise RuntimeError(f"No fault explains this. {method} {path}: {status} {answer}")
        if 200 <= status < 300:
            return answer
        time.sleep(0.25)
        return None

    def upload(self, lines: int) -> int:
        return self.ask("POST", "/api/v1/imports/", self.gms[0], files={"file": ("lines.csv", stat_sheet(lines))})["id"]

    def agree_on_series(self, pair: int, count: int) -> None:
        """Rated Series, so that ratings and records are put to the test too."""
        one, other = self.gms[2 * pair : 2 * pair + 2]
        while count and not self.ending.is_set():
            challenge = self.ask(
                "POST",
                "/api/v1/challenges/",
                one,
                json={"kind": "simulated", "opponent": other["name"], "deck": one["deck"]},
            )
            path = challenge and f"/api/v1/challenges/{challenge['id']}/accept/"
            if path and (agreed := self.ask("POST", path, other, json={"deck": other["deck"]})):
                self.accepted.append(agreed["series"])
                count -= 1

    def read(self, *paths: str) -> None:
        for path in cycle(paths):
            if self.ending.wait(0.5):
                return
            self.ask("GET", path)
