from unittest.mock import Mock

import pytest

from jobs import crew
from jobs.crew import Crew, shortfall
from jobs.models import Job
from jobs.processes import IDLE_SECONDS


@pytest.mark.parametrize(
    ("running", "waiting", "workers", "more"),
    [(0, 0, 1, 0), (0, 5, 1, 0), (1, 0, 1, 0), (1, 2, 1, 2), (1, 9, 1, 3), (1, 9, 2, 0), (4, 9, 4, 0)],
)
def test_workers_are_added_up_to_the_limit_only_while_all_are_busy_and_jobs_wait(db, running, waiting, workers, more):
    Job.objects.bulk_create(Job(kind="any", status=status) for status in ["running"] * running + ["queued"] * waiting)
    assert shortfall(workers, most=4) == more


@pytest.mark.parametrize(("looks", "started"), [([2], 0), ([2, 0, 2, 0], 0), ([2, 1], 1), ([1, 1, 1], 1), ([1] * 4, 2)])
def test_workers_are_started_only_for_a_queue_that_is_there_at_two_looks_running(monkeypatch, tmp_path, looks, started):
    monkeypatch.setattr(crew, "shortfall", Mock(side_effect=looks))
    monkeypatch.setattr(Crew, "start", start := Mock())
    workers = Crew([], tmp_path, most=4)
    for _ in looks:
        workers.between_checks()
    assert [call.args for call in start.call_args_list] == [("--leave-when-idle", str(IDLE_SECONDS))] * started
