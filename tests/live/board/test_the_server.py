"""What needs a real server: the example client, requests that truly race, a restart, and the clock's job."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.support.data import ROOT
from tests.support.programs import PATIENCE_SECONDS


def begin(ann, ben, **terms):
    challenge = ann.post("challenges/", opponent="ben", deck=1, kind="played", **terms)
    accepted = ben.post(f"challenges/{challenge['id']}/accept/", deck=2)
    return f"series/{accepted['series']}/"


def first_choice(api, series):
    prompt = api.get(f"{series}board/")["prompt"]
    return {"prompt": prompt["number"], "answer": prompt["options"][0]}


def together(*posts):
    def send(post):
        api, path, body = post
        with requests.Session() as session:
            session.trust_env = False
            url, headers = f"{api.url}/api/v1/{path}", api.session.headers
            return session.post(url, json=body, headers=headers, timeout=PATIENCE_SECONDS).status_code

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(send, posts))


def up_to_the_last_move(site):
    code = "from tests.live.board import staging; staging.last_move()"
    series, seat, body = site.run("shell", "--no-imports", "-c", code).stdout.split(maxsplit=2)
    return f"series/{series}/", int(seat), json.loads(body)


def run_out_the_clocks(site, pace):
    site.run(
        "shell", "--no-imports", "-c", f"from tests.live.board import staging; staging.run_out_the_clocks({pace!r})"
    )


def test_the_example_client_races_a_restart_and_the_clock(site):
    with site.serving():
        ann, ben = site.sign_up("ann"), site.sign_up("ben")
        token = ann.session.headers["Authorization"].split()[1]
        example = [sys.executable, ROOT / "examples/play_a_series.py", site.url, token]
        said = subprocess.run(example, env={"no_proxy": "*"}, capture_output=True, text=True, check=True).stdout
        assert re.fullmatch(r"Series 1: (won 3-[012]|lost [012]-3)\n", said)

        refused = subprocess.run(
            [*example[:-1], "cc_wrong"], env={"no_proxy": "*"}, capture_output=True, text=True, check=False
        )
        assert (refused.returncode, refused.stderr.count("\n"), "answered 401" in refused.stderr) == (1, 1, True)

        # Both GMs double-click at once: each is heard once.
        series = begin(ann, ben, pace="correspondence")
        clicks = [(api, f"{series}decisions/", first_choice(api, series)) for api in (ann, ben) for _ in range(3)]
        statuses = together(*clicks)
        assert sorted(statuses[:3]) == sorted(statuses[3:]) == [200, 409, 409]

        # The last move races both GMs' resignations: one of the three ends the Series.
        last, seat, move = up_to_the_last_move(site)
        ends = [((ann, ben)[seat], f"{last}decisions/", move), (ann, f"{last}resign/", {}), (ben, f"{last}resign/", {})]
        statuses = together(*ends)
        assert sorted(statuses) == [200, 409, 409]
        assert ann.get(last)["ending"] == ("played_out" if statuses[0] == 200 else "resigned")
        assert sum(ann.get("rivalries/ann/ben/")["series"]) == 1
        before = [api.get(f"{series}board/") for api in (ann, ben)]
        interrupted = begin(ann, ben, pace="live", turn_seconds=600)

    run_out_the_clocks(site, "live")
    with site.serving():
        ann.url = ben.url = site.url
        assert [api.get(f"{series}board/") for api in (ann, ben)] == before
        # A clock that ran out while the site was down has been given back.
        assert ann.post(f"{interrupted}decisions/", **first_choice(ann, interrupted))["status"] == "running"
        run_out_the_clocks(site, "correspondence")
        assert ann.outcome(series)["ending"] == "forfeited"
    assert "Traceback" not in site.log
