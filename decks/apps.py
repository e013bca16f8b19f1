from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "decks"

    def ready(self) -> None:
        from cards.catalogue import LISTENERS
        from cards.sheets.hooks import DECK_WATCHERS
        from decks.games import OTHER_GAMES
        from decks.hexhoops.teams import DECK_GAME, GAME
        from decks.legality import follow_catalogue
        from decks.previews import WATCHER

        LISTENERS.append(follow_catalogue)
        DECK_WATCHERS.append(WATCHER)
        OTHER_GAMES[GAME] = DECK_GAME
