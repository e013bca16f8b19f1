"""The GM behind a request, for pages and the API alike."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts import visitors
from accounts.gms import gm_of
from accounts.models import GM, User


def current_gm(request: HttpRequest) -> GM | None:
    user = getattr(request, "user", None)
    return gm_of(user) if isinstance(user, User) else None


def required_gm(request: HttpRequest) -> GM:
    gm = current_gm(request)
    if gm is None:
        raise PermissionDenied("Sign in first.")
    return gm


def required_staff(request: HttpRequest) -> GM:
    gm = required_gm(request)
    if not gm.is_staff:
        raise PermissionDenied("Only staff can do that.")
    return gm


def current_player(request: HttpRequest) -> GM | None:
    """A member, or else a visitor who is playing without an account."""
    return current_gm(request) or visitors.visitor_of(request)


def required_player(request: HttpRequest) -> GM:
    return current_player(request) or required_gm(request)


def player_or_new_visitor(request: HttpRequest) -> GM:
    return current_player(request) or visitors.admit(request)


def template_context(request: HttpRequest) -> dict[str, Any]:
    gm = current_gm(request)
    unread = gm.notices.filter(read=False).count if gm else 0
    return {"me": gm, "unread": unread, "by_invitation": settings.BY_INVITATION}
