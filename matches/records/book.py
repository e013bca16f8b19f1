"""The site's record book."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from heapq import nsmallest
from itertools import groupby
from operator import itemgetter

from django.core.cache import cache
from django.db.models import Count, F, Max, Q
from django.db.models.functions import Abs
from django.urls import reverse

from accounts.models import GM
from decks.models import Deck
from matches.models import Game, Outcome, RatingStep, Season
from matches.records.scope import Scope
from matches.records.tallies import IN_ORDER, LOST, WON, streaks

PLACES, ENOUGH_SERIES = 5, 10
# The book reads every Series, so a large site keeps it for a while.
LARGE_SITE, KEPT_SECONDS = 10_000, 300


@dataclass(frozen=True)
class Mark:
    holder: str
    url: str
    value: int
    detail: str = ""


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    marks: list[Mark]


def record_book(scope: Scope) -> list[Chapter]:
    def write() -> list[Chapter]:
        return [chapter for chapter in _chapters(scope) if chapter.marks]

    if Outcome.objects.count() < 2 * LARGE_SITE:
        return write()
    return cache.get_or_set(f"record-book/{scope.game}/{scope.kind}", write, KEPT_SECONDS) or []


def _chapters(scope: Scope) -> Iterator[Chapter]:
    outcomes, wins = scope.outcomes(), scope.scoring.wins
    feats = {f"{feat}s": Count("id", filter=Q(won=True, **{feat: True})) for feat in ("sweep", "comeback", "decider")}
    totals = {row["gm"]: row for row in outcomes.values("gm").annotate(w=WON, l=LOST, **feats)}

    def column(name: str) -> dict[int, int]:
        return {gm: row[name] for gm, row in totals.items()}

    def won_lost(gm: int) -> str:
        return f"{totals[gm]['w']:,}–{totals[gm]['l']:,}"

    played = {gm: row["w"] + row["l"] for gm, row in totals.items()}
    shares = {gm: round(100 * totals[gm]["w"] / count) for gm, count in played.items() if count >= ENOUGH_SERIES}
    in_order = outcomes.order_by("gm_id", *IN_ORDER).values_list("gm", "won").iterator()
    runs = {gm: streaks([won for _, won in rows]).longest[0] for gm, rows in groupby(in_order, itemgetter(0))}
    yield Chapter("wins", "Most Series won", _leaders(column("w"), won_lost))
    yield Chapter("share", f"Best winning percentage, from {ENOUGH_SERIES} Series", _leaders(shares, won_lost))
    yield Chapter("streak", "Longest winning streak", _leaders(runs))
    yield Chapter("sweeps", "Most sweeps", _leaders(column("sweeps")))
    yield Chapter("comebacks", f"Most comebacks from 0–{wins - 1}", _leaders(column("comebacks")))
    yield Chapter("deciders", "Most deciding Games won", _leaders(column("deciders")))
    yield Chapter("rivalries", "Longest rivalries", _rivalries(scope))
    yield Chapter("margin", "Widest win in a Game", _routs(scope))
    yield Chapter("decks", "Public decks with the most wins", _decks(scope))
    if not scope.kind:
        settled = RatingStep.objects.filter(game=scope.game, sigma__lte=RatingStep.SETTLED_SIGMA)
        peaks = {gm: RatingStep(mu=mu).value for gm, mu in settled.values_list("gm").annotate(Max("mu"))}
        yield Chapter("peak", "Highest settled rating", _leaders(peaks))
        won = Season.objects.filter(league__public=True, league__game=scope.game).exclude(champion=None).order_by()
        yield Chapter(
            "titles", "Most titles in public leagues", _leaders(dict(won.values_list("champion").annotate(Count("id"))))
        )


def _leaders(values: Mapping[int, int], detail: Callable[[int], str] = lambda _gm: "") -> list[Mark]:
    best = nsmallest(PLACES, (gm for gm, value in values.items() if value), key=lambda gm: (-values[gm], gm))
    gms = GM.objects.in_bulk(best)
    return [Mark(_named(gms[gm]), gms[gm].get_absolute_url(), values[gm], detail(gm)) for gm in best]


def _named(gm: GM) -> str:
    return f"{gm} (guest)" if gm.is_guest else gm.name


def _rivalries(scope: Scope) -> list[Mark]:
    pairs = scope.outcomes(gm__lt=F("opponent")).values_list("gm", "opponent").annotate(played=Count("id"), w=WON)
    rows = list(pairs.order_by("-played", "gm_id", "opponent_id")[:PLACES])
    gms = GM.objects.in_bulk([gm for row in rows for gm in row[:2]])
    return [
        Mark(
            f"{gms[one]} and {gms[other]}",
            f"{reverse('rivalry', args=[gms[one].slug, gms[other].slug])}?game={scope.game}",
            played,
            f"{won:,}–{played - won:,}",
        )
        for one, other, played, won in rows
    ]


def _routs(scope: Scope) -> list[Mark]:
    games = Game.objects.filter(series__in=scope.outcomes(seat=0).values("series"))
    widest = games.annotate(margin=Abs(F("points_0") - F("points_1"))).filter(margin__gt=0).order_by("-margin", "id")
    marks = []
    for game in widest[:PLACES]:
        seats, points = list(game.series.seats.select_related("gm")), (game.points_0, game.points_1)
        detail = f"{max(points)}–{min(points)} against {seats[1 - game.winner].gm}"
        marks.append(Mark(_named(seats[game.winner].gm), game.series.get_absolute_url(), game.margin, detail))
    return marks


def _decks(scope: Scope) -> list[Mark]:
    public = scope.outcomes(deck__visibility=Deck.Visibility.PUBLIC)
    rows = public.values_list("deck", "deck__name").annotate(w=WON, l=LOST).filter(w__gt=0).order_by("-w", "deck_id")
    return [Mark(name, reverse("deck", args=[pk]), won, f"{won:,}–{lost:,}") for pk, name, won, lost in rows[:PLACES]]
