"""Filling an empty database from a backup: the tables as its release had them, and then its rows."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, connections, models, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

from accounts.names import name_key
from cardcourt.backup.archive import Backup, damaged, too_new
from cardcourt.backup.databases import ask, database, quoted
from rules.errors import Refusal


class _AsItWas(MigrationLoader):
    """Takes a backup's migrations as the applied ones, which decides whether a squashed migration can be used."""

    def __init__(self, applied: list[tuple[str, str]]) -> None:
        self._applied = dict.fromkeys(applied)
        super().__init__(None)

    applied_migrations: Any = property(lambda self: self._applied, lambda self, _value: None)


def migrations_of(backup: Backup) -> list[Migration]:
    """Those that the site had when it was backed up, in an order in which they can be applied."""
    loader = _AsItWas(backup.manifest.migrations)
    squashed = {key for migration in loader.replacements.values() for key in migration.replaces}
    if unknown := sorted({*backup.manifest.migrations} - {*loader.disk_migrations, *squashed}):
        raise too_new(backup.path, f"this release does not have the migration {'.'.join(unknown[0])}")
    graph = loader.graph
    order = dict.fromkeys(key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf))
    return [migration for key in order if key in loader.applied_migrations and (migration := graph.nodes[key])]


def fill(backup: Backup, migrations: list[Migration]) -> list[str]:
    """Returns the backup's tables that no migration makes, which are left out."""
    executor, state = MigrationExecutor(connection), ProjectState()
    state.apps  # noqa: B018 - rendered once here, the models are only updated by each migration
    for migration in migrations:
        state = executor.apply_migration(state, migration)
    made = connection.introspection.table_names()
    tables = {
        model._meta.db_table: model._meta.concrete_model or model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.db_table in made
    }
    try:
        with connection.constraint_checks_disabled(), transaction.atomic():
            # A migration may have written rows, which the backup has too.
            for table in tables:
                ask(f"DELETE FROM {quoted(table)}")
            for model in tables.values():
                _fill_table(backup, model)
            connection.check_constraints()
    except IntegrityError as error:
        if "user_name_unique_in_any_case" in str(error) and (namesakes := _namesakes(backup)):
            raise Refusal(
                f"Some users' names differ only in case, which {connection.display_name} does not allow: {namesakes}. "
                "Rename all but one of each under Users in the admin of the site that the backup came from, and back "
                "up again. Nothing was changed."
            ) from error
        raise damaged(backup.path, f"its rows do not agree with each other ({_cause(error)})") from error
    return [table for table in backup.manifest.tables if table not in tables]


def _namesakes(backup: Backup) -> str:
    table, users = "accounts_user", defaultdict(list)
    key, name = map(backup.manifest.tables[table].columns.index, ("id", "username"))
    for row in backup.rows(table):
        users[name_key(row[name])].append(f"{row[name]} (id {row[key]})")
    return "; ".join(" and ".join(alike) for alike in users.values() if len(alike) > 1)


def _fill_table(backup: Backup, model: type[models.Model]) -> None:
    name, target = model._meta.db_table, database()
    fields = {field.column: field for field in model._meta.local_concrete_fields}
    table = backup.manifest.tables.get(name)
    if table is None or {*table.columns} != {*fields}:
        raise Refusal(
            f"The table {name} in {backup.path} is not as its migrations make it, so the site that it came from was "
            "altered by hand or ran other code. Nothing was changed."
        )
    readers = [
        (place, _reader(fields[column])) for place, column in enumerate(table.columns) if not fields[column].generated
    ]
    key = table.columns.index(model._meta.pk.column or table.columns[0])

    def rows() -> Iterator[list[Any]]:
        for row in backup.rows(name):
            try:
                yield [None if row[place] is None else read(row[place]) for place, read in readers]
            except (ValidationError, ValueError, TypeError, IndexError, ArithmeticError) as error:
                raise DataError(f"{error} (id {row[key] if key < len(row) else None})") from error

    try:
        target.write(name, [table.columns[place] for place, _ in readers], rows())
    except (DataError, msgspec.DecodeError) as error:
        raise Refusal(
            f"A row of {name} does not fit {connection.display_name}: {_cause(error)}. "
            "Mend it on the site that the backup came from, and back up again. Nothing was changed."
        ) from error
    if serial := model._meta.auto_field:
        [(highest,)] = ask(f"SELECT MAX({quoted(serial.column)}) FROM {quoted(name)}")
        if last_id := max(highest or 0, table.last_id or 0):
            target.continue_after(name, serial.column, last_id)


def skip_ids(given_out: dict[str, int]) -> None:
    """A link to something made since the backup must not come to mean something else."""
    target = database()
    for model in apps.get_models():
        name, serial = model._meta.db_table, model._meta.auto_field
        if serial and name in given_out and given_out[name] > (target.last_id(name) or 0):
            target.continue_after(name, serial.column, given_out[name])


def _cause(error: Exception) -> str:
    return " ".join(str(error).split())[:400].rstrip(".")


def _reader(field: "models.Field[Any, Any]") -> Callable[[Any], Any]:
    """From a value as either database gave it, to the value that this one takes."""
    target = connections["default"]
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    # SQLite takes whatever it is given. PostgreSQL would refuse these without saying which row it was.
    strict = target.vendor == "postgresql"

    def text(value: str) -> str:
        if strict and "\0" in value:
            raise ValueError(f"its {field.name} has a NUL character")
        if strict and field.get_internal_type() != "TextField" and len(value) > (field.max_length or len(value)):
            raise ValueError(f"its {field.name} has more than {field.max_length} characters")
        return value

    def other(value: Any) -> Any:
        if isinstance(field, models.DurationField) and isinstance(value, int):
            value = timedelta(microseconds=value)
        value = field.to_python(value)
        if isinstance(value, datetime) and value.tzinfo is None:
            value = value.replace(tzinfo=UTC)
        return field.get_db_prep_save(value, target)

    if isinstance(field, models.BinaryField):
        return b64decode
    if isinstance(field, models.CharField | models.TextField):
        return text
    # JSON stays text throughout, which keeps its null apart from SQL's.
    if isinstance(field, models.IntegerField | models.JSONField):
        return lambda value: value
    return other
