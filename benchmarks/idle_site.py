"""How soon an idle worker has a Series recorded, and how much memory the site holds at rest."""

import time

from benchmarks.measuring import new_site, seconds, summary
from tests.support.site import Site

SERIES = 50


def megabytes(site: Site) -> float:
    """Resident memory, added up over the processes. Pages that they share are counted for each."""
    return sum(process.memory_info().rss for process in site.processes()) / 1e6


def main() -> None:
    with new_site() as site, site.serving():
        api = site.sign_up("ann")
        api.play()
        waits = []
        for number in range(SERIES):
            # Uneven pauses, so that requests fall all over the worker's polling interval.
            time.sleep(0.3 + number % 10 / 100)
            waits.append(seconds(api.play))
        print(f"Request to recorded Series: {summary(waits)}")
        for path in ("/", "/cards/", "/decks/1/", "/history/", "/rules/"):
            api.get(path)
        time.sleep(3)
        print(f"At rest: {megabytes(site):.0f} MB in {len(site.processes())} processes")


if __name__ == "__main__":
    main()
