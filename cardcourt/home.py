"""The folder that holds a site's database and secret key."""

import os
import secrets
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def find_home() -> Path:
    home = Path(os.environ.get("CARDCOURT_HOME") or user_data_path("cardcourt", appauthor=False)).expanduser()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"Cannot use {home} for Card Court's data: {error.strerror}. Set CARDCOURT_HOME to another folder.")
    return home.resolve()


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    # Two processes that start together must end up with one key.
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text().strip()
