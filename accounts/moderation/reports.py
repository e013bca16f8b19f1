from django.db import transaction
from django.db.models import Model
from django.urls import reverse

from accounts import limits
from accounts.inbox import active_staff, notify
from accounts.models import GM, Report
from accounts.moderation import sanctions
from accounts.moderation.subjects import kind_of, subject_of
from rules.errors import Refusal

LONGEST_REASON, LONGEST_WITH_ADDITIONS = 1000, 5000
ADDITION = "\n\nAdded later: "
Status = Report.Status
OUTCOMES = [status for status in Status if status != Status.OPEN]


def may_report(gm: GM, subject: Model) -> bool:
    owner = kind_of(subject).owner(subject)
    return owner is not None and owner != gm and not owner.is_house


@transaction.atomic
def report(*, by: GM, subject: Model, reason: str) -> Report:
    """A GM's second report of a thing, while the first is open, is added to it."""
    kind = kind_of(subject)
    if not may_report(by, subject):
        raise Refusal(f"This {kind.noun} is your own or the site's, so there is nobody to report.")
    limits.spend(limits.REPORTS)
    about = {"kind": kind.key, "subject_id": subject.pk, "status": Status.OPEN}
    if not Report.objects.filter(**about).exists():
        for staff in active_staff().exclude(pk=by.pk):
            notify(gm=staff, text=f"{by} has reported a {kind.noun}.", url=reverse("reports"))
    seen = {"title": str(subject)[:200], "url": kind.url(subject), "excerpt": kind.excerpt(subject)}
    details = seen | {"owner": kind.owner(subject), "reason": reason}
    # The lock keeps both of two additions that are sent together.
    made, _ = Report.objects.select_for_update().get_or_create(by=by, **about, defaults=details)
    if reason not in made.reason.split(ADDITION):
        made.reason += ADDITION + reason
        if len(made.reason) > LONGEST_WITH_ADDITIONS:
            raise Refusal(
                f"You have reported this {kind.noun}, and the report has no room for more. Staff will read it."
            )
        made.save(update_fields=["reason"])
    return made


@transaction.atomic
def settle(*, report: Report, staff: GM, outcome: str, reason: str = "") -> None:
    """Settles every open report of the same thing. Its owner is told the `reason`, and never who reported it."""
    if outcome != Status.DISMISSED and not reason:
        raise Refusal(f"Give a reason. {report.owner} will be shown it.")
    sanctions.take_first_locks()
    alike = Report.objects.filter(kind=report.kind, subject_id=report.subject_id, status=Status.OPEN)
    # Of two staff who settle one report, only the first finds it open.
    settled = list(alike.select_for_update())
    if report not in settled:
        raise Refusal("This report has been settled already.")
    subject = subject_of(report)
    if outcome == Status.UNPUBLISHED and subject is None:
        raise Refusal("It has been deleted, so there is nothing to unpublish.")
    if outcome == Status.SUSPENDED:
        if subject:
            kind_of(subject).hold(subject)
        sanctions.suspend(gm=report.owner, reason=reason)
        # A league may have passed to an heir.
        subject = subject_of(report)
    if outcome != Status.DISMISSED and subject and (outcome == Status.UNPUBLISHED or kind_of(subject).unpublish):
        sanctions.unpublish(subject=subject, reason=reason)
    alike.filter(pk__in=[one.pk for one in settled]).update(status=outcome, settled_by=staff)
    answer = "found nothing to act on" if outcome == Status.DISMISSED else "acted on it"
    for one in settled:
        if one.by != staff:
            notify(gm=one.by, text=f"Staff have read your report of “{one}”, and {answer}.")
    report.refresh_from_db()
