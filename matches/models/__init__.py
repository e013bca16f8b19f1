from matches.models.challenges import Challenge
from matches.models.series import MAX_SEED, Game, Matchup, Pace, Seat, Series, SeriesLog

__all__ = ["MAX_SEED", "Challenge", "Game", "Matchup", "Pace", "Seat", "Series", "SeriesLog"]
