from datetime import timedelta

from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "jobs"

    def ready(self) -> None:
        from jobs import chores, upkeep

        upkeep.register("prune-jobs", chores.prune_jobs, every=timedelta(days=1))
        upkeep.register("prune-sessions", chores.prune_sessions, every=timedelta(days=1))
