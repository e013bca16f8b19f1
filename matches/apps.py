from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from jobs import queue
        from matches import games, simulation
        from matches.games import legends

        games.register(legends.GAME)
        queue.register(simulation.JOB, simulation.HANDLER)
