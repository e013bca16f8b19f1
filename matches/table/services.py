from collections.abc import Sequence

from django.db import transaction

from accounts.models import GM
from decks.plans import Plan
from matches.board.errors import Overtaken
from matches.board.services import start_at_the_board
from matches.board.sitting import Sitting, locked
from matches.games import HostedGame
from matches.models import Series
from matches.recording import Entrant
from matches.results.services import report
from rules.errors import Refusal


@transaction.atomic
def sit_down(
    *, host: GM, opponent: GM, game: HostedGame, plans: Sequence[Plan] = (), format: str = "", abilities: bool = True
) -> Series:
    """With no decks, the Series only draws, rolls and keeps score. It is the host's alone until it is recorded."""
    if game.lay_real_table is None:
        raise Refusal(f"{game.rules.name} has no mode for a real table.")
    if opponent == host:
        raise Refusal("A Series takes two GMs. Name the other one.")
    entrants = [Entrant(gm, plan) for gm, plan in zip((host, opponent), plans or (None, None), strict=True)]
    table = game.lay_real_table(plans, abilities, format)
    return start_at_the_board(game=game, table=table, entrants=entrants, kind=Series.Kind.LOGGED)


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


def record_result(*, series: Series, gm: GM) -> None:
    with locked(series.pk) as sitting:
        _require_host(sitting, gm)
        if not sitting.match.over:
            raise Refusal("The Series is not over yet.")
        # It is one GM's word, like any logged result, until `report` finds that the other is only their guest.
        sitting.finish(sitting.result(), status=Series.Status.UNCONFIRMED)
        report(series=sitting.series, by=gm)


def abandon(*, series: Series, gm: GM) -> None:
    with locked(series.pk) as sitting:
        _require_host(sitting, gm)
        sitting.stop("The table broke up.")


def _require_host(sitting: Sitting, gm: GM) -> None:
    if not (sitting.series.on_one_device and sitting.seats[0].gm == gm):
        raise Refusal("Only the host of a real table can do that.")
