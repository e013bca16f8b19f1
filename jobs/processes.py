"""Keeping a child process alive, and no longer than its parent."""

import logging
import os
import subprocess
import threading
import time
from pathlib import Path
from typing import Self

log = logging.getLogger(__name__)

GRACE_SECONDS = 5
# How long a worker that was started for a rush stays without work.
IDLE_SECONDS = 15


class Supervisor:
    """Runs a command for the length of a `with` block, and starts it again whenever it stops."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self._command = command
        self._folder = folder
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._thread.join()

    def start(self, *arguments: str) -> subprocess.Popen[bytes]:
        # In a session of its own, so that Ctrl-C reaches only the parent, which then stops it in good order.
        command = [*self._command, *arguments]
        return subprocess.Popen(command, cwd=self._folder, stdout=subprocess.DEVNULL, start_new_session=True)

    def between_checks(self) -> None:
        """Called several times a second while the child runs."""

    def _supervise(self) -> None:
        while not self._stopping.is_set():
            child = self.start()
            while child.poll() is None:
                if self._stopping.wait(0.2):
                    stop_child(child)
                    return
                self.between_checks()
            log.warning("The worker stopped with status %s; starting another.", child.returncode)
            self._stopping.wait(1)


def stop_child(child: subprocess.Popen[bytes]) -> None:
    child.terminate()
    try:
        child.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()


def exit_with_parent(parent: int) -> None:
    """A parent that is killed outright cannot stop its children, so each watches for itself."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
