"""Sends the accounts' letters by job, so that no request waits for a mail server, or takes longer for a real GM."""

from collections.abc import Sequence

from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.urls import reverse

from accounts.inbox import notify
from accounts.mail import letters
from accounts.models import GM
from jobs.models import Job
from jobs.queue import MAIL_WAITS, Handler, enqueue, register

JOB = "account-mail"


class NoMail(BaseEmailBackend):
    """The mail backend of a process with no EMAIL_URL. It connects to nothing."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if self.fail_silently:
            return 0
        raise ImproperlyConfigured("EMAIL_URL is not set, so no mail is sent.")


def _send(job: Job) -> None:
    letters.send(**job.payload)


def _tell_its_gm(job: Job, _why: str) -> None:
    """Only of a confirmation: whoever waits for a reset cannot read their inbox."""
    if job.payload["letter"] == letters.CONFIRMATION:
        address = job.payload["address"]
        for gm in GM.objects.filter(user__username=job.payload["username"], user__unconfirmed_email=address):
            text = f"The link to confirm {address} could not be sent. Check the address, and save it again."
            notify(gm=gm, text=text, url=reverse("email"))


def connect() -> None:
    handler = Handler(_send, Job.Priority.IMPORT, _tell_its_gm, lambda _job: None, waits=MAIL_WAITS, sends_mail=True)
    register(JOB, handler)
    letters.COURIERS.append(lambda order: enqueue(JOB, order))
