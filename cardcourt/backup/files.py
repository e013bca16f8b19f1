"""The files in a home that a backup carries: all but the database, locks, its address and other backups."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from shutil import copyfileobj

from django.conf import settings
from django.db import connection

from accounts import address
from cardcourt.backup.archive import Backup, damaged, is_backup
from rules.errors import Refusal

BACKUPS, SCRATCH = "backups", ".restoring"
SQLITE_SUFFIXES = ("", "-wal", "-shm", "-journal")


def backups_folder() -> Path:
    folder = settings.CARDCOURT_HOME / BACKUPS
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def carried() -> Iterator[tuple[str, Path]]:
    """Each file's name within the home, and its path."""
    for folder, _, names in os.walk(settings.CARDCOURT_HOME):
        for path in (Path(folder, name) for name in sorted(names)):
            name = path.relative_to(settings.CARDCOURT_HOME).as_posix()
            if _is_carried(name) and path.is_file() and not is_backup(path):
                yield name, path


def _is_carried(name: str) -> bool:
    databases = (settings.CARDCOURT_HOME / "cardcourt.sqlite3", Path(connection.settings_dict["NAME"]).resolve())
    return not (
        name.partition("/")[0] in (BACKUPS, SCRATCH, address.FILE)
        or name.endswith((".lock", ".partial"))
        or str(settings.CARDCOURT_HOME / name) in {f"{path}{end}" for path in databases for end in SQLITE_SUFFIXES}
    )


def check_places(backup: Backup) -> None:
    home = settings.CARDCOURT_HOME
    for name in backup.manifest.files:
        if {"", ".", ".."} & {*name.split("/")} or "\0" in name or not _is_carried(name):
            raise damaged(backup.path, f"“{name}” is not a file that a backup may hold")
        if (home / name).is_dir() or any((home / above).is_file() for above in PurePosixPath(name).parents):
            raise Refusal(f"Something else is where the backup's {name} belongs in {home}. Move it away first.")


def unpack(backup: Backup, folder: Path) -> None:
    for name in backup.manifest.files:
        path = folder / name
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with backup.file(name) as entry, path.open("wb") as file:
            copyfileobj(entry, file)
            file.flush()
            os.fsync(file.fileno())


def put_in_place(backup: Backup, folder: Path) -> None:
    for name in backup.manifest.files:
        path = settings.CARDCOURT_HOME / name
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / name).replace(path)
