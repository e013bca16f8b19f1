"""The mail about an account. A letter is ordered in a request and written later, so no link is ever stored."""

from collections.abc import Callable

from django.core.mail import send_mail
from django.template.loader import render_to_string

from accounts import limits
from accounts.address import site_url
from accounts.mail import links
from accounts.models import User

CONFIRMATION, RESET = "confirmation", "reset"
MOST_ACCOUNTS_IN_A_LETTER = 20

# Each is called with the arguments for `send`. Jobs are a layer above this app, which therefore cannot make one.
COURIERS: list[Callable[[dict[str, str]], object]] = []


def order(letter: str, address: str, username: str = "") -> None:
    limits.spend(limits.MAIL)
    limits.spend(limits.MAILBOX, whose=f"{letter} {address.lower()}")
    for courier in COURIERS:
        courier({"letter": letter, "address": address, "username": username})


def send(*, letter: str, address: str, username: str) -> None:
    """Goes to the address as it is stored, which may differ from the one typed in more than its case."""
    active = User.objects.filter(is_active=True).order_by("id")
    if letter == CONFIRMATION:
        for user in active.filter(username=username, unconfirmed_email=address):
            _post("Confirm your address", letter, address, user=user, path=links.confirmation_path(user))
        return
    found = list(active.filter(email__iexact=address)[:MOST_ACCOUNTS_IN_A_LETTER])
    if users := [user for user in found if user.email.lower() == found[0].email.lower()]:
        _post("Choose a new password", letter, users[0].email, paths={user: links.reset_path(user) for user in users})


def _post(subject: str, letter: str, address: str, **context: object) -> None:
    body = render_to_string(f"accounts/mail/{letter}.txt", {"site": site_url(), **context})
    send_mail(f"{subject} on Card Court", body, None, [address])
