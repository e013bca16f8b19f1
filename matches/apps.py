from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from decks.browsing import SERIES_COUNTERS
        from jobs import queue
        from matches import games, simulation
        from matches.deck_records import count_series
        from matches.games import legends

        SERIES_COUNTERS.append(count_series)
        games.register(legends.GAME)
        queue.register(simulation.JOB, simulation.HANDLER)
