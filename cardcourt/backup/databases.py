"""What a backup asks of a database, and how SQLite and PostgreSQL each answer.

Tables are read as the database holds them, with no models, so that any release can back up any site.
"""

import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import load_backend

from cardcourt.backup.files import SQLITE_SUFFIXES
from cardcourt.backup.ownership import find_tables
from rules.errors import Refusal

Rows = Iterable[Sequence[Any]]
MIGRATIONS = "django_migrations"
# How long a connection that is closing may take to be gone.
PATIENCE_SECONDS = 0.5


def quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def ask(statement: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else []


@contextmanager
def standing_in(settings: dict[str, Any]) -> Iterator[None]:
    """Makes another database the default one, since that is where migrations and loaders write."""
    usual = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = other = load_backend(settings["ENGINE"]).DatabaseWrapper(settings)
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        other.close()


def in_use(by: str) -> Refusal:
    return Refusal(f"The database is in use by {by}. Stop the site and its workers, then restore. Nothing was changed.")


class Database(ABC):
    def migrations(self) -> list[tuple[str, str]]:
        return sorted(MigrationRecorder(connection).applied_migrations())

    def tables(self) -> list[str]:
        """Those to save, whichever release made them."""
        found = find_tables()
        return sorted(found.made + found.doubtful)

    def columns(self, table: str) -> list[str]:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT * FROM {quoted(table)} LIMIT 0")
            return [column[0] for column in cursor.description]

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Every read inside sees one moment, and no writer waits."""
        try:
            self._begin_reading()
            yield
        finally:
            connection.rollback()

    @abstractmethod
    def _begin_reading(self) -> None: ...

    @abstractmethod
    def read(self, table: str) -> Generator[Sequence[Any], None, None]: ...

    @abstractmethod
    def write(self, table: str, columns: Sequence[str], rows: Rows) -> None: ...

    @abstractmethod
    def last_id(self, table: str) -> int | None: ...

    @abstractmethod
    def continue_after(self, table: str, column: str, last_id: int) -> None: ...

    @abstractmethod
    def require_unused(self) -> None: ...

    @abstractmethod
    def staging(self, scratch: Path) -> AbstractContextManager[dict[str, Any]]:
        """The settings of an empty database beside this one, which lasts for the block."""

    @abstractmethod
    def take_over(self, staged: dict[str, Any]) -> None:
        """Replaces all that this database holds with the staged one, in one transaction."""


class SQLite(Database):
    @property
    def path(self) -> Path:
        return Path(connection.settings_dict["NAME"])

    def _begin_reading(self) -> None:
        # Not `atomic`, which takes the write lock.
        ask("BEGIN DEFERRED")

    def read(self, table: str) -> Generator[Sequence[Any], None, None]:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT * FROM {quoted(table)}")
            yield from cursor

    def write(self, table: str, columns: Sequence[str], rows: Rows) -> None:
        places = ", ".join(["%s"] * len(columns))
        with connection.cursor() as cursor:
            cursor.executemany(f"INSERT INTO {quoted(table)} ({quoted(*columns)}) VALUES ({places})", rows)  # type: ignore[arg-type]

    def last_id(self, table: str) -> int | None:
        return ask("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", table)[0][0]

    def continue_after(self, table: str, column: str, last_id: int) -> None:
        ask("DELETE FROM sqlite_sequence WHERE name = %s", table)
        ask("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last_id)

    def require_unused(self) -> None:
        with self._alone():
            pass

    @contextmanager
    def _alone(self) -> Iterator[sqlite3.Connection]:
        """A connection in WAL mode keeps a shared lock while it is open, so even an idle one is noticed."""
        connection.close()
        with closing(sqlite3.connect(self.path, timeout=PATIENCE_SECONDS)) as own:
            try:
                own.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            except sqlite3.DatabaseError as error:
                # Any other error means a damaged file, which is what a restore is for.
                if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise in_use("another process") from error
            yield own

    @contextmanager
    def staging(self, scratch: Path) -> Iterator[dict[str, Any]]:
        options = {"init_command": "PRAGMA synchronous=OFF"}
        yield connection.settings_dict | {"NAME": scratch / "staged.sqlite3", "OPTIONS": options}

    def take_over(self, staged: dict[str, Any]) -> None:
        with self._alone() as own, closing(sqlite3.connect(staged["NAME"])) as source:
            source.backup(own)

    def set_aside(self, place: Path) -> None:
        connection.close()
        for suffix in SQLITE_SUFFIXES:
            if (part := Path(f"{self.path}{suffix}")).exists():
                part.replace(f"{place}{suffix}")


class PostgreSQL(Database):
    SCHEMA = "cardcourt_restoring"

    def _begin_reading(self) -> None:
        ask("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        ask("SET LOCAL statement_timeout = 0")
        # Keeps a migration from rewriting a table before its turn comes.
        ask(f"LOCK TABLE {quoted(MIGRATIONS, *self.tables())} IN ACCESS SHARE MODE")

    def read(self, table: str) -> Generator[Sequence[Any], None, None]:
        with connection.cursor() as cursor, connection.wrap_database_errors:
            yield from cursor.stream(f"SELECT * FROM {quoted(table)}")

    def write(self, table: str, columns: Sequence[str], rows: Rows) -> None:
        statement = f"COPY {quoted(table)} ({quoted(*columns)}) FROM STDIN"
        with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
        ask(f"ANALYZE {quoted(table)}")

    def last_id(self, table: str) -> int | None:
        sequence = "pg_get_serial_sequence(attrelid::regclass::text, attname)"
        columns = "pg_attribute WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped"
        return ask(f"SELECT MAX(pg_sequence_last_value({sequence})) FROM {columns}", quoted(table))[0][0]

    def continue_after(self, table: str, column: str, last_id: int) -> None:
        ask("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", quoted(table), column, last_id)

    def require_unused(self) -> None:
        others = (
            "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user "
            "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while count := ask(others)[0][0]:
            if time.monotonic() > deadline:
                raise in_use("another connection" if count == 1 else f"{count} other connections")
            time.sleep(0.05)

    @contextmanager
    def staging(self, scratch: Path) -> Iterator[dict[str, Any]]:
        staged = deepcopy(connection.settings_dict)
        options = staged["OPTIONS"]
        options.pop("pool", None)
        options["options"] = f"{options.get('options', '')} -c search_path={self.SCHEMA} -c statement_timeout=0"
        # A restore that was killed leaves its schema behind.
        ask(f"DROP SCHEMA IF EXISTS {self.SCHEMA} CASCADE")
        ask(f"CREATE SCHEMA {self.SCHEMA}")
        try:
            yield staged
        finally:
            ask(f"DROP SCHEMA {self.SCHEMA} CASCADE")

    def take_over(self, staged: dict[str, Any]) -> None:
        found = find_tables()
        if found.doubtful:
            raise Refusal(
                f"A newer release or another program made {', '.join(found.doubtful[:6])}, and a restore does "
                "not guess which. Restore into an empty database. Nothing was changed."
            )
        with transaction.atomic():
            [(schema,)] = ask("SELECT current_schema()")
            ask(f"DROP TABLE IF EXISTS {quoted(MIGRATIONS, *found.made)}")
            for (table,) in ask("SELECT tablename FROM pg_tables WHERE schemaname = %s", self.SCHEMA):
                ask(f"ALTER TABLE {self.SCHEMA}.{quoted(table)} SET SCHEMA {quoted(schema)}")


def database() -> Database:
    return PostgreSQL() if connection.vendor == "postgresql" else SQLite()
