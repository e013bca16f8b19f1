"""The site's memory as one study goes from a tenth of its Series to all of them."""

import argparse
import time

from benchmarks.idle_site import megabytes
from benchmarks.measuring import new_site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=100_000)
    parser.add_argument("--bots", default="quick,quick")
    parser.add_argument("--workers", default="2")
    given = parser.parse_args()
    with new_site() as site:
        site.env["CARDCOURT_WORKERS"] = given.workers
        with site.serving():
            api = site.sign_up("ann")
            study = api.post("studies/odds/", deck=1, against=2, series=given.series, bots=given.bots.split(","))
            for mark in (given.series // 10, given.series // 2, given.series):
                while study["played"] < mark:
                    assert study["status"] == "running", study["why_stopped"]
                    time.sleep(1)
                    study = api.get(f"studies/{study['id']}/")
                workers = [it.memory_info().rss / 1e6 for it in site.processes() if "worker" in it.cmdline()]
                each = " and ".join(f"{size:.1f}" for size in workers)
                print(
                    f"After {study['played']:,} Series: workers {each} MB, whole site {megabytes(site):.1f} MB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
