"""Reading a board. Nothing here plays the Series: a picture comes from its events, and a prompt from its seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import connection
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import GM
from cards.search.filters import LARGEST_ID
from matches import archive
from matches.games import hosted
from matches.games.art import Control
from matches.models import Seat, Series
from rules.engine import Event, Sight
from rules.results import games_won

# How long the board dwells on each thing that it shows one at a time. The clock allows for it.
PAUSE_SECONDS = 3


def board_or_404(gm: GM | None, pk: int | str) -> Series:
    """A Series with its log and seats, all of one version. A move can land between the queries, and no lock is held."""
    while True:
        series = get_object_or_404(
            Series.objects.visible_to(gm).exclude(pace="").select_related("log").with_seats(), pk=pk
        )
        if version_or_404(series.pk)[0] == series.version:
            return series


def version_or_404(pk: int) -> tuple[int, int | None]:
    """A Series' version, and the GM to whom it is private. In SQL, since building the query was a third of a poll."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT version, private_to_id FROM matches_series WHERE id = %s", [min(pk, LARGEST_ID)])
        found = cursor.fetchone()
    if found is None:
        raise Http404
    return found[0], found[1]


def seat_of(series: Series, gm: GM | None) -> Seat | None:
    return next((seat for seat in series.seats.all() if seat.gm == gm), None)


class Story:
    """A Series' events, as one viewer may know them. A place in it is a count of public events, the same for all."""

    def __init__(self, series: Series, sight: Sight) -> None:
        self.series, self.sight, self.game = series, sight, hosted(series.game)
        self.setup, self.names = archive.setup_of(series), archive.seat_names(series)
        self.events = [event for event in archive.events_of(series) if sight.allows(event)]
        self._public = [index for index, event in enumerate(self.events) if event.only is None]

    @property
    def length(self) -> int:
        return len(self._public)

    def public_event(self, place: int) -> Event:
        return self.events[self._public[place - 1]]

    def next_pause(self, after: int) -> int | None:
        places = range(after + 1, self.length + 1)
        return next((place for place in places if self.public_event(place).kind in self.game.art.pauses), None)

    def up_to(self, place: int) -> list[Event]:
        return self.events[: self._public[place]] if place < self.length else self.events

    def at(self, place: int) -> "Moment":
        return Moment(self, place, self.up_to(place))

    def told(self, events: Sequence[Event]) -> list[str]:
        return [line for event in events if (line := self.game.rules.narrate(self.setup, event, self.names))]


@dataclass
class Moment:
    story: Story
    place: int
    events: list[Event]

    @cached_property
    def picture(self) -> Any:
        return self.story.game.art.draw(self.story.setup, self.events, self.story.sight)

    @property
    def latest(self) -> Event | None:
        return self.story.public_event(self.place) if self.place else None

    def context(self, near: int, control: Control | None = None) -> dict[str, Any]:
        """What the frame's templates, and the game's, draw from."""
        story, game = self.story, self.story.game
        starts = [index for index, event in enumerate(self.events) if event.kind == "game"]
        seats, wins = story.series.seats.all(), games_won(game.rules.read_games(story.setup, self.events))
        rounds = [index for index, event in enumerate(self.events) if event.kind == game.art.round_name]
        score, caption = game.art.points(self.picture) if game.art.points else (wins, "")
        sides = [
            {"seat": seats[one], "name": story.names[one], "wins": wins[one], "score": score[one]}
            for one in (near, 1 - near)
        ]
        return {
            "series": story.series,
            "game": game,
            "names": story.names,
            "sides": sides,
            "round": len(starts),
            "caption": caption,
            "in_a_round": bool(rounds),
            "place": self.place,
            "latest": self.latest,
            "control": control,
            "stage": game.art.stage(story.setup, self.picture, control, near),
            "plays": story.told(self.events[max(starts + rounds, default=0) :]),
        }
