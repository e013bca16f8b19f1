from django.apps import AppConfig


class CardsConfig(AppConfig):
    name = "cards"

    def ready(self) -> None:
        from cards.sheets import uploads
        from jobs import queue

        queue.register(uploads.JOB, uploads.HANDLER)
