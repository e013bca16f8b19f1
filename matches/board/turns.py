"""Handing on the turn: a person is reminded of it, and a bot that is too slow for a request takes it in a job."""

from contextlib import suppress

from jobs.models import Job
from jobs.queue import Handler, enqueue
from matches.board import clocks, reminders
from matches.board.errors import Overtaken
from matches.board.sitting import Sitting, locked
from matches.models import Series
from matches.recording import resume, stop

JOB = "bot-move"


def move_on(sitting: Sitting) -> None:
    sitting.save()
    for seat in sitting.asked:
        if seat.bot:
            enqueue(JOB, {"series": seat.series_id, "seat": seat.number, "prompt": seat.prompt_number})
        else:
            reminders.remind(sitting.series, seat)


def _slow_bots_move(job: Job) -> None:
    """The bot thinks outside the lock, and its answer counts only if the prompt is still open."""
    series_id, number = job.payload["series"], job.payload["seat"]

    def still_asked(sitting: Sitting) -> bool:
        seat = sitting.seats[number]
        return seat.prompt is not None and seat.prompt_number == job.payload["prompt"] and not sitting.match.over

    with suppress(Overtaken, Series.DoesNotExist):
        with locked(series_id) as thinking:
            if not still_asked(thinking):
                return
        answer = thinking.bots_answer(thinking.seats[number])
        with locked(series_id) as sitting:
            if still_asked(sitting):
                sitting.decide(number, answer)
                move_on(sitting)


def _ask_again(job: Job) -> None:
    resume(job.payload["series"], job.error)
    with locked(job.payload["series"]) as sitting:
        move_on(sitting)
        clocks.wind(sitting)


HANDLER = Handler(_slow_bots_move, Job.Priority.MATCH, lambda job, why: stop(job.payload["series"], why), _ask_again)
