"""A site in either mode, for the drills and the load test."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from benchmarks.measuring import new_site
from tests.support import programs
from tests.support.site import Site

MODES = ("embedded", "scaled")
# What docs/deployment.md advises for two cores.
SCALED_SERVE = ("--no-worker", "--web-processes", "2")
SCALED_WORKERS = 2


@dataclass
class Hosted:
    site: Site
    postgres: programs.Postgres | None = None
    redis: programs.Redis | None = None

    def call(self, function: str, *arguments: object) -> Any:
        """Calls `module.function` in a process of the site's own, and returns its result."""
        module, _, name = function.rpartition(".")
        return self.site.evaluate(f"__import__('importlib').import_module({module!r}).{name}(*{arguments!r})")

    @contextmanager
    def copy(self) -> Iterator["Hosted"]:
        """Another site with the same data, on the same servers."""
        with new_site() as site:
            shutil.copytree(self.site.home, site.home)
            if self.postgres and self.redis:
                self.redis.client.flushall()
                database = self.postgres.new_database(like=self.site.env["DATABASE_URL"])
                site.env |= {"DATABASE_URL": database, "REDIS_URL": self.redis.url}
            yield replace(self, site=site)


@contextmanager
def hosted(mode: str) -> Iterator[Hosted]:
    """A new site that is not yet serving. A scaled one has its PostgreSQL and its Redis."""
    with ExitStack() as stack:
        host = Hosted(stack.enter_context(new_site()))
        if mode == "scaled":
            host.postgres = stack.enter_context(programs.postgres(durable=True))
            host.redis = stack.enter_context(programs.Redis())
            host.site.env |= {"DATABASE_URL": host.postgres.new_database(), "REDIS_URL": host.redis.url}
        host.site.run("check_deck", "1")
        yield host
