"""“Your turn”, by e-mail, in a Series by correspondence."""

from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import timezone

from accounts.address import site_url
from jobs.models import Job
from jobs.queue import MAIL_WAITS, Handler, enqueue
from matches.models import Pace, Seat, Series

JOB = "turn-mail"
# A GM who is still at the board answers sooner than this, and gets no mail.
WAIT = timedelta(minutes=2)


def remind(series: Series, seat: Seat) -> None:
    if settings.MAIL_IS_CONFIGURED and series.pace == Pace.CORRESPONDENCE:
        enqueue(JOB, {"seat": seat.pk, "prompt": seat.prompt_number}, owner=seat.gm, due=timezone.now() + WAIT)


def _run(job: Job) -> None:
    waiting = Seat.objects.filter(pk=job.payload["seat"], prompt_number=job.payload["prompt"], deadline__isnull=False)
    seat = waiting.filter(gm__user__is_active=True).select_related("gm__user").first()
    if seat is None or seat.gm.user is None or not seat.gm.user.email:
        return
    opponent = " ".join(seat.series.seats.exclude(pk=seat.pk).get().gm.name.split())
    site = site_url()
    body = (
        f"It is your turn against {opponent}. Move by {timezone.localtime(seat.deadline):%A %d %B, %H:%M %Z}.\n\n"
        f"{site}{reverse('board', args=[seat.series_id])}\n\n"
        f"To stop these messages, clear your address at {site}{reverse('email')}\n"
    )
    send_mail(f"Your turn against {opponent}", body, None, [seat.gm.user.email])


HANDLER = Handler(_run, Job.Priority.BACKGROUND, waits=MAIL_WAITS, sends_mail=True)
