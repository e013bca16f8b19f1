"""Rate limits. A service calls `spend`, which counts only while a request is being served.

So a page and the API share each count, and commands and jobs are never limited.
"""

import hashlib
import math
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NoReturn

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize

from accounts.clients import client_address
from rules.errors import Refusal

HOUR = 3600


class TooOften(Refusal):
    """Answered with 429 and Retry-After, however the view shows its message."""


@dataclass
class _Serving:
    request: HttpRequest
    retry_after: int = 0


_serving: ContextVar[_Serving | None] = ContextVar("serving", default=None)


def _gm_or_address(request: HttpRequest) -> str:
    return f"user {request.user.pk}" if request.user.is_authenticated else client_address(request)


EVERY_LIMIT: list["Limit"] = []


@dataclass(frozen=True)
class Limit:
    name: str
    usual: int
    sentence: str  # {} is the number, and {s} the ending of a plural
    whose: Callable[[HttpRequest], str] = _gm_or_address

    def __post_init__(self) -> None:
        EVERY_LIMIT.append(self)

    @property
    def most(self) -> int:
        """In an hour. Zero is no limit."""
        return settings.LIMITS.get(self.name, settings.LIMITS.get("all", self.usual))


SIGN_UPS = Limit("sign-ups", 200, "Your network has reached its limit of new accounts: {} an hour.", client_address)
WRONG_PASSWORDS = Limit(
    "wrong-passwords", 300, "Your network has reached its limit of wrong passwords: {} an hour.", client_address
)
VISITORS = Limit(
    "visitors", 200, "Your network has seated its {} visitor{s} for this hour. Members can still play.", client_address
)
ALL_VISITORS = Limit(
    "all-visitors", 1000, "The site has seated its {} visitor{s} for this hour. Members can still play.", lambda _: ""
)
BOT_GAMES = Limit("bot-games", 1000, "You may start {} Series against bots in an hour.")
CHALLENGES = Limit("challenges", 200, "You may send {} challenge{s} in an hour.")
UPLOADS = Limit("uploads", 120, "You may upload {} sheet{s} in an hour.")
JOBS = Limit("jobs", 1000, "You have reached your limit of simulations, studies and imports: {} an hour.")
CARD_EXPORTS = Limit("card-exports", 120, "You may export cards {} time{s} in an hour.")
HISTORY_EXPORTS = Limit("history-exports", 120, "You may export the history {} time{s} in an hour.")
MAIL = Limit("mail", 60, "Your network may ask for {} message{s} in an hour.", client_address)
MAILBOX = Limit("mailbox", 5, "One address may be sent {} such message{s} in an hour. Look in its spam folder.")
REPORTS = Limit("reports", 20, "You may make {} report{s} in an hour.")
EXPORTS = Limit("exports", 10, "You may download your data {} time{s} in an hour.")


def spend(limit: Limit, whose: str = "") -> None:
    """Counts one use, and refuses it if it is one too many."""
    if hour := _hour(limit, whose):
        # The count can lapse, or Redis be flushed, between these two calls. That use is then free.
        with suppress(ValueError):
            cache.add(hour.key, 0, HOUR)
            if cache.incr(hour.key) > limit.most:
                hour.refuse()


def require_room(limit: Limit) -> None:
    """Refuses if the limit is used up, and counts nothing."""
    if (hour := _hour(limit, "")) and cache.get(hour.key, 0) >= limit.most:
        hour.refuse()


def refuse(sentence: str, seconds: float) -> NoReturn:
    wait = max(math.ceil(seconds), 1)
    if serving := _serving.get():
        serving.retry_after = wait
    minutes = math.ceil(wait / 60)
    raise TooOften(f"{sentence} Try again in {minutes} minute{pluralize(minutes)}.")


@dataclass(frozen=True)
class _Hour:
    """One client's hour under one limit. It begins with their first use."""

    limit: Limit
    key: str
    began: float

    def refuse(self) -> NoReturn:
        most = self.limit.most
        refuse(self.limit.sentence.format(f"{most:,}", s=pluralize(most)), self.began + HOUR - time.time())


def _hour(limit: Limit, whose: str) -> _Hour | None:
    serving = _serving.get()
    if serving is None or not limit.most:
        return None
    client = hashlib.sha256((whose or limit.whose(serving.request)).encode()).hexdigest()[:32]
    key = f"limit:{limit.name}:{client}"
    began = cache.get_or_set(key, time.time(), HOUR) or time.time()
    return _Hour(limit, f"{key}:{began}", began)


def middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def serve(request: HttpRequest) -> HttpResponse:
        serving = _Serving(request)
        token = _serving.set(serving)
        try:
            response = respond(request)
        finally:
            _serving.reset(token)
        # A view that redirects carries the refusal on as a message, which a browser would not follow a 429 to.
        if serving.retry_after and response.status_code in (200, 400):
            response.status_code, response["Retry-After"] = 429, str(serving.retry_after)
        return response

    return serve
