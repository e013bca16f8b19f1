from matches.models.challenges import Challenge
from matches.models.series import MAX_SEED, Game, Matchup, Seat, Series, SeriesLog

__all__ = ["MAX_SEED", "Challenge", "Game", "Matchup", "Seat", "Series", "SeriesLog"]
