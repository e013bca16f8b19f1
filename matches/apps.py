from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from accounts import visitors
        from decks.browsing import SERIES_COUNTERS
        from decks.editing import DELETING
        from jobs import heartbeat, queue
        from matches import games, simulation
        from matches.board import clocks, reminders, turns
        from matches.challenges.closing import withdraw_with_deck
        from matches.deck_records import count_series
        from matches.games import hexhoops, legends, pickup
        from matches.lab import running as studies
        from matches.leagues import progress, simulating
        from matches.ratings import replay
        from matches.recording import FINISHED, RESUMED, STOPPED
        from matches.records import keeping
        from matches.results.sheets import uploads
        from matches.visitors import take_over_from_visitor

        SERIES_COUNTERS.append(count_series)
        DELETING.append(withdraw_with_deck)
        games.register(legends.GAME)
        games.register(pickup.GAME)
        games.register(hexhoops.GAME)
        queue.register(simulation.JOB, simulation.HANDLER)
        queue.register(studies.JOB, studies.HANDLER)
        queue.register(clocks.JOB, clocks.HANDLER)
        queue.register(reminders.JOB, reminders.HANDLER)
        queue.register(turns.JOB, turns.HANDLER)
        heartbeat.AFTER_DOWNTIME.append(clocks.allow_for_downtime)
        visitors.JOINED.append(take_over_from_visitor)
        for module in (replay, simulating, uploads):
            queue.register(module.JOB, module.HANDLER)
        FINISHED.append(keeping.count_finished)
        STOPPED.append(progress.follow_stop)
        RESUMED.append(progress.allow_resuming)
        keeping.RECOUNTED.append(progress.follow_series)
