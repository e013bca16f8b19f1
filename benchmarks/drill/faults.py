"""The faults. Each lasts until its function returns."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil

from benchmarks.drill.rig import Rig
from benchmarks.drill.traffic import HUNG_SECONDS, REFUSED
from tests.support.programs import Server

OUTAGE_SECONDS = 8
# Longer than a request may take, so that one which waited for the thaw would count as hung.
FREEZE_SECONDS = HUNG_SECONDS + 5


@dataclass(frozen=True)
class Fault:
    strike: Callable[[Rig], None] = lambda _rig: None
    scaled_only: bool = False
    rigging: str = ""
    # What a request may get meanwhile, in place of its answer.
    excused: tuple[int, ...] = ()
    # What /healthz must report as down.
    down: str = ""


def kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@contextmanager
def frozen(processes: list[psutil.Process]) -> Iterator[None]:
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def freeze(processes: list[psutil.Process]) -> None:
    with frozen(processes):
        time.sleep(FREEZE_SECONDS)


def _family(server: Server) -> list[psutil.Process]:
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children()]


def _restart(server: Server) -> None:
    server.stop()
    time.sleep(OUTAGE_SECONDS)
    server.start()


def _flush_redis(rig: Rig) -> None:
    for _ in range(100):
        rig.host.redis.client.flushall()
        time.sleep(0.03)


FAULTS = {
    "kill-worker": Fault(lambda rig: kill(rig.workers())),
    "kill-web": Fault(lambda rig: kill(rig.web()), excused=(REFUSED,)),
    "kill-both": Fault(lambda rig: kill(rig.processes()), excused=(REFUSED,)),
    "deliver-twice": Fault(rigging="deliver_twice"),
    "run-twice": Fault(rigging="run_twice"),
    "hopeless-jobs": Fault(rigging="know_hopeless_jobs"),
    "stop-redis": Fault(lambda rig: _restart(rig.host.redis), scaled_only=True, down="broker"),
    "freeze-redis": Fault(lambda rig: freeze(_family(rig.host.redis)), scaled_only=True, down="broker"),
    "flush-redis": Fault(_flush_redis, scaled_only=True),
    "restart-postgres": Fault(
        lambda rig: _restart(rig.host.postgres), scaled_only=True, excused=(503,), down="database"
    ),
    "freeze-postgres": Fault(
        lambda rig: freeze(_family(rig.host.postgres)), scaled_only=True, excused=(503,), down="database"
    ),
    # Does harm that the site cannot undo, and passes only if every check notices.
    "sabotage": Fault(lambda rig: freeze(rig.web()), down="database"),
}
