from datetime import timedelta

from django.utils import timezone

from jobs.heartbeat import beat, pulse
from jobs.models import Heartbeat, Job
from matches.models import Seat
from tests.support.board import agreed


def ago(minutes):
    return timezone.now() - timedelta(minutes=minutes)


def test_the_workers_are_down_until_one_is_heard_and_behind_while_a_job_waits_long(db):
    states = [pulse().state]
    Job.objects.create(kind="given a head start", due=ago(60))
    beat()
    states.append(pulse().state)
    Job.objects.update(created=ago(60))
    states.append(pulse().state)
    Heartbeat.objects.update(seen=ago(1))
    assert [*states, pulse().state, pulse().jobs_waiting] == ["down", "up", "behind", "down", 1]


def test_no_clock_is_lost_to_an_outage(owner, friend):
    series = agreed(owner.gm, friend.gm, pace="live")
    beat()
    series.seats.filter(prompt__isnull=False).update(deadline=ago(1))
    beat()
    assert Seat.objects.filter(deadline__lt=ago(0)).exists()
    Heartbeat.objects.update(seen=ago(5))
    beat()
    assert not Seat.objects.filter(deadline__lt=ago(0)).exists()
