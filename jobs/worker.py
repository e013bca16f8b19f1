"""A Celery worker, and the dispatcher thread that relays due rows to it: in memory, or through Redis."""

import logging
import os
import signal
import threading
import time
import warnings
from uuid import UUID, uuid4

from celery import Celery
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready
from django.conf import settings
from django.db import close_old_connections, connection

from jobs import running, upkeep

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
UPKEEP_SECONDS = 60
RUN_JOB = "cardcourt.run_job"


def celery_app() -> Celery:
    app = Celery("cardcourt", broker=settings.REDIS_URL or "memory://localhost/", fixups=[])
    # Without these a frozen Redis holds up a publish for over a minute.
    impatient = {"max_retries": 0, "socket_timeout": 2, "socket_connect_timeout": 1}
    app.conf.update(
        broker_transport_options=impatient if settings.REDIS_URL else {"polling_interval": 0.02},
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        task_default_queue="cardcourt",
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=1,
        worker_redirect_stdouts=False,
    )
    return app


class Dispatcher(threading.Thread):
    """Relays one row whenever its worker is free, so that priorities hold; renews the lease while it is busy."""

    def __init__(self, app: Celery, idle_limit: float | None = None) -> None:
        super().__init__(daemon=True)
        self._app = app
        self._idle_limit = idle_limit
        self._last_busy = time.monotonic()
        self._in_hand: tuple[int, UUID] | None = None
        self._freed = threading.Event()
        self._next_upkeep = time.monotonic() + UPKEEP_SECONDS

    def work(self, job_id: int) -> None:
        self._in_hand = (job_id, uuid4())
        try:
            close_old_connections()
            running.run_job(*self._in_hand)
        finally:
            self._last_busy = time.monotonic()
            self._in_hand = None
            self._freed.set()

    def run(self) -> None:
        self._last_busy = time.monotonic()
        while self._is_needed():
            try:
                self._tick()
            except Exception as error:
                log.warning("Jobs are waiting for the database or the broker: %s", error)
                connection.close()
                time.sleep(1)
        # Celery finishes any task in hand first. A row that was on its way here is relayed again.
        os.kill(os.getpid(), signal.SIGTERM)

    def _is_needed(self) -> bool:
        return not self._idle_limit or bool(self._in_hand) or time.monotonic() - self._last_busy < self._idle_limit

    def _tick(self) -> None:
        self._freed.clear()
        if in_hand := self._in_hand:
            if not self._freed.wait(running.LEASE.total_seconds() / 4):
                running.renew_lease(*in_hand)
            return
        if time.monotonic() > self._next_upkeep:
            self._next_upkeep = time.monotonic() + UPKEEP_SECONDS
            upkeep.enqueue_due_chores()
        if job_id := running.take_for_relay():
            self._app.send_task(RUN_JOB, args=[job_id], ignore_result=True)
        self._freed.wait(POLL_SECONDS)


def run_worker(idle_limit: float | None = None) -> None:
    app = celery_app()
    dispatcher = Dispatcher(app, idle_limit)

    @app.task(name=RUN_JOB)
    def run_job(job_id: int) -> None:
        dispatcher.work(job_id)

    worker_ready.connect(lambda **_: dispatcher.start(), weak=False)
    # Celery warns root against unpickling messages; this app accepts only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    quiet = ["--without-gossip", "--without-heartbeat", "--without-mingle"]
    app.worker_main(["--quiet", "worker", "--pool=solo", f"--hostname=cardcourt-{os.getpid()}@%h", *quiet])
