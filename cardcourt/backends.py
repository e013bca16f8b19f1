"""The settings that differ between one machine and many."""

import os
from pathlib import Path
from typing import Any

import environ


def database(url: str, home: Path) -> dict[str, Any]:
    config: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": home / "cardcourt.sqlite3"}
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


def cache(redis_url: str) -> dict[str, Any]:
    backend = "cardcourt.cache.RedisOrMemory" if redis_url else "django.core.cache.backends.locmem.LocMemCache"
    # Django's default of 300 entries would forget the rate limits of a busy hour.
    return {"BACKEND": backend, "LOCATION": redis_url, "KEY_PREFIX": "cardcourt", "OPTIONS": {"MAX_ENTRIES": 50_000}}
