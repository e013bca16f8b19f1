"""Saying how a Series ended."""

from accounts.inbox import notify
from matches.models import Seat, Series


def how_it_ended(series: Series, reader: Seat | None = None) -> str:
    if series.winner is None:
        return f"The Series was stopped, and counts for nobody. {series.why_stopped}"
    seats = series.seats.all()
    winner, loser = ("you" if seats[one] == reader else seats[one] for one in (series.winner, 1 - series.winner))
    reasons: dict[str, str] = {
        Series.Ending.PLAYED_OUT: f"{winner} won",
        Series.Ending.RESIGNED: f"{loser} resigned",
        Series.Ending.FORFEITED: f"{loser} ran out of time",
    }
    return f"The Series is over: {reasons[series.ending]}."


def announce(series: Series, present: Seat | None = None) -> None:
    """Tells each GM but the one whose own move ended it. At a real table both were there."""
    for seat in () if series.on_one_device else series.seats.exclude(gm__user=None).select_related("gm"):
        if seat != present:
            notify(gm=seat.gm, text=how_it_ended(series, seat), url=series.get_absolute_url())
