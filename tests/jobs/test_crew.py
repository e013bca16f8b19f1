import pytest

from jobs.crew import shortfall
from jobs.models import Job


@pytest.mark.parametrize(
    ("running", "waiting", "workers", "more"),
    [(0, 0, 1, 0), (0, 5, 1, 0), (1, 0, 1, 0), (1, 2, 1, 2), (1, 9, 1, 3), (1, 9, 2, 0), (4, 9, 4, 0)],
)
def test_workers_are_added_up_to_the_limit_only_while_all_are_busy_and_jobs_wait(db, running, waiting, workers, more):
    Job.objects.bulk_create(Job(kind="any", status=status) for status in ["running"] * running + ["queued"] * waiting)
    assert shortfall(workers, most=4) == more
