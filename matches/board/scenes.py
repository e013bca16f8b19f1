"""What the board shows a viewer now: something that they have yet to see, their prompt, or a wait."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from accounts.models import GM
from matches.board.endings import how_it_ended
from matches.board.reading import PAUSE_SECONDS, Story, seat_of
from matches.games import hosted
from matches.models import Challenge, Pace, Seat, Series
from rules.engine import Sight

NEWS_LINES = 2
# Milliseconds between polls: while another's move may come, and while only a resignation or a rematch can.
EAGER, IDLE = 400, 2000


@dataclass(frozen=True)
class Vantage:
    near: int = 0  # the seat at the bottom of the screen
    sees: int | None = None  # the seat whose secrets are shown
    asked: Seat | None = None  # the seat whose prompt is shown
    curtain: Seat | None = None  # at a real table, who must take the device


def _vantage(series: Series, own: Seat | None, holding: int | None) -> Vantage:
    if own is None:
        return Vantage()
    if not series.on_one_device:
        return Vantage(own.number, own.number, own if own.must_decide else None)
    waiting = sorted((seat for seat in series.seats.all() if seat.prompt), key=lambda seat: seat.number != holding)
    if own.number != 0 or not waiting:
        return Vantage()
    seat = waiting[0]
    if seat.prompt and seat.prompt["kind"] in hosted(series.game).art.in_the_open:
        return Vantage(asked=seat)
    return Vantage(seat.number, seat.number, seat) if seat.number == holding else Vantage(curtain=seat)


def scene(series: Series, gm: GM | None, after: int | None = None, holding: int | None = None) -> dict[str, Any]:
    """`after` is the place up to which the viewer has watched. `holding` is who has a real table's device."""
    own = seat_of(series, gm)
    vantage = _vantage(series, own, holding)
    story = Story(series, Sight.of(vantage.sees))
    if after is None:
        after = own.seen if own and not series.on_one_device else story.length
    after = min(after, story.length)
    pause = story.next_pause(after)
    if pause and series.on_one_device:
        # Both GMs watch these.
        vantage, story = Vantage(), Story(series, Sight())
    moment = story.at(pause or story.length)
    asked = None if pause else vantage.asked
    control = story.game.art.control(moment.picture, asked.prompt, story.names) if asked and asked.prompt else None
    return (
        moment.context(vantage.near, control)
        | _status(series, own)
        | {
            "after": after,
            "end": story.length,
            "paused": bool(pause),
            "dwell": PAUSE_SECONDS if pause and (own is None or series.pace == Pace.LIVE) else None,
            "asked": asked,
            "curtain": vantage.curtain,
            "holding": vantage.sees if series.on_one_device else None,
            "news": story.told(moment.events[len(story.up_to(after)) :])[-NEWS_LINES:],
            "can_undo": bool(series.log.decisions),
            "ending": "" if series.running else how_it_ended(series, None if series.on_one_device else own),
            "offer": None if series.running else _rematch_offered(series, own),
        }
    )


def _status(series: Series, own: Seat | None) -> dict[str, Any]:
    """Who is being waited for, and for how much longer."""
    now = timezone.now()
    waiting = [seat for seat in series.seats.all() if seat.prompt]
    return {
        "series": series,
        "own": own,
        "playing": bool(own and not own.bot and series.running),
        "your_turn": bool(own and own.must_decide and not series.on_one_device),
        "poll_every": _poll_every(series, own, waiting),
        "waiting": [
            {"seat": seat, "seconds": max(0, int((seat.deadline - now).total_seconds())) if seat.deadline else None}
            for seat in waiting
        ],
    }


def _poll_every(series: Series, own: Seat | None, waiting: list[Seat]) -> int | None:
    if series.on_one_device:
        return None
    if series.running:
        return IDLE if waiting == [own] else EAGER
    return IDLE if own and all(seat.gm.user_id for seat in series.seats.all()) else None


def _rematch_offered(series: Series, own: Seat | None) -> Challenge | None:
    return series.rematches.filter(status=Challenge.Status.OPEN, opponent=own.gm).first() if own else None
