from django.apps import AppConfig


class CardsConfig(AppConfig):
    name = "cards"

    def ready(self) -> None:
        from cards.catalogue import LISTENERS
        from cards.search.spelling import index_names
        from cards.sheets import uploads
        from jobs import queue

        LISTENERS.append(index_names)
        queue.register(uploads.JOB, uploads.HANDLER)
