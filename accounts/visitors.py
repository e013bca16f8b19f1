"""Playing without an account. The session remembers a visitor's GM, until they sign up or sign in."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.guests import new_visitor
from accounts.models import GM
from rules.errors import Refusal

SESSION_KEY = "visitor"
MOST_IN_AN_HOUR = 1000

# Each is called with a visitor and the member whom they turned out to be, to hand over what the visitor had.
JOINED: list[Callable[[GM, GM], None]] = []


def visitor_of(request: HttpRequest) -> GM | None:
    pk = request.session.get(SESSION_KEY)
    return GM.objects.filter(pk=pk, kind=GM.Kind.VISITOR).first() if pk else None


def admit(request: HttpRequest) -> GM:
    lately = GM.objects.filter(kind=GM.Kind.VISITOR, joined__gt=timezone.now() - timedelta(hours=1))
    if lately.count() >= MOST_IN_AN_HOUR:
        raise Refusal("Too many visitors have come in this hour. Sign up to play now.")
    visitor = new_visitor()
    request.session[SESSION_KEY] = visitor.pk
    return visitor


@transaction.atomic
def hand_over(request: HttpRequest, member: GM) -> None:
    if visitor := visitor_of(request):
        for listener in JOINED:
            listener(visitor, member)
        del request.session[SESSION_KEY]
