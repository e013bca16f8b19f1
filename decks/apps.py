from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "decks"

    def ready(self) -> None:
        from cards.catalogue import LISTENERS
        from decks.legality import follow_catalogue

        LISTENERS.append(follow_catalogue)
