"""Giving an account a new password, whoever does it."""

from django.db import transaction

from accounts import lockout
from accounts.models import User


@transaction.atomic
def set_password(*, user: User, password: str | None) -> None:
    """Whoever knew the old one loses their sessions, their API tokens and any address that they gave.

    With None, no password opens the account.
    """
    user.set_password(password)
    user.unconfirmed_email = ""
    user.save(update_fields=["password", "unconfirmed_email"])
    user.tokens.all().delete()
    lockout.unlock(user)
