"""A Celery worker for Job rows, on a broker in its own memory or on Redis."""

import os
import warnings

from celery import Celery
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready
from django.conf import settings

from jobs.dispatcher import Dispatcher

RUN_JOB = "cardcourt.run_job"
QUEUE = "cardcourt"


def celery_app() -> Celery:
    app = Celery("cardcourt", broker=settings.REDIS_URL or "memory://localhost/", fixups=[])
    # Without these a frozen Redis holds up a publish for over a minute.
    impatient = {"max_retries": 0, "socket_timeout": 2, "socket_connect_timeout": 1}
    # A worker whose acknowledgement meets a stopped Redis never listens again. Lost messages are sent again anyway.
    on_redis = impatient | {"ack_emulation": False}
    app.conf.update(
        broker_transport_options=on_redis if settings.REDIS_URL else {"polling_interval": 0.02},
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        task_default_queue=QUEUE,
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=1,
        worker_redirect_stdouts=False,
    )
    return app


def run_worker(idle_limit: float | None = None) -> None:
    app = celery_app()
    dispatcher = Dispatcher(lambda job_id: app.send_task(RUN_JOB, args=[job_id], ignore_result=True), idle_limit)

    @app.task(name=RUN_JOB)
    def run_job(job_id: int) -> None:
        dispatcher.work(job_id)

    worker_ready.connect(lambda **_: dispatcher.celery_is_ready.set(), weak=False)
    dispatcher.start()
    # Celery warns root against unpickling messages; this app accepts only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    quiet = ["--without-gossip", "--without-heartbeat", "--without-mingle"]
    app.worker_main(["--quiet", "worker", "--pool=solo", f"--hostname=cardcourt-{os.getpid()}@%h", *quiet])
