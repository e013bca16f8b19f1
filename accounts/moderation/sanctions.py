"""What staff do to a thing or to an account, and how they take it back."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import Model, QuerySet

from accounts.inbox import notify
from accounts.models import GM, Takedown, User
from accounts.moderation.subjects import KINDS, kind_of, subject_of
from rules.errors import Refusal

# Each takes a lock that must come before every other, and that a sanction may go on to need.
FIRST_LOCKS: list[Callable[[], None]] = []
# Each is called with a GM who has just been suspended, to end what others would wait on.
SUSPENDED: list[Callable[[GM], None]] = []


def take_first_locks() -> None:
    for lock in FIRST_LOCKS:
        lock()


@transaction.atomic
def unpublish(*, subject: Model, reason: str) -> None:
    kind = kind_of(subject)
    owner, title = kind.owner(subject), str(subject)[:200]
    if kind.unpublish is None or owner is None:
        raise Refusal(f"A {kind.noun} cannot be unpublished. Suspend the account, or change it in the admin.")
    take_first_locks()
    kind.hold(subject)
    kind.unpublish(subject)
    details = {"title": title, "owner": owner, "reason": reason}
    Takedown.objects.update_or_create(kind=kind.key, subject_id=subject.pk, defaults=details)
    notify(gm=owner, text=f"Staff have unpublished your {kind.noun} “{title}”: {reason}", url=kind.url(subject))


@transaction.atomic
def lift(*, takedown: Takedown) -> None:
    """Its owner may share it again. Nothing is published for them."""
    take_first_locks()
    kind = KINDS[takedown.kind]
    if subject := subject_of(takedown):
        kind.hold(subject)
        kind.lifted(subject)
        notify(gm=takedown.owner, text=f"You may share your {kind.noun} “{subject}” again.", url=kind.url(subject))
    takedown.delete()


@transaction.atomic
def suspend(*, gm: GM, reason: str) -> None:
    """Sessions and API tokens work only for an active user, so both stop at once."""
    if gm.user_id is None:
        raise Refusal(f"{gm} has no account to suspend.")
    if gm.is_staff:
        raise Refusal(f"{gm} is staff. Take that away in the admin first.")
    take_first_locks()
    User.objects.filter(gm=gm).update(is_active=False, suspended_for=reason)
    for listener in SUSPENDED:
        listener(gm)


def reinstate(*, gm: GM) -> None:
    User.objects.filter(gm=gm).update(is_active=True, suspended_for="")


def suspended() -> QuerySet[GM]:
    return GM.objects.filter(user__is_active=False).select_related("user")
