"""Brings a home up to date: its tables, then the content that comes with Card Court."""

from collections.abc import Callable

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
from decks.hexhoops.teams import load_ready_made_teams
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


def prepare_home() -> None:
    # Two commands started together on a new home would both create the tables.
    with FileLock(settings.CARDCOURT_HOME / "install.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
        load_content()


def load_content() -> None:
    installed = set(InstalledContent.objects.values_list("name", flat=True))
    for name, load in CONTENT.items():
        if name not in installed:
            with transaction.atomic():
                InstalledContent.objects.create(name=name)
                load()
