"""Making a backup."""

from contextlib import closing
from pathlib import Path

from django.db import connection
from django.utils import timezone

from cardcourt.backup import archive, files
from cardcourt.backup.archive import Manifest
from cardcourt.backup.databases import database
from rules.errors import Refusal


def back_up(*, path: Path) -> Manifest:
    try:
        path = path.resolve()
        _require_free(path)
        return _write(path)
    except OSError as error:
        about = f" ({error.filename})" if error.filename and not str(error.filename).endswith(".partial") else ""
        raise Refusal(f"Cannot write a backup to {path}: {error.strerror}{about}.") from error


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
