"""More workers while jobs are waiting. Each leaves of its own accord when it has been idle a while."""

import logging
import subprocess
from pathlib import Path

from django.db import DatabaseError, connection

from jobs.models import Job
from jobs.processes import IDLE_SECONDS, Supervisor, stop_child
from jobs.running import due_jobs

log = logging.getLogger(__name__)


def shortfall(workers: int, most: int) -> int:
    """How many more workers there is work for. None, while one of those started is free or still starting."""
    if workers >= most:
        return 0
    waiting = due_jobs().filter(status=Job.Status.QUEUED).count()
    if not waiting or Job.objects.filter(status=Job.Status.RUNNING).count() < workers:
        return 0
    return min(waiting, most - workers)


class Crew(Supervisor):
    """One worker that stays, and extra ones up to `most` in all."""

    def __init__(self, command: list[str], folder: Path, most: int) -> None:
        super().__init__(command, folder)
        self._most = most
        self._extras: list[subprocess.Popen[bytes]] = []
        self._was_short = False

    def __exit__(self, *error: object) -> None:
        super().__exit__(*error)
        for extra in self._extras:
            stop_child(extra)

    def between_checks(self) -> None:
        self._extras = [extra for extra in self._extras if extra.poll() is None]
        try:
            short = shortfall(1 + len(self._extras), self._most)
        except DatabaseError as error:
            log.debug("Cannot count the jobs that are waiting: %s", error)
            connection.close()
            return
        # A queue that is gone by the next look would not repay a worker's start.
        if self._was_short:
            self._extras += [self.start("--leave-when-idle", str(IDLE_SECONDS)) for _ in range(short)]
        self._was_short = bool(short) and not self._was_short
