"""Which of a database's tables are Card Court's. Another program may keep its own beside them, under any name."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState


class Tables(NamedTuple):
    made: list[str]  # by the applied migrations
    doubtful: list[str]  # perhaps by a migration that this release does not have


def find_tables() -> Tables:
    loader = MigrationLoader(connection)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    made = set(_tables_of(loader.graph.make_state(applied)))
    squashed = {key for migration in loader.replacements.values() for key in migration.replaces}
    prefixes = tuple(f"{app}_" for app, _ in {*loader.applied_migrations} - {*loader.disk_migrations, *squashed})
    present = connection.introspection.table_names()
    return Tables(
        made=[name for name in present if name in made],
        doubtful=[name for name in present if name not in made and name.startswith(prefixes)],
    )


def _tables_of(state: ProjectState) -> Iterator[str]:
    """Without rendering its models, which is slow."""
    for (app, name), model in state.models.items():
        yield (table := model.options.get("db_table") or f"{app}_{name}")
        yield from (f"{table}_{key}" for key, field in model.fields.items() if field.many_to_many)
