"""Signed links. Each is bound to what it changes, so it stops working once it has been used."""

from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse

from accounts.models import User
from rules.errors import Refusal

CONFIRM_WITHIN = timedelta(days=3)


def reset_path(user: User) -> str:
    return reverse("reset-password", args=[f"{user.pk}-{default_token_generator.make_token(user)}"])


def user_to_reset(token: str) -> User:
    pk, _, proof = token.partition("-")
    user = _active(pk)
    if user is None or not default_token_generator.check_token(user, proof):
        raise Refusal("This link has been used, or is out of date. Ask for a new one.")
    return user


def confirmation_path(user: User) -> str:
    return reverse("confirm-email", args=[_signer(user).sign(str(user.pk))])


def user_to_confirm(token: str) -> User:
    dead = Refusal("This link has been used, or is out of date. Save your address again to get a new one.")
    user = _active(token.partition(".")[0])
    if user is None or not user.unconfirmed_email:
        raise dead
    try:
        _signer(user).unsign(token, max_age=CONFIRM_WITHIN)
    except signing.BadSignature:
        raise dead from None
    return user


def _signer(user: User) -> signing.TimestampSigner:
    return signing.TimestampSigner(sep=".", salt=f"confirm {user.unconfirmed_email} {user.password}")


def _active(pk: str) -> User | None:
    return User.objects.filter(pk=int(pk), is_active=True).first() if pk.isdecimal() and len(pk) < 19 else None
