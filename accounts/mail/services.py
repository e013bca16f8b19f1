from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from accounts import lockout
from accounts.mail import letters, links
from accounts.models import User
from accounts.passwords import set_password
from rules.errors import Refusal


def set_address(*, request: HttpRequest, user: User, email: str, password: str = "") -> None:
    """A new address gets no other mail until it is confirmed, and the old one serves meanwhile.

    It takes the password, since whoever holds an account's address can take the account.
    """
    if email and email != user.email:
        if not password:
            raise Refusal("Give your password to set an address.")
        lockout.require_password(request, user, password)
        with transaction.atomic():
            if settings.MAIL_IS_CONFIGURED:
                letters.order(letters.CONFIRMATION, email, user.username)
            user.unconfirmed_email = email
            user.save(update_fields=["unconfirmed_email"])
    else:
        user.email, user.unconfirmed_email = email, ""
        user.save(update_fields=["email", "unconfirmed_email"])


def confirm_address(*, token: str) -> User:
    user = links.user_to_confirm(token)
    user.email, user.unconfirmed_email = user.unconfirmed_email, ""
    user.save(update_fields=["email", "unconfirmed_email"])
    return user


def ask_for_reset(*, email: str) -> None:
    """Does the same whether or not the address is a GM's: only the job looks."""
    if not settings.MAIL_IS_CONFIGURED:
        raise Refusal("This site sends no mail. Ask its staff for a link to choose a new password.")
    letters.order(letters.RESET, email)


@transaction.atomic
def reset_password(*, token: str, password: str) -> User:
    user = links.user_to_reset(token)
    # Of two uses of one link, only the first finds the old password.
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk, password=user.password).first():
        raise Refusal("This link has just been used.")
    set_password(user=user, password=password)
    return user
