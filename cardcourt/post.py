"""Sends the accounts' letters by job, so that no request waits for a mail server, or takes longer for a real GM."""

from accounts.mail import letters
from jobs.models import Job
from jobs.queue import MAIL_WAITS, Handler, enqueue, register

JOB = "account-mail"


def connect() -> None:
    register(JOB, Handler(lambda job: letters.send(**job.payload), Job.Priority.IMPORT, waits=MAIL_WAITS))
    letters.COURIERS.append(lambda order: enqueue(JOB, order))
