from django.apps import AppConfig


class CardsConfig(AppConfig):
    name = "cards"

    def ready(self) -> None:
        from cards.catalogue import LISTENERS
        from cards.search.spelling import index_names
        from cards.sheets import job
        from cards.sync import job as sync
        from jobs import queue

        LISTENERS.append(index_names)
        queue.register(job.KIND, job.HANDLER)
        queue.register(sync.KIND, sync.HANDLER)
