"""Odds on a real site with one worker and with two: the first estimate, the throughput, and other work meanwhile."""

import argparse
import time
from functools import partial

from benchmarks.board import time_decisions
from benchmarks.idle_site import megabytes
from benchmarks.importing import seasons
from benchmarks.measuring import new_site, seconds, summary
from jobs.processes import IDLE_SECONDS
from tests.support.programs import wait_for
from tests.support.site import Api

IMPORTED_ROWS = 2000


def start(api: Api, series: int) -> str:
    return f"studies/{api.post('studies/odds/', deck=1, against=2, series=series, seed=1)['id']}/"


def first_estimate(api: Api) -> float:
    began, path = time.perf_counter(), start(api, 2000)
    wait_for(lambda: api.get(path)["findings"], "a first estimate")
    waited = time.perf_counter() - began
    api.post(f"{path}stop/")
    return waited


def import_lines(api: Api, content: bytes) -> None:
    started = api.request("POST", "imports/", files={"file": ("seasons.csv", content)})
    assert api.outcome(f"imports/{started['id']}/")["status"] == "done"


def time_other_work(api: Api, when: str, runs: int, sheets: list[bytes]) -> None:
    moves = [taken for game in time_decisions(api, max(runs // 3, 1), "quick", False).values() for taken in game]
    print(f"  A move at the board, {when}: {summary(moves)}")
    print(f"  A recorded Series, {when}: {summary([seconds(api.play) for _ in range(runs)])}")
    imports = [seconds(partial(import_lines, api, sheet)) for sheet in sheets]
    print(f"  An import of {IMPORTED_ROWS:,} new lines, {when}: {summary(imports)}")


def distinct_sheets(count: int) -> list[bytes]:
    header, *lines = seasons(rows=count * IMPORTED_ROWS).splitlines(keepends=True)
    return [b"".join([header, *lines[first : first + IMPORTED_ROWS]]) for first in range(0, len(lines), IMPORTED_ROWS)]


def measure(workers: int, series: int, runs: int) -> tuple[float, object]:
    with new_site() as site:
        site.env["CARDCOURT_WORKERS"] = str(workers)
        with site.serving():
            api, other = site.sign_up("ann"), site.sign_up("ben")
            api.play()
            began, path = time.perf_counter(), start(api, series)
            while (study := api.get(path))["status"] == "running":
                time.sleep(0.5)
            rate = series / (time.perf_counter() - began)
            print(f"{workers} worker(s): {rate:.0f} Series/s from the request to the last, with any worker's start")
            print(f"  First estimate, idle: {summary([first_estimate(api) for _ in range(runs)])}")
            warming, *sheets = distinct_sheets(7)
            import_lines(api, warming)
            time_other_work(api, "idle", runs, sheets[::2])
            path = start(other, 100_000)
            print(f"  First estimate, beside a long study: {summary([first_estimate(api) for _ in range(runs)])}")
            time_other_work(api, "beside a long study", runs, sheets[1::2])
            assert other.get(path)["status"] == "running", "The long study ended too soon to be beside anything."
            print(f"  Busy: {megabytes(site):.0f} MB in {len(site.processes())} processes")
            other.post(f"{path}stop/")
            time.sleep(IDLE_SECONDS + 15 if workers > 1 else 1)
            print(f"  At rest: {megabytes(site):.0f} MB in {len(site.processes())} processes", flush=True)
            return rate, study["findings"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=15_000)
    parser.add_argument("--runs", type=int, default=10, help="of each thing that is timed")
    given = parser.parse_args()
    (one, found), (two, found_again) = (measure(workers, given.series, given.runs) for workers in (1, 2))
    print(f"Two workers: {two / one:.2f} times one. The same findings: {found == found_again}")


if __name__ == "__main__":
    main()
