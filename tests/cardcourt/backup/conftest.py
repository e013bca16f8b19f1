"""Sites with a home and a database of their own, which this process can stand in."""

from contextlib import contextmanager
from itertools import count

import pytest
from django.conf import settings
from django.db import connections
from django.db.migrations import Migration, RunPython
from django.test import override_settings

from cardcourt import backends
from cardcourt.backup.databases import standing_in
from cardcourt.backup.restoring import restore
from cardcourt.backup.saving import back_up
from tests.cardcourt.backup.reference import FOLDER

USUAL = "postgresql" if settings.ON_POSTGRES else "sqlite"
_STATEMENTS = {}


@pytest.fixture(scope="module", autouse=True)
def _remembered_migrations():
    """Working out a migration's SQL takes seconds, so each is worked out once and from then on only run."""
    apply = Migration.apply

    def remembering(migration, state, editor):
        key = editor.connection.vendor, migration.app_label, migration.name
        if key in _STATEMENTS:
            for statement in _STATEMENTS[key]:
                editor.connection.cursor().execute(*statement)
            state.__dict__.pop("apps", None)
            return migration.mutate_state(state, preserve=False)
        ran = []
        with editor.connection.execute_wrapper(lambda run, *given: ran.append(given[:2]) or run(*given)):
            state = apply(migration, state, editor)
        if not any(isinstance(step, RunPython) for step in migration.operations) or migration.app_label == "auth":
            _STATEMENTS[key] = [*ran, *((str(later), None) for later in editor.deferred_sql)]
        return state

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Migration, "apply", remembering)
        yield


@pytest.fixture(scope="module")
def new_home(request, tmp_path_factory, django_db_blocker, _remembered_migrations):
    folder, numbers = tmp_path_factory.mktemp("homes"), count()

    @contextmanager
    def enter(vendor=USUAL):
        home = folder / str(next(numbers))
        home.mkdir()
        url = request.getfixturevalue("postgres").new_database() if vendor == "postgresql" else ""
        database = connections.configure_settings({"default": backends.database(url, home)})["default"]
        with django_db_blocker.unblock(), override_settings(CARDCOURT_HOME=home), standing_in(database):
            yield home

    return enter


@pytest.fixture
def home(new_home):
    """One that has never been used."""
    with new_home() as home:
        yield home


@pytest.fixture(scope="module")
def saved(new_home):
    """A backup by this release, of a site with two GMs, their Series and a league."""
    with new_home() as home:
        restore(path=min(FOLDER.iterdir()))
        (home / "logos").mkdir()
        (home / "logos" / "garage.svg").write_text("<svg/>")
        back_up(path=home / "saved.backup")
    return home / "saved.backup"


@pytest.fixture
def used_home(home, saved):
    restore(path=saved)
    return home
