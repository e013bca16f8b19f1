"""Restoring a backup. The site is built and brought up to date beside the present one, and only then replaces it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, OperationalError
from django.utils import timezone

from cardcourt.backup import archive, files, tables
from cardcourt.backup.archive import Backup, Manifest
from cardcourt.backup.databases import Database, SQLite, ask, database, standing_in
from cardcourt.backup.saving import back_up
from cardcourt.install import home_lock, load_content
from rules.errors import Refusal

# Whatever people make starts with one of these: an account, a visitor or guest, or what a command recorded.
# In SQL, since the site may be of any release.
SIGNS_OF_USE = {
    "accounts": ("accounts_user", "1 = 1"),
    "GMs": ("accounts_gm", "kind <> 'house'"),
    "Series": ("matches_series", "1 = 1"),
    "imports": ("cards_import", "id > 1"),  # the first brought the starter sets
    "PICKUP sets": ("cards_pickupset", "NOT house"),
}


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    replaced: Path | None  # where the site that was here has been kept
    left_out: list[str]


def restore(*, path: Path, replace: bool = False) -> Restored:
    with archive.reading(path) as backup:
        migrations = tables.migrations_of(backup)
        files.check_places(backup)
        with home_lock(), _scratch_folder() as scratch:
            live = database()
            live.require_unused()
            _require_leave(live, backup, replace)
            with live.staging(scratch) as staged:
                with standing_in(staged):
                    left_out = tables.fill(backup, migrations)
                    call_command(migrate.Command(), interactive=False, verbosity=0)
                    load_content()
                files.unpack(backup, scratch / "home")
                # Asked again, since a site with another home may have used the database meanwhile.
                live.require_unused()
                replaced = _keep(live) if _require_leave(live, backup, replace) else None
                live.take_over(staged)
                files.put_in_place(backup, scratch / "home")
        return Restored(backup.manifest, replaced, left_out)


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    folder = settings.CARDCOURT_HOME / files.SCRATCH
    # A restore that was killed leaves its folder behind.
    shutil.rmtree(folder, ignore_errors=True)
    try:
        folder.mkdir(mode=0o700)
        yield folder
    except OSError as error:
        raise Refusal(f"Cannot restore into {settings.CARDCOURT_HOME}: {error.strerror}.") from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _require_leave(live: Database, backup: Backup, replace: bool) -> bool:
    """Says whether there is anything to lose. A site that only holds what comes with Card Court has nothing."""
    in_the_way = [name for name in backup.manifest.files if (settings.CARDCOURT_HOME / name).exists()]
    held = [*_signs_of_use(live), *(name for name in in_the_way if name != "secret-key")]
    if held and not replace:
        raise Refusal(
            f"This site has data already ({', '.join(held[:6])}). To replace it, add --replace: it is backed up first. "
            "Or restore into a new home and database. Nothing was changed."
        )
    return bool(held)


def _signs_of_use(live: Database) -> list[str]:
    try:
        present = live.tables()
        counts = {
            what: ask(f"SELECT COUNT(*) FROM {table} WHERE {condition}")[0][0]
            for what, (table, condition) in SIGNS_OF_USE.items()
            if table in present
        }
    except DatabaseError:
        return ["a database that cannot be read"]
    return [f"{what}: {count:,}" for what, count in counts.items() if count]


def _keep(live: Database) -> Path:
    name = f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}"
    place = files.backups_folder() / f"{name}.backup"
    try:
        back_up(path=place)
    except DatabaseError as error:
        if isinstance(error, OperationalError) or not isinstance(live, SQLite):
            raise
        # It is too damaged to be read, but something may yet be recovered from it.
        live.set_aside(place := place.with_suffix(".sqlite3"))
    return place
