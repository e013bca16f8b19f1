"""A running Series under its lock: resumed from its last round, moved on, and written back."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, TypeAlias

import msgspec
from django.db import transaction
from django.utils import timezone

from matches import recording
from matches.archive import events_of, setup_of
from matches.board.endings import announce, how_it_ended
from matches.board.errors import Overtaken
from matches.board.reading import PAUSE_SECONDS
from matches.games import hosted
from matches.models import Seat, Series
from rules.chance import Seeded
from rules.engine import Event, Match
from rules.errors import Refusal
from rules.prompts import Answer, Prompt
from rules.results import Result, cut_short, games_won

AnyMatch: TypeAlias = Match[Any, Any, Any]

DIVERGED = "The rules were changed while it was being played, and no longer give the same Series."
# Not its GM or its deck, which a hand-over or a deletion may have changed since the seat was read.
_MOVED = ["wins", "bot", "handed_over", "auto_pass", "bot_round", "prompt", "prompt_number", "deadline", "seen"]


class Diverged(Exception):
    """Replaying the stored decisions did not give the stored events."""


def plain(value: Any) -> Any:
    """The value as the database will give it back."""
    return msgspec.json.decode(msgspec.json.encode(value))


class Sitting:
    def __init__(self, series: Series) -> None:
        self.series, self.log, self.game = series, series.log, hosted(series.game)
        self.seats = list(series.seats.select_related("gm"))
        self.asked: list[Seat] = []  # the seats that `save` gave a new prompt
        self.acting: Seat | None = None  # the seat whose GM made this request
        self._start = self.log.checkpoint or {"state": None, "decisions": 0, "events": 0}
        self._pending: dict[int, Prompt] = {}

    @cached_property
    def match(self) -> AnyMatch:
        rules, log, start = self.game.rules, self.log, self._start
        if log.rules_version != rules.version:
            raise Diverged
        try:
            state = start["state"] and msgspec.convert(start["state"], rules.state_type)
            match = Match(rules, setup_of(self.series), self.chance, state, self._mark_round)
            for seat, answer in log.decisions[start["decisions"] :]:
                match.decide(seat, answer)
        except (Refusal, msgspec.ValidationError) as error:
            raise Diverged from error
        if log.events and plain(match.events) != log.events[start["events"] :]:
            raise Diverged
        self._pending = {seat: prompt for seat, prompt in match.pending.items() if self.seats[seat].prompt}
        return match

    @property
    def chance(self) -> Seeded:
        assert self.series.seed is not None
        return Seeded(self.series.seed)

    def _mark_round(self, match: AnyMatch) -> None:
        self.log.checkpoint = {
            "state": msgspec.to_builtins(match.state),
            "decisions": self._start["decisions"] + len(match.decisions),
            "events": self._start["events"] + len(match.events),
        }

    @property
    def round(self) -> int:
        """Names the round under way, by the count of events before it."""
        return int((self.log.checkpoint or self._start)["events"])

    def decide(self, seat: int, answer: Answer) -> None:
        self.match.decide(seat, answer)
        self.seats[seat].seen = sum(event.only is None for event in events_of(self.series))

    def take_back(self) -> None:
        """Forgets the last decision. Call it before the match is resumed."""
        self.log.decisions, self.log.events = self.log.decisions[:-1], []
        self._start = {"state": None, "decisions": 0, "events": 0}
        for seat in self.seats:
            seat.prompt = None

    def bots_answer(self, seat: Seat) -> Answer:
        match = self.match
        # A stream for each prompt, since a resumed match cannot continue the last one.
        stream = self.chance.stream(f"bot/{seat.number}/{self._start['decisions'] + len(match.decisions)}")
        return self.game.rules.bots[seat.bot or self.game.default_bot](stream)(
            match.pending[seat.number], match.view(seat.number)
        )

    def _answer_for(self, seat: Seat) -> bool:
        """Decides for a seat that needs no person, and says whether it did."""
        prompt, passes = self.match.pending.get(seat.number), self.game.art.passes
        by_bot = seat.bot not in self.game.slow_bots if seat.bot else seat.bot_round == self.round
        if prompt and by_bot:
            self.match.decide(seat.number, self.bots_answer(seat))
        elif prompt and not seat.bot and prompt.kind in passes and self._passes(seat, prompt):
            self.match.decide(seat.number, passes[prompt.kind])
        else:
            return False
        return True

    def _passes(self, seat: Seat, prompt: Prompt) -> bool:
        if (offers_nothing := self.game.art.offers_nothing) is None:
            return seat.auto_pass
        willing = seat.auto_pass or bool(self.seats[1 - seat.number].bot)
        return willing and offers_nothing(prompt, self.match.view(seat.number))

    def save(self) -> None:
        """Plays on until a person or a slow bot is asked, and writes down how things stand."""
        match, log, start, series = self.match, self.log, self._start, self.series
        while any(self._answer_for(seat) for seat in self.seats):
            pass
        log.decisions = log.decisions[: start["decisions"]] + plain(match.decisions)
        log.events = log.events[: start["events"]] + plain(match.events)
        log.save(update_fields=["decisions", "events", "checkpoint"])

        # One reading of the time, so that GMs who are asked together run out together.
        events, now = events_of(series), timezone.now()
        score = games_won(self.game.rules.read_games(match.setup, events))
        for seat in self.seats:
            seat.wins = score[seat.number]
            self._ask(seat, match.pending.get(seat.number), now + self._time_to_watch(seat, events))
            seat.save(update_fields=_MOVED)
        # A real table confirms its result, so that the last tap too can be taken back.
        if match.over and not series.on_one_device:
            self.finish(self.result())
        else:
            series.version += 1
            series.save(update_fields=["version"])

    def _time_to_watch(self, seat: Seat, events: list[Event]) -> timedelta:
        """What the board will show this seat before its prompt: all that has happened since its last decision."""
        unseen = [event for event in events if event.only is None][seat.seen :]
        return timedelta(seconds=PAUSE_SECONDS * sum(event.kind in self.game.art.pauses for event in unseen))

    def _ask(self, seat: Seat, prompt: Prompt | None, start: datetime) -> None:
        if prompt is None:
            seat.prompt = seat.deadline = None
        elif prompt is not self._pending.get(seat.number):
            seat.prompt, seat.prompt_number = plain(prompt), seat.prompt_number + 1
            turn = self.series.turn_seconds
            seat.deadline = start + timedelta(seconds=turn) if turn and not seat.bot else None
            self.asked.append(seat)

    def result(self) -> Result:
        return self.game.rules.read_result(self.match.setup, events_of(self.series))

    def concede(self, loser: int, ending: str) -> None:
        games = self.game.rules.read_games(setup_of(self.series), events_of(self.series))
        self.finish(cut_short(games, 1 - loser), ending)

    def finish(
        self, result: Result, ending: str = Series.Ending.PLAYED_OUT, status: str = Series.Status.FINISHED
    ) -> None:
        series = self.series
        series.played_on = timezone.localdate()
        if any(seat.handed_over for seat in self.seats):
            series.why_unrated = series.why_unrated or "A bot finished it."
        series.save(update_fields=["played_on", "why_unrated"])
        recording.finish(series, result, ending, status)
        announce(series, self.acting)

    def stop(self, why: str) -> None:
        recording.stop(self.series.pk, why)
        self.series.refresh_from_db(fields=["status", "why_stopped", "version"])
        announce(self.series, self.acting)


@contextmanager
def locked(series_id: int) -> Iterator[Sitting]:
    """Every change goes through this lock, so two moves, a resignation and the clock take their turns.

    Whatever takes more than one lock takes the Series, then its seats, and then the Ledger.
    """
    try:
        with transaction.atomic():
            series = Series.objects.select_for_update(no_key=True).get(pk=series_id)
            if not series.running:
                raise Overtaken(how_it_ended(series))
            yield Sitting(series)
    except Diverged:
        recording.stop(series_id, DIVERGED)
        announce(series := Series.objects.get(pk=series_id))
        raise Overtaken(how_it_ended(series)) from None
