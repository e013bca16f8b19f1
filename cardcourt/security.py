"""The settings of docs/security.md. A mistake in one stops the site, which would otherwise be more open than meant."""

import os
import sys
from typing import Any
from urllib.parse import urlsplit


def host_of(site_url: str) -> str:
    parts = urlsplit(site_url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        sys.exit(f"CARDCOURT_URL is “{site_url}”. Give a whole address, such as https://court.example.")
    return f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname


def https(site_url: str, *, hsts_days: int) -> dict[str, Any]:
    """Card Court speaks no TLS itself, so an https address means a proxy, which says how each request came."""
    parts = urlsplit(site_url)
    if parts.scheme != "https":
        return {}
    host = parts.netloc.lower().removesuffix(":443")
    return {
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "CSRF_TRUSTED_ORIGINS": [f"https://{host}"],
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": host,
        # A health check goes straight to the web process.
        "SECURE_REDIRECT_EXEMPT": [r"^healthz$"],
        "SECURE_HSTS_SECONDS": hsts_days * 24 * 3600,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
        "SECURE_HSTS_PRELOAD": True,
    }


def whole_number(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip()
    if text and not text.isdecimal():
        sys.exit(f"{variable} is “{text}”. Give a whole number.")
    return int(text or default)


def by_invitation(text: str) -> bool:
    choice = text.strip().lower() or "open"
    if choice not in ("open", "invitation"):
        sys.exit(f"CARDCOURT_SIGN_UP is “{text}”. It may be open or invitation.")
    return choice == "invitation"


def limits(text: str) -> dict[str, int]:
    """Such as `sign-ups=500,jobs=off`. `off` alone lifts them all."""
    given = {}
    for part in filter(None, text.lower().replace(" ", "").split(",")):
        name, _, most = ("all=off" if part == "off" else part).partition("=")
        if most != "off" and not (most.isdecimal() and int(most)):
            sys.exit(f"CARDCOURT_LIMITS has “{part}”. Give a name and a number from 1, or off: sign-ups=500,jobs=off.")
        given[name] = 0 if most == "off" else int(most)
    return given
