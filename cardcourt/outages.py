"""A plain 503, and no hang, while the database is stopped, frozen, locked or full."""

import logging
import os
import socket
import threading
import time
from contextlib import suppress
from typing import Any

from django.core.exceptions import MiddlewareNotUsed
from django.db import connection, connections
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse

from cardcourt.middleware import Handler

log = logging.getLogger(__name__)

MESSAGE = "Card Court cannot use its database just now. Try again in a moment."
SUSPECT_AFTER_SECONDS = 2


def unavailable(request: HttpRequest) -> HttpResponse:
    headers = {"Retry-After": "5", "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": MESSAGE}, status=503, headers=headers)
    # Without the request, whose GM would be looked up.
    return HttpResponse(render_to_string("503.html", {"message": MESSAGE}), status=503, headers=headers)


class FrozenDatabaseGuard:
    """Frees the requests that wait on a frozen PostgreSQL, and turns new ones away until it answers.

    A stopped server closes its connections. A frozen one keeps them open, and libpq has no time limit for an answer.
    A slow query is left alone, since the server still takes a new connection.
    """

    def __init__(self, respond: Handler) -> None:
        if connection.vendor != "postgresql":
            raise MiddlewareNotUsed
        self._respond = respond
        self._lock = threading.Lock()
        # Each thread's connection, and when its request began.
        self._under_way: dict[Any, float] = {}
        self._watching = self._frozen = False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if self._frozen and request.path != reverse("healthz"):
            return unavailable(request)
        database = connections["default"]
        with self._lock:
            self._under_way[database] = time.monotonic()
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, daemon=True).start()
        try:
            return self._respond(request)
        finally:
            with self._lock:
                self._under_way.pop(database, None)

    def _watch(self) -> None:
        """Ends when there is nothing to watch."""
        while True:
            time.sleep(0.5)
            with self._lock:
                if not (self._under_way or self._frozen):
                    self._watching = False
                    return
                longest = time.monotonic() - min(self._under_way.values(), default=time.monotonic())
            if self._frozen or longest > SUSPECT_AFTER_SECONDS:
                self._frozen = _is_frozen()
            if self._frozen:
                log.warning("The database does not answer, so requests are being turned away.")
                with self._lock:
                    for database in self._under_way:
                        _hang_up(database)


def _is_frozen() -> bool:
    import psycopg

    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        return isinstance(error, psycopg.errors.ConnectionTimeout)
    return False


def _hang_up(database: Any) -> None:
    """Wakes the thread that is waiting on the connection, which gets an OperationalError."""
    import psycopg

    if (link := database.connection) is not None:
        with suppress(OSError, psycopg.Error), socket.socket(fileno=os.dup(link.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)
