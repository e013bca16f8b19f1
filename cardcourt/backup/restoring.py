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
from cardcourt.backup.databases import Database, SQLite, database, standing_in
from cardcourt.backup.saving import back_up
from cardcourt.backup.use import signs_of_use
from cardcourt.install import home_lock, load_content
from rules.errors import Refusal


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
            given_out = _last_ids(live)
            with live.staging(scratch) as staged:
                with standing_in(staged):
                    left_out = tables.fill(backup, migrations)
                    call_command(migrate.Command(), interactive=False, verbosity=0)
                    tables.skip_ids(given_out)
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
    held = [*signs_of_use(live), *(name for name in in_the_way if name != "secret-key")]
    if held and not replace:
        raise Refusal(
            f"This site has data already ({', '.join(held[:6])}). To replace it, add --replace: it is backed up first. "
            "Or restore into a new home and database. Nothing was changed."
        )
    return bool(held)


def _last_ids(live: Database) -> dict[str, int]:
    try:
        return {table: live.last_id(table) or 0 for table in live.tables()}
    except DatabaseError:
        return {}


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
