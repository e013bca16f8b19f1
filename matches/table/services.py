from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from accounts.gms import find_member
from accounts.guests import guest_of
from accounts.models import GM
from accounts.moderation.blocks import require_welcome
from cards.models import Ruleset
from decks.lists import read_list
from decks.models import Deck
from decks.plans import Plan, plan_of
from matches.archive import setup_of
from matches.board.errors import Overtaken
from matches.board.services import start_at_the_board
from matches.board.sitting import Sitting, locked
from matches.challenges.services import require_use_of
from matches.games import HostedGame, hosted
from matches.models import LoggedResult, Seat, Series
from matches.recording import Entrant
from matches.results.scorecards import GameScore, Scorecard
from matches.results.services import log_result, report
from rules.errors import Refusal


def require_real_table(game: HostedGame) -> None:
    if not game.has_real_table:
        raise Refusal(f"{game.rules.name} has no mode for a real table.")


@transaction.atomic
def sit_down(
    *,
    host: GM,
    game: HostedGame,
    opponent: str,
    registered: bool = False,
    deck: Deck | None = None,
    borrowed: Deck | None = None,
    pasted: str = "",
    format: str = "",
    ruleset: Ruleset | None = None,
    abilities: bool = True,
) -> Series:
    """With no decks, the Series only draws, rolls and keeps score. It is the host's alone until it is recorded."""
    require_real_table(game)
    assert game.lay_real_table is not None
    plans = _plans(host, game, deck, borrowed, pasted, f"{opponent}'s deck")
    if ruleset:
        plans = [replace(plan, ruleset=ruleset) for plan in plans]
    if format and format not in game.formats:
        raise Refusal(f"“{format}” is not a format. Choose from {', '.join(game.formats)}.")
    other = find_member(opponent) if registered else guest_of(host=host, name=opponent)
    if other == host:
        raise Refusal("A Series takes two GMs. Name the other one.")
    require_welcome(host, other)
    entrants = [Entrant(gm, plan) for gm, plan in zip((host, other), plans or (None, None), strict=True)]
    table = game.lay_real_table(plans, abilities, format or next(iter(game.formats), ""), ruleset)
    return start_at_the_board(game=game, table=table, entrants=entrants, kind=Series.Kind.LOGGED)


def _plans(host: GM, game: HostedGame, own: Deck | None, borrowed: Deck | None, pasted: str, name: str) -> list[Plan]:
    if borrowed and pasted:
        raise Refusal("The other GM has both a borrowed deck and a pasted one. Keep one of them.")
    if bool(own) != bool(borrowed or pasted):
        raise Refusal("Enter a deck for both GMs, or for neither.")
    for deck in filter(None, (own, borrowed)):
        require_use_of(deck, host)
        if deck.game != game.rules.key:
            raise Refusal(f"{deck} is not a deck for {game.rules.name}.")
    return [plan_of(own), plan_of(borrowed) if borrowed else read_list(pasted, gm=host, name=name)] if own else []


def undo(*, series: Series, gm: GM, version: int) -> None:
    """Takes back the last decision. `version` is the one on the screen, so that a double tap takes back only one."""
    with locked(series.pk) as sitting:
        _require_host(sitting, gm)
        if version != sitting.series.version:
            raise Overtaken("The table has moved on since, so nothing was taken back.")
        if not sitting.log.decisions:
            raise Refusal("There is nothing to take back.")
        sitting.take_back()
        sitting.save()


def record_result(*, series: Series, gm: GM, same_as: int | None = None, another: bool = False) -> LoggedResult | None:
    """Asks about a repeat as `log_result` does. Returns the result that it is the `same_as`, which stands for it."""
    with locked(series.pk) as sitting:
        _require_host(sitting, gm)
        if not sitting.match.over:
            raise Refusal("The Series is not over yet.")
        card = _scorecard(sitting)
        if same_as is not None:
            sitting.stop("It had been logged already, and that result stands for it.")
            return log_result(by=gm, gms=(gm, sitting.seats[1].gm), card=card, same_as=same_as)
        # It is one GM's word, like any logged result, until `report` finds that the other is only their guest.
        sitting.finish(sitting.result(), status=Series.Status.UNCONFIRMED)
        report(series=sitting.series, by=gm, card=card, another=another)
        return None


def _scorecard(sitting: Sitting) -> Scorecard:
    series, result, (one, other) = sitting.series, sitting.result(), sitting.seats
    games = tuple(GameScore(game.points, game.winner, game.home, game.theme) for game in result.games)
    decks = (one.deck_name, other.deck_name)
    return Scorecard(series.game, timezone.localdate(), result.score, series.format, decks, games)


def same_again(series: Series, own: Seat) -> dict[str, str | int]:
    """The arguments of `sit_down`, as its form takes them, for a rematch that either GM hosts."""
    other = series.seats.all()[1 - own.number]
    ruleset, abilities = hosted(series.game).real_table_terms(setup_of(series), own.gm)
    given = {
        "game": series.game,
        "opponent": other.gm.name,
        "registered": other.gm.user_id and "on",
        "deck": own.deck_id,
        "borrowed": other.deck_id,
        "format": series.format,
        "ruleset": ruleset and ruleset.pk,
    }
    return {name: value for name, value in given.items() if value} | {"abilities": "on" if abilities else ""}


def abandon(*, series: Series, gm: GM) -> None:
    with locked(series.pk) as sitting:
        _require_host(sitting, gm)
        sitting.stop("The table broke up.")


def _require_host(sitting: Sitting, gm: GM) -> None:
    if not (sitting.series.on_one_device and sitting.seats[0].gm == gm):
        raise Refusal("Only the host of a real table can do that.")
