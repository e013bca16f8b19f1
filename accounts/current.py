"""The GM behind a request, for pages and the API alike."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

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


def template_context(request: HttpRequest) -> dict[str, Any]:
    gm = current_gm(request)
    return {"me": gm, "unread": gm.notices.filter(read=False).count if gm else 0}
