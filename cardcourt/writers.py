"""Gives SQLite's one write lock to a web process's requests in the order in which they ask."""

import threading
from collections.abc import Callable
from typing import Any

from django.core.exceptions import MiddlewareNotUsed
from django.db import connection
from django.http import HttpRequest, HttpResponse

from cardcourt.middleware import Handler

# After this the lock is held by something long, such as an import, and each request waits for it by itself.
MOST_SECONDS_IN_LINE = 2


class WritersInLine:
    """SQLite has no queue: a writer sleeps for longer each time it finds the lock taken, so newcomers overtake it."""

    def __init__(self, respond: Handler) -> None:
        if connection.vendor != "sqlite":
            raise MiddlewareNotUsed
        self._respond = respond
        self._head_of_the_line = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with connection.execute_wrapper(self._execute):
            return self._respond(request)

    def _execute(self, execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        first = sql == "BEGIN IMMEDIATE" and self._head_of_the_line.acquire(timeout=MOST_SECONDS_IN_LINE)
        try:
            return execute(sql, *more)
        finally:
            if first:
                self._head_of_the_line.release()
