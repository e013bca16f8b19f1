"""The state of the database, the broker and the workers, found quickly even when one of them is frozen."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection

from jobs.heartbeat import Pulse, pulse

log = logging.getLogger(__name__)


class Probe:
    """Asks in a thread of its own. Callers share a question that is still open, so a frozen server holds one thread."""

    def __init__(self, name: str, ask: Callable[[], Any]) -> None:
        self._name, self._ask = name, ask
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._lock = threading.Lock()
        self._open: Future[Any] | None = None

    def start(self) -> Callable[[], Any]:
        """Returns a function that waits for the answer, which is None if there is none in time."""
        deadline = time.monotonic() + settings.HEALTH_SECONDS
        with self._lock:
            if self._open is None or self._open.done():
                self._open = self._thread.submit(self._ask)
            question = self._open

        def answer() -> Any:
            try:
                return question.result(max(deadline - time.monotonic(), 0))
            except Exception as error:
                log.warning("The %s does not answer: %r", self._name, error)
                return None

        return answer


def _ask_the_database() -> Pulse:
    try:
        return pulse()
    finally:
        connection.close()


def _ask_redis() -> bool:
    import redis

    with redis.from_url(settings.REDIS_URL, socket_timeout=settings.HEALTH_SECONDS) as client:
        return bool(client.ping())


_DATABASE, _BROKER = Probe("database", _ask_the_database), Probe("broker", _ask_redis)


def _pulse() -> Pulse | None:
    if connection.vendor != "sqlite":
        return _DATABASE.start()()
    # A file cannot freeze, and its readers wait for no lock.
    try:
        return pulse()
    except DatabaseError:
        return None


def report() -> dict[str, Any]:
    from_the_broker = _BROKER.start() if settings.REDIS_URL else None
    workers = _pulse()
    broker = "embedded" if from_the_broker is None else "up" if from_the_broker() else "down"
    return {
        "ok": workers is not None and workers.state == "up" and broker != "down",
        "database": "up" if workers else "down",
        "broker": broker,
        "worker": workers.state if workers else "unknown",
        "jobs_waiting": workers and workers.jobs_waiting,
        "longest_wait_seconds": workers and round(workers.longest_wait.total_seconds()),
    }
