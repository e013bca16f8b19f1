"""Plays a whole Series against a bot through the API: python play_a_series.py http://127.0.0.1:8000 TOKEN"""

import json
import sys
import time
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

if len(sys.argv) != 3:
    sys.exit(__doc__)
site, token = sys.argv[1:]


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(f"{site}/api/v1/{path}", data, headers)) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(f"{path} answered {refusal.code}: {refusal.read().decode()[:200]}")
    except URLError as trouble:
        sys.exit(f"{site} cannot be reached: {trouble.reason}")


deck = call("decks/?owner=house&format=tier")["results"][0]["id"]
series = call("challenges/", {"bot": "quick", "kind": "played", "deck": deck})["series"]
board = call(f"series/{series}/board/")
while board["status"] == "running":
    prompt = board["prompt"]
    if prompt is None:  # the opponent is thinking
        time.sleep(0.5)
        board = call(f"series/{series}/board/")
        continue
    if prompt["kind"] == "free_agency":  # one idea of our own: never trade
        answer = None
    else:
        answer = call(f"series/{series}/suggestion/?prompt={prompt['number']}")["answer"]
    board = call(f"series/{series}/decisions/", {"prompt": prompt["number"], "answer": answer})

print(f"Series {series}:", "won" if board["winner"] == board["seat"] else "lost", "{}-{}".format(*board["score"]))
