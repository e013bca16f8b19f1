"""What the benchmarks share."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import django

from rules.legends.state import Setup
from tests.support.site import Site


@contextmanager
def new_site() -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="cardcourt-benchmark-") as folder:
        yield Site(Path(folder) / "home")


def open_in_this_process(site: Site) -> None:
    """Sets Django up on the site's home. Import models only after this."""
    os.environ.clear()
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="cardcourt.settings")
    django.setup()
    from cardcourt.install import prepare_home

    prepare_home()


def starter_setups() -> list[Setup]:
    """Each Legends starter deck against itself."""
    with new_site() as site:
        open_in_this_process(site)
        from decks.models import Deck
        from decks.plans import plan_of
        from matches.games import hosted

        decks = Deck.objects.starters().filter(game="legends")
        return [hosted("legends").lay_table([plan_of(deck)] * 2, True).setup for deck in decks]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def yardstick() -> float:
    """The CPU seconds of a fixed task. A virtual core's speed changes with what else its host is running."""
    start = time.thread_time()
    for _ in range(10):
        sorted({str(number): (number, str(number)) for number in range(1000)})
    return time.thread_time() - start


def p95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def summary(samples: Sequence[float]) -> str:
    figures = {"median": statistics.median(samples), "p95": p95(samples), "slowest": max(samples)}
    return ", ".join(f"{name} {value * 1000:.0f} ms" for name, value in figures.items()) + f" ({len(samples)} runs)"
