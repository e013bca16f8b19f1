"""Passwords are checked here, for the pages, the admin and the API alike.

django-axes locks a name only at the address that guessed, so that a stranger cannot shut a GM out elsewhere.
"""

from typing import Any, NoReturn

from axes.backends import AxesStandaloneBackend
from axes.exceptions import AxesBackendPermissionDenied
from axes.handlers.database import AxesDatabaseHandler
from axes.handlers.proxy import AxesProxyHandler
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.signals import user_login_failed
from django.db.models import Min, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import timezone

from accounts import limits
from accounts.clients import client_address
from accounts.models import User
from accounts.names import name_key
from rules.errors import Refusal


class LockingBackend(AxesStandaloneBackend, ModelBackend):
    """Raises a refusal where it has more to say than that the name and password do not match."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **more: Any
    ) -> User | None:
        if request is None or username is None or password is None:
            return None
        limits.require_room(limits.WRONG_PASSWORDS)
        failures = AccessAttempt.objects.filter(username=_key(username), ip_address=client_address(request))
        try:
            AxesStandaloneBackend.authenticate(self, request, username, password)
        except AxesBackendPermissionDenied:
            _refuse_as_locked(failures)
        user = _holder(username, password)
        if user is None:
            limits.spend(limits.WRONG_PASSWORDS)
            credentials = {"username": username}
            if AxesProxyHandler.get_failures(request, credentials) + 1 >= settings.AXES_FAILURE_LIMIT:
                # This guess sets the lock. Django sends the signal that counts it only if nothing is raised.
                user_login_failed.send(sender=__name__, credentials=credentials, request=request)
                _refuse_as_locked(failures)
            return None
        failures.delete()
        if not user.is_active:
            raise Refusal(f"Staff have suspended this account. {user.suspended_for}".strip())
        return user

    def get_user(self, user_id: Any) -> User | None:
        """With the GM, which nearly every request goes on to ask for."""
        try:
            user = User.objects.select_related("gm").get(pk=user_id)
        except User.DoesNotExist:
            return None
        return user if self.user_can_authenticate(user) else None


class _WithoutItsData:
    """A request, but for its form and its query."""

    GET = POST = QueryDict()

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    def __getattr__(self, name: str) -> Any:
        return getattr(self._request, name)


class ForgetfulHandler(AxesDatabaseHandler):
    """django-axes would store every field that came with a wrong password, unless it knew the field for a secret."""

    def user_login_failed(
        self, sender: object, credentials: dict[str, Any], request: HttpRequest | None = None, **more: Any
    ) -> None:
        super().user_login_failed(sender, credentials, request and _WithoutItsData(request), **more)


def _refuse_as_locked(failures: QuerySet[AccessAttempt]) -> NoReturn:
    now = timezone.now()
    opens = (failures.aggregate(since=Min("attempt_time"))["since"] or now) + settings.AXES_COOLOFF_TIME
    why = "Too many wrong passwords for this name have come from your network. Resetting the password lifts the lock."
    limits.refuse(why, (opens - now).total_seconds())


def _holder(username: str, password: str) -> User | None:
    user = User.objects.filter(username__iexact=username).first()
    if user is None:
        # Hashing takes as long for a name that does not exist.
        User().set_password(password)
    return user if user and user.check_password(password) else None


def require_password(request: HttpRequest, user: User, password: str) -> None:
    """For a GM who is signed in. Guesses from a borrowed session meet the same lock as any others."""
    if authenticate(request, username=user.username, password=password) != user:
        raise Refusal("That is not your password.")


def unlock(user: User) -> None:
    AccessAttempt.objects.filter(username=_key(user.username)).delete()


def _key(username: str) -> str:
    return name_key(username)[:255]


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return _key((credentials or {}).get("username") or "")


def keep_response(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    """django-axes would put a bare page in place of the form."""
    return response
