"""Making a backup."""

from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from cardcourt.backup import archive, files
from cardcourt.backup.archive import Manifest
from cardcourt.backup.databases import database
from cardcourt.backup.use import signs_of_use
from rules.errors import Refusal


def back_up(*, path: Path, even_if_unused: bool = False) -> Manifest:
    """A command that was run without its settings finds a new site, which must not take a real one's place."""
    try:
        path = path.resolve()
        _require_free(path)
        if not even_if_unused and path.is_file() and archive.is_backup(path) and not signs_of_use(database()):
            raise Refusal(
                f"Nobody has used this site ({whereabouts()}), so it does not replace {path}. "
                "Check CARDCOURT_HOME and DATABASE_URL, or choose another name."
            )
        return _write(path)
    except OSError as error:
        about = f" ({error.filename})" if error.filename and not str(error.filename).endswith(".partial") else ""
        raise Refusal(f"Cannot write a backup to {path}: {error.strerror}{about}.") from error


def whereabouts() -> str:
    return f"home {settings.CARDCOURT_HOME}, {connection.display_name} database {connection.settings_dict['NAME']}"


def _require_free(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a file. Name the file to write, such as site.backup.")
    if path.exists() and path.stat().st_size and not archive.is_backup(path):
        raise Refusal(f"{path} is there already, and is not a backup. Choose another name.")


def _write(path: Path) -> Manifest:
    source = database()
    manifest = Manifest(made=timezone.now(), database=connection.vendor, migrations=[])
    with archive.writing(path, manifest) as writer:
        with source.snapshot():
            manifest.migrations = source.migrations()
            for table in source.tables():
                # If the disk fills, a read that was left open would keep the transaction from ending.
                with closing(source.read(table)) as rows:
                    writer.add_table(table, source.columns(table), rows, source.last_id(table))
        for name, file in files.carried():
            if file != path:
                writer.add_file(name, file)
    return manifest
