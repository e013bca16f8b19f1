"""The one-time link that makes a site's first staff account."""

import secrets

from django.db import transaction

from accounts.gms import sign_up
from accounts.models import StaffInvite, User
from accounts.tokens import digest
from rules.errors import Refusal

LINK_IS_DEAD = "This link has been used, or replaced when the site last started. If you made the account, sign in."


@transaction.atomic
def invite_first_staff() -> str | None:
    """A new link's token, unless there is staff already. Earlier links stop working."""
    StaffInvite.objects.all().delete()
    if User.objects.filter(is_staff=True).exists():
        return None
    token = secrets.token_urlsafe(24)
    StaffInvite.objects.create(digest=digest(token))
    return token


def is_open(token: str) -> bool:
    return StaffInvite.objects.filter(digest=digest(token)).exists()


@transaction.atomic
def claim_staff(*, token: str, username: str, password: str) -> User:
    # The delete decides between two people who submit the same link together.
    deleted, _ = StaffInvite.objects.filter(digest=digest(token)).delete()
    if not deleted:
        raise Refusal(LINK_IS_DEAD)
    return sign_up(username=username, password=password, staff=True)
