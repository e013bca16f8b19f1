"""`cardcourt worker`, rigged in the way that the first argument names."""

import os
import sys
import time
from dataclasses import replace
from typing import Any

import django
from celery import Celery

from cardcourt.cli import main

# Each job that can never succeed, and what its error must say.
HOPELESS = {"always-raises": "ZeroDivisionError", "always-hangs": "ran for over", "always-dies": "worker stopped"}


def deliver_twice() -> None:
    send = Celery.send_task
    Celery.send_task = lambda *args, **options: [send(*args, **options) for _ in range(2)]


def run_twice() -> None:
    """As when a worker dies between doing a step and writing down that it has."""
    from jobs.queue import HANDLERS

    def twice(run: Any) -> Any:
        return lambda job: [run(job) for _ in range(2)][-1]

    HANDLERS.update({kind: replace(handler, run=twice(handler.run)) for kind, handler in HANDLERS.items()})


def know_hopeless_jobs() -> None:
    from jobs.models import Job
    from jobs.queue import Handler, register

    runs: list[Any] = [lambda _job: 1 / 0, lambda _job: time.sleep(86_400), lambda _job: os._exit(1)]
    for kind, run in zip(HOPELESS, runs, strict=True):
        register(kind, Handler(run, Job.Priority.BACKGROUND))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "cardcourt.settings"
    django.setup()
    {rigging.__name__: rigging for rigging in (deliver_twice, run_twice, know_hopeless_jobs)}[sys.argv.pop(1)]()
    main()
