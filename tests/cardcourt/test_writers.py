import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest
from django.db import connection, connections

from cardcourt import backends, writers
from tests.support.programs import PATIENCE_SECONDS

BEGIN = "BEGIN IMMEDIATE"


@pytest.fixture
def ask(monkeypatch):
    """Serves a request that sends one statement to a stand-in for SQLite."""
    monkeypatch.setattr(type(connections["default"]), "vendor", "sqlite")
    middleware = writers.WritersInLine(lambda request: request())

    def send(sql, sqlite):
        return connection.execute_wrappers[-1](lambda *_: sqlite(), sql, None, False, {})

    return lambda sql, sqlite: middleware(partial(send, sql, sqlite))


@contextmanager
def a_writer_waiting(ask):
    waiting, unlocked = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as pool:
        pool.submit(ask, BEGIN, lambda: (waiting.set(), unlocked.wait(PATIENCE_SECONDS)))
        assert waiting.wait(PATIENCE_SECONDS)
        try:
            yield pool, unlocked
        finally:
            unlocked.set()


def test_a_writer_stays_behind_the_one_that_is_waiting_and_a_reader_does_not(ask, monkeypatch):
    monkeypatch.setattr(writers, "MOST_SECONDS_IN_LINE", PATIENCE_SECONDS)
    with a_writer_waiting(ask) as (pool, unlocked):
        second = pool.submit(ask, BEGIN, unlocked.is_set)
        assert pool.submit(ask, "SELECT 1", unlocked.is_set).result() is False
    assert second.result() is True


def test_a_line_that_does_not_move_is_left(ask, monkeypatch):
    monkeypatch.setattr(writers, "MOST_SECONDS_IN_LINE", 0)
    with a_writer_waiting(ask) as (_, unlocked):
        assert ask(BEGIN, unlocked.is_set) is False


def test_the_site_has_the_line_and_begins_with_the_statement_that_it_watches_for(settings, tmp_path):
    assert "cardcourt.writers.WritersInLine" in settings.MIDDLEWARE
    assert f"BEGIN {backends.database('', tmp_path)['OPTIONS']['transaction_mode']}" == BEGIN
