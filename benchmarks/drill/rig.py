"""A site's processes, started again when they die, as an operator's supervisor would."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from subprocess import Popen

import psutil

from benchmarks.hosted import SCALED_SERVE, SCALED_WORKERS, Hosted
from tests.support.data import ROOT
from tests.support.programs import free_port, wait_for
from tests.support.site import Site

RESTART_SECONDS = 1


class Rig:
    def __init__(self, host: Hosted) -> None:
        self.host, self.site = host, host.site
        self._alive: dict[str, Popen[bytes]] = {}

    @contextmanager
    def running(self, rigging: str = "") -> Iterator[None]:
        """`rigging` names a way in which the workers misbehave: see rigged_worker.py."""
        port, scaled = free_port(), self.host.postgres is not None
        options = SCALED_SERVE if scaled else ["--no-worker"] if rigging else []
        self.site.url = f"http://127.0.0.1:{port}"
        workers = self.site
        if rigging:
            workers = Site(self.site.home, program=(sys.executable, "-m", "benchmarks.drill.rigged_worker", rigging))
            workers.env = self.site.env | {"PYTHONPATH": str(ROOT)}
        with ExitStack() as stack:
            stack.enter_context(self._kept("serve", lambda: self.site.started("serve", "--port", str(port), *options)))
            for number in range(SCALED_WORKERS if options else 0):
                stack.enter_context(self._kept(f"worker {number}", lambda: workers.started("worker")))
            wait_for(lambda: self.site.health()["ok"], "a healthy site", ignoring=OSError)
            yield

    @contextmanager
    def _kept(self, name: str, start: Callable[[], AbstractContextManager[Popen[bytes]]]) -> Iterator[None]:
        ending = threading.Event()

        def keep() -> None:
            while not ending.is_set():
                with start() as self._alive[name]:
                    while self._alive[name].poll() is None and not ending.wait(0.1):
                        pass
                ending.wait(RESTART_SECONDS)

        keeper = threading.Thread(target=keep)
        keeper.start()
        try:
            yield
        finally:
            ending.set()
            keeper.join()

    def processes(self, named: str = "") -> list[psutil.Process]:
        """Those that have the word in their command line."""
        found = []
        for started in list(self._alive.values()):
            with suppress(psutil.NoSuchProcess):
                family = [parent := psutil.Process(started.pid), *parent.children(recursive=True)]
                found += [process for process in family if not named or named in process.cmdline()]
        return found

    def workers(self) -> list[psutil.Process]:
        return wait_for(lambda: self.processes("worker"), "a worker")

    def web(self) -> list[psutil.Process]:
        return wait_for(lambda: self.processes("--multiprocessing-fork"), "a web process")
