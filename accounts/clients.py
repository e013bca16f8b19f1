"""Where a request comes from."""

import logging
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest

log = logging.getLogger(__name__)

UNKNOWN = "0.0.0.0"


def client_address(request: HttpRequest) -> str:
    """A client can write anything in X-Forwarded-For, so only what our own proxies added to its end counts."""
    forwarded = [hop.strip() for hop in request.META.get("HTTP_X_FORWARDED_FOR", "").split(",") if hop.strip()]
    if forwarded and not settings.PROXIES:
        _warn_of_proxy()
    trusted = forwarded[-settings.PROXIES] if 0 < settings.PROXIES <= len(forwarded) else ""
    return _household(trusted) or _household(request.META.get("REMOTE_ADDR", "")) or UNKNOWN


def _household(text: str) -> str:
    """An IPv6 client has a whole /64 to choose from. Some proxies add the port."""
    host = text[1:].partition("]")[0] if text.startswith("[") else text.split(":")[0] if text.count(":") == 1 else text
    try:
        address = ip_address(host)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False).network_address)
    return str(address)


@cache
def _warn_of_proxy() -> None:
    log.warning("X-Forwarded-For is ignored. Behind a proxy, set CARDCOURT_PROXIES, or all GMs share one address.")
