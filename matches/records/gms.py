"""One GM's record."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import GM
from matches.models import Outcome, Rating, Series
from matches.ratings.reading import rank_of
from matches.records.scope import Scope
from matches.records.tallies import IN_ORDER, LATEST_FIRST, Pair, Split, Streaks, splits, streaks, won_lost

FORM = 10
ENOUGH_SERIES = 3  # to make a nemesis, or a favourite opponent
DETAILS = ("kind", "format", "deck_name", "sweep", "comeback", "decider")


@dataclass(frozen=True)
class Record:
    """Each pair is (won, lost), from the first GM's side."""

    opponent: GM
    series: Pair
    games: Pair

    @property
    def split(self) -> Split:
        return Split(self.opponent.name, *self.series)


class Records:
    """Against each opponent, the most played first. It loads only the opponents that are asked for."""

    def __init__(self, outcomes: QuerySet[Outcome]) -> None:
        won, lost = Count("won", filter=Q(won=True)), Count("won", filter=Q(won=False))
        rows = outcomes.values_list("opponent").annotate(w=won, l=lost, gw=Sum("games_won"), gl=Sum("games_lost"))
        self._totals: dict[int, tuple[int, ...]] = {row[0]: row[1:] for row in rows}
        self._order = sorted(self._totals, key=lambda gm: (-self._played(gm), gm))

    def __len__(self) -> int:
        return len(self._order)

    def __getitem__(self, part: slice) -> list[Record]:
        return self._load(self._order[part])

    @property
    def games(self) -> Pair:
        return sum(it[2] for it in self._totals.values()), sum(it[3] for it in self._totals.values())

    def furthest(self, way: int) -> Record | None:
        """Against whom the GM is furthest ahead or, with -1, behind. The most played wins a tie."""
        regulars = (gm for gm in self._order if self._played(gm) >= ENOUGH_SERIES)
        leads = {gm: way * (self._totals[gm][0] - self._totals[gm][1]) for gm in regulars}
        best = max((gm for gm in leads if leads[gm] > 0), key=leads.__getitem__, default=None)
        return self._load([best])[0] if best else None

    def _played(self, gm: int) -> int:
        return sum(self._totals[gm][:2])

    def _load(self, ids: list[int]) -> list[Record]:
        gms, totals = GM.objects.in_bulk(ids), map(self._totals.__getitem__, ids)
        return [Record(gms[gm], (it[0], it[1]), (it[2], it[3])) for gm, it in zip(ids, totals, strict=True)]


def records_of(gm: GM, scope: Scope) -> Records:
    return Records(scope.outcomes(gm=gm))


@dataclass(frozen=True)
class Career:
    gm: GM
    series: Pair
    games: Pair
    streaks: Streaks
    form: list[Outcome]  # the latest last
    sweeps: Pair
    comebacks: Pair
    deciders: Pair
    nemesis: Record | None
    favourite_opponent: Record | None
    opponents: Records
    by_kind: list[Split]
    by_format: list[Split]
    by_deck: list[Split]
    rating: Rating | None
    rank: int | None


def career(gm: GM, scope: Scope) -> Career:
    outcomes = scope.outcomes(gm=gm)
    records, won = Records(outcomes), list(outcomes.order_by(*IN_ORDER).values_list("won", flat=True))
    alike: list[Any] = list(outcomes.values("won", *DETAILS).annotate(count=Count("won")))

    def column(name: str) -> Iterator[tuple[Any, bool, int]]:
        return ((group[name], group["won"], group["count"]) for group in alike)

    def by(name: str, labels: Mapping[str, str] | None = None) -> list[Split]:
        return splits(column(name), labels)

    def feat(name: str) -> Pair:
        return won_lost((won, count) for done, won, count in column(name) if done)

    rating = Rating.objects.filter(gm=gm, game=scope.game).first()
    return Career(
        gm=gm,
        series=(won.count(True), won.count(False)),
        games=records.games,
        streaks=streaks(won),
        form=list(outcomes.order_by(*LATEST_FIRST).select_related("opponent")[:FORM])[::-1],
        sweeps=feat("sweep"),
        comebacks=feat("comeback"),
        deciders=feat("decider"),
        nemesis=records.furthest(-1),
        favourite_opponent=records.furthest(1),
        opponents=records,
        by_kind=by("kind", dict(Series.Kind.choices)),
        by_format=by("format", scope.formats),
        by_deck=by("deck_name"),
        rating=rating,
        rank=rank_of(rating) if rating else None,
    )
