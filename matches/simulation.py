"""Series that bots coach: as a job, or at once for the `play` command."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.db import transaction

from accounts import limits
from accounts.gms import house_gm
from accounts.models import GM
from decks.models import Deck
from decks.plans import plan_of
from jobs.models import Job
from jobs.queue import Handler, enqueue
from matches.archive import setup_of
from matches.games import DEFAULT_GAME, HostedGame, hosted
from matches.games.options import settle
from matches.models import MAX_SEED, Series
from matches.recording import Entrant, open_series, plans_of, record, resume, stop
from rules.engine import simulate
from rules.errors import Refusal

JOB = "series"


def new_seed() -> int:
    return secrets.randbelow(MAX_SEED // 2)


@transaction.atomic
def start_simulation(
    *,
    game: HostedGame,
    entrants: Sequence[Entrant],
    kind: str,
    abilities: bool = True,
    options: Mapping[str, str] | None = None,
) -> Series:
    table = game.lay_table(plans_of(entrants), abilities, options)
    series = open_series(game=game, table=table, entrants=entrants, kind=kind, seed=new_seed())
    series.job = enqueue(JOB, {"series": series.pk}, owner=entrants[0].gm)
    series.save(update_fields=["job"])
    return series


def start_exhibition(
    *,
    gm: GM,
    decks: Sequence[Deck] = (),
    bots: Sequence[str] = ("", ""),
    abilities: bool = True,
    game: str = DEFAULT_GAME,
    options: Mapping[str, str] | None = None,
) -> Series:
    """A try-out against the House, whoever built the other deck. `game` counts only where there are no decks."""
    played = hosted(decks[0].game if decks else game)
    if played.uses_decks and not decks:
        raise Refusal(f"{played.rules.name} needs two decks.")
    if decks and decks[1].game != decks[0].game:
        raise Refusal("Both decks must be for the same game.")
    seats = zip((gm, house_gm()), [plan_of(deck) for deck in decks] or (None, None), bots, strict=True)
    entrants = [Entrant(who, plan, bot or played.default_bot) for who, plan, bot in seats]
    limits.spend(limits.JOBS)
    options, kind = settle(played.options(gm), options or {}), Series.Kind.EXHIBITION
    return start_simulation(game=played, entrants=entrants, kind=kind, abilities=abilities, options=options)


def play_now(
    game: HostedGame,
    entrants: Sequence[Entrant],
    seeds: Iterable[int],
    *,
    abilities: bool,
    options: Mapping[str, str] | None = None,
) -> Iterator[Series]:
    table = game.lay_table(plans_of(entrants), abilities, settle(game.options(None), options or {}))
    for seed in seeds:
        match = simulate(game.rules, table.setup, seed, [entrant.bot for entrant in entrants])
        with transaction.atomic():
            series = open_series(game=game, table=table, entrants=entrants, kind=Series.Kind.EXHIBITION, seed=seed)
            Series.objects.filter(pk=series.pk).update(private_to=_sole_viewer(entrants))
            record(series, match)
        yield Series.objects.get(pk=series.pk)


def _sole_viewer(entrants: Sequence[Entrant]) -> GM | None:
    """A Series shows its decks, so one with a deck that is not public is for its owner; with two owners, for nobody."""
    decks = [plan.stored for plan in plans_of(entrants) if plan.stored]
    owners = {deck.owner for deck in decks if deck.visibility != Deck.Visibility.PUBLIC}
    return house_gm() if len(owners) > 1 else next(iter(owners), None)


def _run(job: Job) -> None:
    series = Series.objects.filter(pk=job.payload["series"], status=Series.Status.RUNNING).first()
    if series is None or series.seed is None:
        return
    rules = hosted(series.game).rules
    if series.log.rules_version != rules.version:
        raise Refusal("The rules were upgraded before it could be played. Start it again.")
    record(series, simulate(rules, setup_of(series), series.seed, [seat.bot for seat in series.seats.all()]))


HANDLER = Handler(
    _run,
    Job.Priority.MATCH,
    lambda job, why: stop(job.payload["series"], why),
    lambda job: resume(job.payload["series"], job.error),
)
