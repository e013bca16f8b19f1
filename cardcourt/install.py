"""Brings a home up to date: its tables, then the content that comes with Card Court."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from cardcourt.models import InstalledContent
from cards.hexhoops.store import load_house_content
from cards.pickup.sets import load_house_set
from cards.rulesets.store import load_standard_ruleset
from cards.starter import load_starter_sets
from cards.teams import load_teams
from decks.hexhoops.ready_made import load_ready_made_teams
from decks.starter import load_starter_decks

# Each is loaded once. To change bundled content in homes that have it, add an entry that makes the change.
CONTENT: dict[str, Callable[[], object]] = {
    "teams": load_teams,
    "legends/ruleset": load_standard_ruleset,
    "legends/sets": load_starter_sets,
    "legends/decks": load_starter_decks,
    "hexhoops/cards": load_house_content,
    "hexhoops/teams": load_ready_made_teams,
    "pickup/cards": load_house_set,
}
_INSTALL_KEY = int.from_bytes(b"install")


def prepare_home() -> None:
    with home_lock():
        if needs_migrating() or _missing_content():
            with _database_lock():
                if needs_migrating():
                    call_command("migrate", interactive=False, verbosity=0)
                load_content()


def home_lock() -> AbstractContextManager[object]:
    """Keeps two commands from both creating the tables, and any from starting during a restore."""
    return FileLock(settings.CARDCOURT_HOME / "install.lock")


@contextmanager
def _database_lock() -> Iterator[None]:
    """Machines that share a PostgreSQL database, and are upgraded together, each have a home of their own."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET statement_timeout = 0; SET lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [_INSTALL_KEY])
    try:
        yield
    finally:
        # Which frees the lock, and forgets the settings.
        connection.close()


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def load_content() -> None:
    for name in _missing_content():
        with transaction.atomic():
            InstalledContent.objects.create(name=name)
            CONTENT[name]()


def _missing_content() -> list[str]:
    installed = set(InstalledContent.objects.values_list("name", flat=True))
    return [name for name in CONTENT if name not in installed]
