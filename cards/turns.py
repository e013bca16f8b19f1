"""One lock keeps decks from being judged against a catalogue that is changing.

Take it before any other lock or write of the transaction, which holds it to its end. A transaction that will change
the catalogue takes its turn first, since two that held it still and then asked for turns would wait for each other.
SQLite's one write lock does all this already.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_KEY = int.from_bytes(b"catalog")


def take_turn() -> None:
    """For changing cards, seasons or rulesets: waits for every other change and every edit of a deck."""
    _lock("pg_advisory_xact_lock")


def hold_still() -> None:
    """For editing a deck. Any number of edits go on at once."""
    _lock("pg_advisory_xact_lock_shared")


@contextmanager
def in_turn() -> Iterator[None]:
    """A transaction that starts by taking its turn."""
    with transaction.atomic():
        take_turn()
        yield


def _lock(function: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [_KEY])
