import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import psycopg
import pytest
from django.db import OperationalError, connection

from cardcourt import health, outages
from jobs.heartbeat import Pulse


def failing_with(cause):
    def execute(*_):
        raise OperationalError(str(cause)) from cause

    return connection.execute_wrapper(execute)


def from_sqlite(code):
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = code
    return error


@pytest.mark.parametrize(
    "cause", [psycopg.OperationalError(), psycopg.errors.AdminShutdown(), from_sqlite(sqlite3.SQLITE_BUSY)], ids=repr
)
def test_without_its_database_the_site_answers_503(owner, cause):
    owner.raise_request_exception = owner.api.raise_request_exception = False
    with failing_with(cause):
        page, api = owner.get("/decks/"), owner.api.get("decks/")
    assert (page.status_code, page["Retry-After"], outages.MESSAGE in page.text) == (503, "5", True)
    assert (api.status_code, api.json()) == (503, {"detail": outages.MESSAGE})


@pytest.mark.parametrize("cause", [psycopg.errors.StatementTooComplex(), from_sqlite(sqlite3.SQLITE_ERROR)], ids=repr)
def test_a_bad_query_is_still_our_fault(anonymous, cause):
    anonymous.raise_request_exception = False
    with failing_with(cause):
        assert anonymous.get("/decks/").status_code == 500


def test_hanging_up_frees_a_thread_that_waits_on_postgresql(postgres):
    with ThreadPoolExecutor() as pool, closing(psycopg.connect(postgres.url(), autocommit=True)) as link:
        waiting = pool.submit(link.execute, "SELECT pg_sleep(100)")
        outages._hang_up(SimpleNamespace(connection=link))
        assert isinstance(waiting.exception(), psycopg.OperationalError)


def test_health_tells_of_a_frozen_database_and_asks_it_only_once(anonymous, settings, monkeypatch):
    thaw, asked = threading.Event(), []
    settings.HEALTH_SECONDS = 0
    probe = health.Probe("database", lambda: asked.append(1) or thaw.wait())
    monkeypatch.setattr(health, "_DATABASE", probe)
    monkeypatch.setattr(health, "connection", SimpleNamespace(vendor="postgresql"))
    answers = [anonymous.get("/healthz") for _ in range(3)]
    thaw.set()
    probe._thread.shutdown()
    assert [(answer.status_code, answer.json()["database"]) for answer in answers] == [(503, "down")] * 3
    assert asked == [1]


def test_a_site_without_a_worker_serves_pages_but_is_not_well(anonymous, monkeypatch):
    monkeypatch.setattr(health, "pulse", lambda: Pulse("down", 3, timedelta(seconds=40)))
    assert (anonymous.get("/healthz").status_code, anonymous.get("/healthz?all").status_code) == (200, 503)
    assert anonymous.get("/healthz").json() == {
        "ok": False, "database": "up", "broker": "embedded", "worker": "down", "jobs_waiting": 3,
        "longest_wait_seconds": 40,
    }  # fmt: skip
