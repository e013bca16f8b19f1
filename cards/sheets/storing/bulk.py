"""Writing many rows at the database's own speed, which is several times that of `bulk_create`."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

from cards import turns
from cards.models import Player


def table_of(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def columns(names: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def insert(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    target = f"{table_of(model)} ({columns(names)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(names))})", rows)  # type: ignore[arg-type]


def analyse(*models: type[Model]) -> None:
    """PostgreSQL would plan the reads that follow for the tables as they were, which may be nearly empty."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(map(table_of, models))}")


def hold_off_imports() -> None:
    """Holds off other imports until the transaction ends; two at once would each add the same new player.

    SQLite's one write lock does that already.
    """
    turns.take_turn()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {table_of(Player)} IN SHARE ROW EXCLUSIVE MODE")
