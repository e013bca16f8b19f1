"""The site's address, for links that are made outside a request: by a command or in mail."""

import logging
from contextlib import suppress

from django.conf import settings

log = logging.getLogger(__name__)

FILE, GUESS = "served-at", "http://localhost:8000"


def remember(url: str) -> None:
    """For the commands and workers that share this home, but not the server's options."""
    (settings.CARDCOURT_HOME / FILE).write_text(url, encoding="utf-8")


def site_url() -> str:
    """Read at each use, since a worker may have started before the server."""
    if settings.SITE_URL:
        return settings.SITE_URL
    with suppress(FileNotFoundError):
        if served := (settings.CARDCOURT_HOME / FILE).read_text(encoding="utf-8").strip():
            return served
    log.warning("No site has been served from this home, so links begin with %s. Set CARDCOURT_URL.", GUESS)
    return GUESS
