"""Playing without an account. The session remembers a visitor's GM, until they sign up or sign in."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest

from accounts import limits
from accounts.gms import gm_of
from accounts.guests import new_visitor
from accounts.models import GM, User
from rules.errors import Refusal

SESSION_KEY = "visitor"

# Each is called with a visitor and the member whom they turned out to be, to hand over what the visitor had.
JOINED: list[Callable[[GM, GM], None]] = []


def visitor_of(request: HttpRequest) -> GM | None:
    pk = request.session.get(SESSION_KEY)
    return GM.objects.filter(pk=pk, kind=GM.Kind.VISITOR).first() if pk else None


def admit(request: HttpRequest) -> GM:
    if settings.BY_INVITATION:
        raise Refusal("Only members play on this site. Sign in, or ask its staff for an invitation.")
    limits.spend(limits.VISITORS)
    limits.spend(limits.ALL_VISITORS)
    visitor = new_visitor()
    request.session[SESSION_KEY] = visitor.pk
    return visitor


def sign_in(request: HttpRequest, user: User) -> None:
    """What they played as a visitor in this session becomes theirs."""
    login(request, user)
    with transaction.atomic():
        if visitor := visitor_of(request):
            for listener in JOINED:
                listener(visitor, gm_of(user))
            del request.session[SESSION_KEY]
