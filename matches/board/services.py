"""What a GM can do at the board. Pages and the API both call these."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction

from accounts.models import GM
from matches.board import clocks
from matches.board.endings import how_it_ended
from matches.board.errors import Overtaken
from matches.board.sitting import Diverged, Sitting, locked
from matches.board.turns import move_on
from matches.games import HostedGame, LaidTable
from matches.models import Pace, Seat, Series
from matches.recording import Entrant, open_series
from matches.simulation import new_seed
from rules.chance import Stream
from rules.engine import Explains
from rules.errors import NotYourTurn, Refusal
from rules.prompts import Answer

MOST_RUNNING = 100


class Suggestion(NamedTuple):
    answer: Answer
    why: str = ""


@transaction.atomic
def start_at_the_board(
    *,
    game: HostedGame,
    table: LaidTable,
    entrants: Sequence[Entrant],
    kind: str = Series.Kind.PLAYED,
    pace: str = Pace.UNTIMED,
    turn_seconds: int | None = None,
    suggestions: bool = True,
) -> Series:
    host = entrants[0].gm
    if host.seats.filter(number=0, series__status=Series.Status.RUNNING).count() >= MOST_RUNNING:
        raise Refusal(f"{host} has {MOST_RUNNING} Series under way, and must finish or resign one first.")
    series = open_series(
        game=game,
        table=table,
        entrants=entrants,
        kind=kind,
        seed=new_seed(),
        pace=pace,
        turn_seconds=turn_seconds,
        suggestions=suggestions,
    )
    sitting = Sitting(series)
    move_on(sitting)
    clocks.wind(sitting)
    return series


def decide(*, series: Series, gm: GM, prompt: int, answer: Answer, seat: int | None = None) -> None:
    """`prompt` is the number of the prompt answered. Only the host of a real table names a `seat`."""
    with _in_time(series) as sitting:
        own = _asked(sitting, gm, prompt, seat)
        sitting.decide(own.number, answer)
        move_on(sitting)


def suggest(*, series: Series, gm: GM, prompt: int) -> Suggestion:
    """The usual bot's answer, from this GM's view. It takes no lock, since it changes nothing."""
    _require_a_board(series)
    if series.on_one_device:
        raise Refusal("No bot sits at a real table.")
    _require_suggestions(series)
    if not series.running:
        raise Overtaken(how_it_ended(series))
    sitting = Sitting(series)
    own = _asked(sitting, gm, prompt).number
    try:
        asked, view = sitting.match.pending[own], sitting.match.view(own)
    except (Diverged, KeyError):
        raise Overtaken("There is no suggestion: the Series has changed.") from None
    # Not from the Series' seed, of which a suggestion must tell nothing.
    bot = sitting.game.rules.bots[sitting.game.adviser or sitting.game.default_bot](Stream(secrets.token_hex()))
    answer = bot(asked, view)
    return Suggestion(answer, bot.explain(asked, view, answer) if isinstance(bot, Explains) else "")


def resign(*, series: Series, gm: GM) -> None:
    with _in_time(series) as sitting:
        own = _own_seat(sitting, gm)
        sitting.concede(own.number, Series.Ending.RESIGNED)


def call_off(*, series: Series, gm: GM) -> None:
    """Until both GMs have moved, either may leave without a loss."""
    with _in_time(series) as sitting:
        _own_seat(sitting, gm)
        if sitting.log.both_have_moved:
            raise Overtaken("You have both moved, so the Series can no longer be called off.")
        sitting.stop(f"{gm} called it off before both GMs had moved.")


def hand_to_bot(*, series: Series, gm: GM) -> None:
    with _in_time(series) as sitting:
        own = _own_seat(sitting, gm)
        own.bot, own.handed_over = sitting.game.default_bot, True
        own.prompt = own.deadline = None
        move_on(sitting)


def leave_round_to_bot(*, series: Series, gm: GM, prompt: int) -> None:
    """From this prompt to the end of its round. It is like taking each suggestion, so the Series stays rated."""
    with _in_time(series) as sitting:
        if not sitting.game.art.round_name:
            raise Refusal(f"In {sitting.game.rules.name} a bot can only finish the whole Series.")
        _require_suggestions(series)
        own = _asked(sitting, gm, prompt)
        own.bot_round = sitting.round
        move_on(sitting)


def set_auto_pass(*, series: Series, gm: GM, on: bool) -> None:
    with _in_time(series) as sitting:
        _own_seat(sitting, gm).auto_pass = on
        move_on(sitting)


def _require_a_board(series: Series) -> None:
    if not series.pace:
        raise Refusal("This Series is not played at the board.")


def _require_suggestions(series: Series) -> None:
    if not series.suggestions:
        raise Refusal("The GMs agreed to play this Series without a bot's help.")


@contextmanager
def _in_time(series: Series) -> Iterator[Sitting]:
    """A move that comes after a deadline is too late, whether or not the clock's job has noticed yet."""
    _require_a_board(series)
    with locked(series.pk) as sitting:
        if not clocks.call_time(sitting):
            yield sitting
            return
    raise Overtaken(how_it_ended(sitting.series))


def _own_seat(sitting: Sitting, gm: GM) -> Seat:
    if sitting.series.on_one_device:
        raise Refusal("That cannot be done at a real table.")
    own = next((seat for seat in sitting.seats if seat.gm == gm), None)
    if own is None:
        raise NotYourTurn("You are not playing in this Series.")
    if own.bot:
        raise Overtaken("A bot is finishing this Series for you.")
    sitting.acting = own
    return own


def _asked(sitting: Sitting, gm: GM, prompt: int, seat: int | None = None) -> Seat:
    hosting = sitting.series.on_one_device and sitting.seats[0].gm == gm
    own = sitting.seats[seat or 0] if hosting else _own_seat(sitting, gm)
    if prompt > own.prompt_number:
        raise Overtaken(f"You have not been asked prompt {prompt}.")
    if prompt < own.prompt_number or own.prompt is None:
        raise Overtaken("That was already decided, and the first answer stands.")
    return own
