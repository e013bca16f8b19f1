"""A Redis cache that no request has to wait for."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

log = logging.getLogger(__name__)

SECONDS_LEFT_ALONE = 5
# Django makes a cache for each thread, and all of them should learn from one failure.
_left_alone_until: dict[str, float] = {}


def _forgiving(operation: str) -> Callable[..., Any]:
    def method(self: "RedisOrMemory", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= _left_alone_until.get(self.url, 0):
            try:
                return getattr(self.redis, operation)(*args, **kwargs)
            except RedisError as error:
                log.warning("Redis cannot be used, so this process keeps its own cache for now: %s", error)
                _left_alone_until[self.url] = time.monotonic() + SECONDS_LEFT_ALONE
        return getattr(self.memory, operation)(*args, **kwargs)

    return method


class RedisOrMemory(BaseCache):
    """While Redis is stopped, frozen or full, each process uses its own memory, so rate limits still count."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.url = url
        self.redis = RedisCache(url, params | {"OPTIONS": {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}})
        self.memory = LocMemCache(url, params)

    add = _forgiving("add")
    get = _forgiving("get")
    set = _forgiving("set")
    touch = _forgiving("touch")
    incr = _forgiving("incr")
    delete = _forgiving("delete")
    clear = _forgiving("clear")
