"""Rating Series in the order in which they were played.

A new Series is usually the latest, and is rated at once. One that is backdated, corrected or deleted changes every
rating after it, so the ledger remembers where to start again, and a job carries on if that is far back.
"""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from accounts.models import GM
from jobs.models import OPEN, Job
from jobs.queue import Handler, NextStep, enqueue
from matches.models import Ledger, Outcome, Rating, RatingStep

JOB = "ratings"
AT_ONCE, IN_A_STEP = 200, 1000  # Series
FIGURES = ("played_on", "mu", "sigma", "played", "won")

Place = tuple[date, int]  # a Series' date and id: its place in the order of rating


def rate_again_from(ledger: Ledger, places: Iterable[tuple[str, date, int]]) -> None:
    """Takes each Series that has changed, as its game, date and id."""
    for game, played_on, series in places:
        place = [played_on.isoformat(), series]
        ledger.rate_from[game] = min(place, ledger.rate_from.get(game, place))
    if ledger.rate_from and not (ledger.job and ledger.job.status in OPEN):
        _advance(ledger, AT_ONCE)
        ledger.job = enqueue(JOB, {}) if ledger.rate_from else None
    ledger.save(update_fields=["rate_from", "job"])


@transaction.atomic
def take_step() -> bool:
    """Returns whether there is more to do."""
    ledger = Ledger.hold()
    _advance(ledger, IN_A_STEP)
    if not ledger.rate_from:
        # The job is about to end, and a Series that finishes meanwhile must not be left to it.
        ledger.job = None
    ledger.save(update_fields=["rate_from", "job"])
    return bool(ledger.rate_from)


def catch_up() -> None:
    while take_step():
        pass


def is_behind(game: str) -> bool:
    return Ledger.objects.filter(rate_from__has_key=game).exists()


def _advance(ledger: Ledger, most: int) -> None:
    for game, (day, series) in list(ledger.rate_from.items()):
        start = (date.fromisoformat(day), series)
        ahead = Outcome.objects.filter(_from(start), game=game, rated=True, seat=0).order_by("played_on", "series_id")
        meetings = list(ahead.values_list("played_on", "series", "gm", "opponent", "won")[: most + 1])
        _rate(game, start, meetings[:most])
        if len(meetings) > most:
            ledger.rate_from[game] = [meetings[most][0].isoformat(), meetings[most][1]]
        else:
            del ledger.rate_from[game]


def _rate(game: str, start: Place, meetings: list[tuple[date, int, int, int, bool]]) -> None:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    gms = {gm for meeting in meetings for gm in meeting[2:4]}
    last = {step.gm_id: step for step in _last_steps(game, gms, _before(start))}
    newcomer = RatingStep(mu=model.mu, sigma=model.sigma, played=0, won=0)
    steps = []
    for played_on, series, gm, opponent, won in meetings:
        order = (gm, opponent) if won else (opponent, gm)
        before = [last.get(one, newcomer) for one in order]
        after = model.rate([[model.rating(step.mu, step.sigma)] for step in before])
        for one, old, (new,), wins in zip(order, before, after, (1, 0), strict=True):
            figures = {"mu": new.mu, "sigma": new.sigma, "played": old.played + 1, "won": old.won + wins}
            last[one] = RatingStep(gm_id=one, game=game, series_id=series, played_on=played_on, **figures)
            steps.append(last[one])
    RatingStep.objects.filter(series__in=[meeting[1] for meeting in meetings]).delete()
    RatingStep.objects.bulk_create(steps)
    publish(game, gms)


def publish(game: str, gms: Collection[int]) -> None:
    """Makes each GM's rating their last step. While a job is on its way there, that is still the old figure."""
    Rating.objects.filter(game=game, gm__in=gms).delete()
    steps = _last_steps(game, gms, Q()).values("gm_id", *FIGURES)
    Rating.objects.bulk_create(Rating(game=game, **step) for step in steps)


def _last_steps(game: str, gms: Collection[int], among: Q) -> QuerySet[RatingStep]:
    own = RatingStep.objects.filter(among, gm=OuterRef("pk"), game=game).order_by("-played_on", "-series_id")
    lasts: Any = GM.objects.filter(pk__in=gms).values(last=Subquery(own.values("pk")[:1]))
    return RatingStep.objects.filter(pk__in=lasts)


# The plain bound on the date is what lets an index serve these.
def _from(place: Place) -> Q:
    return Q(played_on__gte=place[0]) & (Q(played_on__gt=place[0]) | Q(series__gte=place[1]))


def _before(place: Place) -> Q:
    return Q(played_on__lte=place[0]) & (Q(played_on__lt=place[0]) | Q(series__lt=place[1]))


HANDLER = Handler(lambda _job: NextStep({}, 0) if take_step() else None, Job.Priority.IMPORT)
