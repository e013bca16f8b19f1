import re
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts import limits
from accounts.gms import sign_up
from accounts.models import Invitation, User
from rules.errors import Refusal

MOST_PLACES, USUAL_DAYS, MOST_DAYS = 1000, 14, 365
IS_DEAD = "This invitation is unknown, used up or out of date. Ask the site's staff for another."


def invite(*, places: int = 1, days: int = USUAL_DAYS, note: str = "") -> Invitation:
    return Invitation.objects.create(places=places, expires=timezone.now() + timedelta(days=days), note=note)


@transaction.atomic
def join_site(*, username: str, password: str, invitation: str = "") -> User:
    """An invitation has its own number of places, so those who hold one are not held to the rate limit."""
    if settings.BY_INVITATION:
        _take_place(invitation)
    else:
        limits.spend(limits.SIGN_UPS)
    return sign_up(username=username, password=password)


def require_open(link_or_code: str) -> None:
    if settings.BY_INVITATION and not _open(link_or_code).exists():
        raise Refusal(IS_DEAD)


def _open(link_or_code: str) -> QuerySet[Invitation]:
    return Invitation.objects.open().filter(code__in=re.findall("[0-9a-f]{24}", link_or_code.lower())[-1:])


def _take_place(link_or_code: str) -> None:
    # Of two people who want the last place, only one finds it open.
    if not _open(link_or_code).update(used=F("used") + 1):
        raise Refusal(IS_DEAD)
