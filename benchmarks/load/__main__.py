import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from queue import SimpleQueue
from random import Random
from typing import Any

import psutil

from benchmarks import load
from benchmarks.hosted import MODES, SCALED_SERVE, SCALED_WORKERS, hosted
from benchmarks.load import habits
from benchmarks.load.client import POLL, STATIC, Browser, Failed, Tally
from benchmarks.measuring import p95, summary, yardstick
from tests.support.programs import wait_for

TARGET_SECONDS = 0.25
# The GMs arrive over this long.
ARRIVAL_SECONDS = 10

Habit = Callable[[Browser, Random], habits.Pauses]


def habits_of(gms: list[dict[str, Any]]) -> Iterator[Habit]:
    """Of every ten GMs, two play each other, two play a bot, two build and four browse."""
    for first in range(0, len(gms), 10):
        post: SimpleQueue[int] = SimpleQueue()
        yield partial(habits.challenge, opponent=gms[first + 1]["name"], post=post)
        yield partial(habits.accept, post=post)
        yield from [habits.play_a_bot] * 2 + [habits.build] * 2 + [habits.browse] * 4


def visit(browser: Browser, habit: Habit, end: float) -> None:
    chance = Random(browser.gm["name"])
    time.sleep(chance.uniform(0, ARRIVAL_SECONDS))
    while time.monotonic() < end:
        try:
            for pause in habit(browser, chance):
                if time.monotonic() + pause >= end:
                    return
                time.sleep(pause)
        except Failed as failure:
            browser.tally.errors.append(str(failure))
            time.sleep(1)


def cpu_seconds() -> Counter[str]:
    """Of this process and all that it has started."""
    used: Counter[str] = Counter(client=time.process_time())
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            name = process.name()
            part = (
                name
                if name.startswith(("postgres", "redis"))
                else "workers"
                if "worker" in process.cmdline()
                else "web"
            )
            used[part] += sum(process.cpu_times()[:4])
    return used


def yardsticks_until(end: float) -> Iterator[float]:
    while time.monotonic() < end:
        yield yardstick()
        time.sleep(1)


def measure(mode: str, count: int, seconds: int, past: int, web_processes: int) -> bool:
    with hosted(mode) as host, ExitStack() as stack:
        site, gms, tally = host.site, host.call("benchmarks.community.make_gms", count), Tally()
        if past:
            host.call("benchmarks.community.make_a_past", past)
        stack.enter_context(
            site.serving(*SCALED_SERVE if mode == "scaled" else ["--web-processes", str(web_processes)])
        )
        for _ in range(SCALED_WORKERS if mode == "scaled" else 0):
            stack.enter_context(site.started("worker"))
        wait_for(lambda: site.health()["ok"], "a healthy site")
        before, end = cpu_seconds(), time.monotonic() + ARRIVAL_SECONDS + seconds
        with ThreadPoolExecutor(count) as pool:
            visits = pool.map(partial(visit, end=end), [Browser(site.url, gm, tally) for gm in gms], habits_of(gms))
            speeds = list(yardsticks_until(end))
            list(visits)
        used = cpu_seconds() - before
        tally.errors += [line for line in site.log.splitlines() if " ERROR " in line]
    print(f"{mode}: {count} GMs for {seconds} s, after {ARRIVAL_SECONDS} s in which they arrive")
    print(f"  The yardstick took {statistics.mean(speeds) * 1000:.1f} ms of CPU, from {min(speeds) * 1000:.1f} at best")
    return report(tally, used, ARRIVAL_SECONDS + seconds)


def report(tally: Tally, used: Counter[str], seconds: float) -> bool:
    for kind, waits in sorted(tally.waits.items()):
        if len(waits) > 1:
            print(f"  {kind:16} {summary(waits)}")
    every = [wait for waits in tally.waits.values() for wait in waits]
    # Polls and files are many and cheap, and would flatter the figure.
    awaited = [wait for kind, waits in tally.waits.items() if kind not in (POLL, STATIC) for wait in waits]
    print(f"  All requests, {len(every) / seconds:.0f} a second: {summary(every)}")
    print(f"  Without unchanged polls and static files: {summary(awaited)}")
    print(f"  Done: {dict(Counter(tally.deeds))}")
    print("  Cores used:", ", ".join(f"{part} {cpu / seconds:.2f}" for part, cpu in used.most_common()))
    print(f"  Errors: {len(tally.errors)}", *tally.errors[:10], sep="\n    ", flush=True)
    return not tally.errors and max(p95(every), p95(awaited)) < TARGET_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark load", description=load.__doc__)
    parser.add_argument("--mode", choices=MODES, help="by default both")
    parser.add_argument("--gms", type=int, default=100, help="a multiple of ten")
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--past", type=int, default=300, help="Series already played; with 0, no real catalogue either")
    parser.add_argument("--web-processes", type=int, default=1, help="in embedded mode; scaled mode has two")
    given = parser.parse_args()
    if given.gms < 10 or given.gms % 10:
        parser.error("--gms must be a multiple of ten")
    modes = [given.mode] if given.mode else MODES
    met = [measure(mode, given.gms, given.seconds, given.past, given.web_processes) for mode in modes]
    print("The target was met." if all(met) else "The target was missed.")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
