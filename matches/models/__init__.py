from matches.models.challenges import Challenge
from matches.models.imports import KnownName, ResultImport
from matches.models.leagues import Entry, Fixture, League, Membership, Season
from matches.models.records import Ledger, Outcome, Rating, RatingStep, Tally
from matches.models.results import Change, LoggedResult, Party
from matches.models.series import MAX_SEED, Game, Matchup, Pace, Seat, Series, SeriesLog
from matches.models.studies import Study

__all__ = ["MAX_SEED", "Challenge", "Game", "Matchup", "Pace", "Seat", "Series", "SeriesLog"]
__all__ += ["Entry", "Fixture", "League", "Membership", "Season"]
__all__ += ["Ledger", "Outcome", "Rating", "RatingStep", "Tally"]
__all__ += ["Change", "KnownName", "LoggedResult", "Party", "ResultImport"]
__all__ += ["Study"]
