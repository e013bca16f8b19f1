"""The backup file: a ZIP archive of a label, each table's rows, the home's files, and a manifest of them all."""

import io
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from shutil import copyfileobj
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from rules.errors import Refusal

# Raise it only if older releases would misread the file, and go on reading every earlier format.
FORMAT = 1
# The first entry. It is stored, so that its name is at a fixed place even in a file whose end is missing.
LABEL, LABEL_OFFSET = "card-court-backup", 30
MANIFEST, LARGEST_MANIFEST = "manifest.json", 16 * 2**20
BUFFER = 2**18
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, RuntimeError, ValueError, OSError)


class Table(msgspec.Struct):
    columns: list[str]
    rows: int
    last_id: int | None  # the highest id ever given out, whose row may be gone


class Manifest(msgspec.Struct):
    made: datetime
    database: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table] = {}
    files: list[str] = []

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(LABEL_OFFSET + len(LABEL))[LABEL_OFFSET:] == LABEL.encode()


class Writer:
    def __init__(self, archive: ZipFile, manifest: Manifest) -> None:
        self._archive, self.manifest = archive, manifest

    def add_table(self, name: str, columns: list[str], rows: Iterable[Sequence[Any]], last_id: int | None) -> None:
        encode, count = msgspec.json.Encoder().encode, 0
        with self._entry(f"tables/{name}.jsonl") as entry:
            for row in rows:
                entry.write(encode(row) + b"\n")
                count += 1
        self.manifest.tables[name] = Table(columns, count, last_id)

    def add_file(self, name: str, path: Path) -> None:
        with path.open("rb") as file, self._entry(f"home/{name}") as entry:
            copyfileobj(file, entry)
        self.manifest.files.append(name)

    def _entry(self, name: str) -> IO[bytes]:
        entry: Any = self._archive.open(name, "w", force_zip64=True)
        return io.BufferedWriter(entry, BUFFER)


@contextmanager
def writing(path: Path, manifest: Manifest) -> Iterator[Writer]:
    """The file appears whole or not at all, and only its owner can read it."""
    handle, partial = tempfile.mkstemp(prefix=f".{path.name[:40]}.", suffix=".partial", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
                archive.writestr(ZipInfo(LABEL), str(FORMAT), ZIP_STORED)
                yield Writer(archive, manifest)
                archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
        _sync_folder(path.parent)
    finally:
        Path(partial).unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut, where the file system allows it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


class Backup:
    """A backup whose every entry has been read once, and has matched its checksum."""

    def __init__(self, path: Path, archive: ZipFile) -> None:
        self.path, self._archive = path, archive
        found = int(self._start_of(LABEL, 10))
        if found > FORMAT:
            raise too_new(path, f"it is in format {found}, and this release reads up to {FORMAT}")
        self.manifest = msgspec.json.decode(self._start_of(MANIFEST, LARGEST_MANIFEST), type=Manifest)
        for name, table in self.manifest.tables.items():
            if self._lines_in(f"tables/{name}.jsonl") != table.rows:
                raise BadZipFile(f"{name} should have {table.rows:,} rows")
        for name in self.manifest.files:
            self._lines_in(f"home/{name}")

    def rows(self, table: str) -> Iterator[list[Any]]:
        entry: Any = self._archive.open(f"tables/{table}.jsonl")
        with io.BufferedReader(entry, BUFFER) as lines:
            yield from map(msgspec.json.Decoder(list).decode, lines)

    def file(self, name: str) -> IO[bytes]:
        return self._archive.open(f"home/{name}")

    def _start_of(self, name: str, most: int) -> bytes:
        with self._archive.open(name) as entry:
            return entry.read(most)

    def _lines_in(self, name: str) -> int:
        with self._archive.open(name) as entry:
            return sum(piece.count(b"\n") for piece in iter(lambda: entry.read(BUFFER), b""))


@contextmanager
def reading(path: Path) -> Iterator[Backup]:
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file. Name the file that `backup` wrote.")
        labelled = is_backup(path)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
    try:
        archive = ZipFile(path)
    except _UNREADABLE as error:
        raise (damaged(path, "its end is missing or unreadable") if labelled else _foreign(path)) from error
    with archive:
        # One that was unpacked and packed again has its label elsewhere.
        if not labelled and LABEL not in archive.namelist():
            raise _foreign(path)
        try:
            backup = Backup(path, archive)
        except Refusal:
            raise
        except _UNREADABLE as error:
            raise damaged(path, str(error.args[0] if isinstance(error, KeyError) else error)) from error
        yield backup


def damaged(path: Path, why: str) -> Refusal:
    return Refusal(f"{path} is damaged or cut short: {why}. Copy it again, or use another backup. Nothing was changed.")


def too_new(path: Path, why: str) -> Refusal:
    return Refusal(f"{path} was made by a newer Card Court: {why}. Upgrade, then restore it. Nothing was changed.")


def _foreign(path: Path) -> Refusal:
    with path.open("rb") as file:
        start = file.read(16)
    hints = {
        b"SQLite format": "It is a SQLite database: put it in a home as cardcourt.sqlite3, and run `backup` there.",
        b"\x1f\x8b": "It is compressed with gzip: unpack it first.",
        b"PK": "If this ZIP archive holds a backup, unpack it first.",
    }
    hint = next((hint for magic, hint in hints.items() if start.startswith(magic)), "Name a file that `backup` wrote.")
    return Refusal(f"{path} is {'not' if start else 'empty, and so not'} a Card Court backup. {hint}")
