"""Ending a step that hangs. Celery's `solo` pool has no time limit of its own."""

import faulthandler
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# After the interruption, the time that a job has to unwind and write down its failure.
GRACE_SECONDS = 60


class Overdue(BaseException):
    """Not an Exception, so that a handler which catches those cannot swallow it."""


@contextmanager
def interrupt_after(seconds: float) -> Iterator[None]:
    """Raises Overdue in the block. Only a main thread gets signals, so any other is left to `exit_after`."""
    if threading.current_thread() is not threading.main_thread() or not hasattr(signal, "setitimer"):
        yield
        return

    def interrupt(*_: object) -> None:
        raise Overdue

    previous = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@contextmanager
def exit_after(seconds: float) -> Iterator[None]:
    """For a step that is stuck where no signal reaches it, as in C: logs its stack and ends the process."""
    faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
