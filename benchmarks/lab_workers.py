"""Odds on a real site with one worker and with two: the first estimate, the throughput, and a match meanwhile."""

import argparse
import time

from benchmarks.idle_site import megabytes
from benchmarks.measuring import new_site, seconds, summary
from jobs.processes import IDLE_SECONDS
from tests.support.programs import wait_for
from tests.support.site import Api


def start(api: Api, series: int) -> str:
    return f"studies/{api.post('studies/odds/', deck=1, against=2, series=series, seed=1)['id']}/"


def first_estimate(api: Api) -> float:
    began, path = time.perf_counter(), start(api, 2000)
    wait_for(lambda: api.get(path)["findings"], "a first estimate")
    waited = time.perf_counter() - began
    api.post(f"{path}stop/")
    return waited


def measure(workers: int, series: int) -> tuple[float, object]:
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
            print(f"  First estimate, idle: {summary([first_estimate(api) for _ in range(10)])}")
            path = start(other, 100_000)
            print(f"  First estimate, beside a long study: {summary([first_estimate(api) for _ in range(10)])}")
            print(f"  A recorded Series, beside a long study: {summary([seconds(api.play) for _ in range(10)])}")
            print(f"  Busy: {megabytes(site):.0f} MB in {len(site.processes())} processes")
            other.post(f"{path}stop/")
            time.sleep(IDLE_SECONDS + 5 if workers > 1 else 1)
            print(f"  At rest: {megabytes(site):.0f} MB in {len(site.processes())} processes", flush=True)
            return rate, study["findings"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=15_000)
    series = parser.parse_args().series
    (one, found), (two, found_again) = measure(1, series), measure(2, series)
    print(f"Two workers: {two / one:.2f} times one. The same findings: {found == found_again}")


if __name__ == "__main__":
    main()
