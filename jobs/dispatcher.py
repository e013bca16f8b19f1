"""The thread in each worker that relays due rows to the broker."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from uuid import UUID, uuid4

from django.conf import settings
from django.db import close_old_connections, connection

from jobs import heartbeat, running, upkeep
from jobs.deadlines import exit_after

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
UPKEEP_SECONDS = 60
# How long a broker that has failed is left alone.
BYPASS_SECONDS = 10
# Celery is never ready while its broker is down.
MOST_SECONDS_TO_START = 10


class Dispatcher(threading.Thread):
    """Relays one row whenever its worker is free, so that priorities hold; renews the lease while it is busy."""

    def __init__(self, send: Callable[[int], object], idle_limit: float | None = None) -> None:
        super().__init__(daemon=True)
        self.celery_is_ready = threading.Event()
        self._send = send
        self._idle_limit = idle_limit
        self._one_at_a_time = threading.Lock()
        self._in_hand: tuple[int, UUID] | None = None
        self._freed = threading.Event()
        self._last_busy = self._next_beat = self._bypass_until = time.monotonic()
        self._next_upkeep = time.monotonic() + UPKEEP_SECONDS
        # The first row sent since the worker last had one, and when it should have arrived.
        self._awaited: tuple[int, float] | None = None

    def work(self, job_id: int) -> None:
        with self._one_at_a_time, exit_after(settings.JOB_SECONDS):
            self._in_hand, self._awaited = (job_id, uuid4()), None
            try:
                close_old_connections()
                running.run_job(*self._in_hand)
            finally:
                self._last_busy = time.monotonic()
                self._in_hand = None
                self._freed.set()

    def run(self) -> None:
        self.celery_is_ready.wait(MOST_SECONDS_TO_START)
        self._last_busy = time.monotonic()
        while self._is_needed():
            try:
                self._tick()
            except Exception as error:
                log.warning("Jobs are waiting for the database: %s", error)
                connection.close()
                time.sleep(1)
        # Celery finishes any task in hand first. A row that was on its way here is relayed again.
        os.kill(os.getpid(), signal.SIGTERM)

    def _is_needed(self) -> bool:
        return not self._idle_limit or bool(self._in_hand) or time.monotonic() - self._last_busy < self._idle_limit

    def _tick(self) -> None:
        self._freed.clear()
        self._keep_house()
        if in_hand := self._in_hand:
            if not self._freed.wait(running.LEASE.total_seconds() / 4):
                running.renew_lease(*in_hand)
            return
        self._check_delivery()
        if job_id := running.take_for_relay():
            self._relay(job_id)
        self._freed.wait(POLL_SECONDS)

    def _keep_house(self) -> None:
        now = time.monotonic()
        if now >= self._next_beat:
            heartbeat.beat()
            self._next_beat = now + heartbeat.EVERY.total_seconds()
        if now >= self._next_upkeep:
            self._next_upkeep = now + UPKEEP_SECONDS
            upkeep.enqueue_due_chores()

    def _relay(self, job_id: int) -> None:
        if time.monotonic() >= self._bypass_until:
            self._awaited = self._awaited or (job_id, time.monotonic() + running.RELAY_AGAIN_AFTER.total_seconds())
            try:
                self._send(job_id)
                return
            except Exception as error:
                self._bypass(str(error))
        threading.Thread(target=self._work_without_the_broker, args=[job_id], daemon=True).start()

    def _check_delivery(self) -> None:
        """A broker that has come back takes messages for a while before Celery listens to it again."""
        awaited = self._awaited
        if awaited and time.monotonic() > awaited[1]:
            self._awaited = None
            if running.is_on_its_way(awaited[0]):
                self._bypass("a message did not arrive")

    def _bypass(self, why: str) -> None:
        log.warning("Running jobs without the broker for %d s: %s", BYPASS_SECONDS, why)
        self._bypass_until = time.monotonic() + BYPASS_SECONDS

    def _work_without_the_broker(self, job_id: int) -> None:
        try:
            self.work(job_id)
        finally:
            connection.close()
