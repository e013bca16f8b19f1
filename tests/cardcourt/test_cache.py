import psutil
import pytest

from cardcourt import backends
from cardcourt import cache as module
from tests.support import programs


def count(cache):
    cache.add("tries", 0, 600)
    return cache.incr("tries")


@pytest.mark.parametrize("fault", [psutil.Process.suspend, psutil.Process.kill])
def test_counts_are_shared_in_redis_and_go_on_in_memory_without_it(monkeypatch, caplog, fault):
    monkeypatch.setattr(module, "SECONDS_LEFT_ALONE", 3600)
    with programs.Redis() as redis:
        url = redis.url
        one, other = (module.RedisOrMemory(url, backends.cache(url)) for _ in range(2))
        # A stall of the machine must not pass for the fault.
        for cache in (one, other):
            cache.redis._options["socket_timeout"] = cache.redis._options["socket_connect_timeout"] = 60
        assert [count(one), count(other), redis.client.get("cardcourt:1:tries")] == [1, 2, b"2"]

        server = psutil.Process(redis.process.pid)
        fault(server)
        one, other = (module.RedisOrMemory(url, backends.cache(url)) for _ in range(2))
        assert [count(one), count(other)] == [1, 2]
        assert len(caplog.records) == 1
        server.kill()
