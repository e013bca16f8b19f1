"""The settings that differ between one machine and many."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


def database(url: str, home: Path) -> dict[str, Any]:
    config: dict[str, Any] = (
        _read_database(url) if url else {"ENGINE": "django.db.backends.sqlite3", "NAME": home / "cardcourt.sqlite3"}
    )
    config |= {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
    if config["ENGINE"].endswith("sqlite3"):
        # A deferred transaction that turns into a write fails at once beside another writer; an immediate one waits.
        config["OPTIONS"] = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
    elif config["ENGINE"].endswith("postgresql"):
        # Left alone, libpq waits for many minutes on a server that has vanished. The URL may say otherwise.
        impatient = {"keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
        if "PGCONNECT_TIMEOUT" not in os.environ:
            impatient["connect_timeout"] = 3
        config["OPTIONS"] = impatient | config.get("OPTIONS", {})
    return config


def _read_database(url: str) -> dict[str, Any]:
    if environ.Env.DB_SCHEMES.get(url.partition("://")[0], "").endswith((".sqlite3", ".postgresql")):
        with suppress(ValueError):
            return dict(environ.Env.db_url_config(url))
    # It is not quoted, since it may hold a password.
    sys.exit("DATABASE_URL cannot be read. Give one such as postgres://user:password@host/name, or none for SQLite.")


def mail(url: str) -> dict[str, Any]:
    if not url:
        # Django would otherwise try a mail server on this machine.
        return {"EMAIL_BACKEND": "cardcourt.post.NoMail"}
    try:
        return dict(environ.Env.email_url_config(url))
    except (ImproperlyConfigured, ValueError):
        sys.exit("EMAIL_URL cannot be read. Give one such as smtp+tls://user:password@host:587, or none for no mail.")


def cache(redis_url: str) -> dict[str, Any]:
    backend = "cardcourt.cache.RedisOrMemory" if redis_url else "django.core.cache.backends.locmem.LocMemCache"
    # Django's default of 300 entries would forget the rate limits of a busy hour.
    return {"BACKEND": backend, "LOCATION": redis_url, "KEY_PREFIX": "cardcourt", "OPTIONS": {"MAX_ENTRIES": 50_000}}
