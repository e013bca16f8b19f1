"""One GM's record."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Count, Q, Sum

from accounts.models import GM
from matches.models import Outcome, Rating, Series
from matches.ratings.reading import rank_of
from matches.records.scope import Scope
from matches.records.tallies import IN_ORDER, LATEST_FIRST, LOST, WON, Pair, Split, Streaks, splits, streaks

FORM = 10
FEATS = ("sweep", "comeback", "decider")


@dataclass(frozen=True)
class Record:
    """Each pair is (won, lost), from the first GM's side."""

    opponent: GM
    series: Pair
    games: Pair

    @property
    def lead(self) -> int:
        return self.series[0] - self.series[1]

    @property
    def split(self) -> Split:
        return Split(self.opponent.name, *self.series)


def records_of(gm: GM, scope: Scope) -> list[Record]:
    """Against each opponent, the most played first."""
    rows = (
        scope.outcomes(gm=gm).values_list("opponent").annotate(w=WON, l=LOST, gw=Sum("games_won"), gl=Sum("games_lost"))
    )
    opponents = GM.objects.only("name", "slug", "kind").in_bulk([row[0] for row in rows])
    records = (Record(opponents[row[0]], row[1:3], row[3:5]) for row in rows)
    return sorted(records, key=lambda record: (-sum(record.series), record.opponent.pk))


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
    opponents: list[Record]
    by_kind: list[Split]
    by_format: list[Split]
    by_deck: list[Split]
    rating: Rating | None
    rank: int | None


def career(gm: GM, scope: Scope) -> Career:
    outcomes, records = scope.outcomes(gm=gm), records_of(gm, scope)
    counts = {feat: Count("id", filter=Q(**{feat: True})) for feat in FEATS}
    groups = outcomes.values("kind", "format", "deck_name", "won").annotate(
        all=Count("id"), **{f"{k}s": v for k, v in counts.items()}
    )
    feats: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for group in groups:
        for feat in FEATS:
            feats[feat][not group["won"]] += group[f"{feat}s"]

    def by(column: str, labels: Mapping[str, str] | None = None) -> list[Split]:
        return splits(((group[column], group["won"], group["all"]) for group in groups), labels)

    rating = Rating.objects.filter(gm=gm, game=scope.game).first()
    return Career(
        gm=gm,
        series=(sum(one.series[0] for one in records), sum(one.series[1] for one in records)),
        games=(sum(one.games[0] for one in records), sum(one.games[1] for one in records)),
        streaks=streaks(list(outcomes.order_by(*IN_ORDER).values_list("won", flat=True))),
        form=list(outcomes.order_by(*LATEST_FIRST).select_related("opponent")[:FORM])[::-1],
        sweeps=(feats["sweep"][0], feats["sweep"][1]),
        comebacks=(feats["comeback"][0], feats["comeback"][1]),
        deciders=(feats["decider"][0], feats["decider"][1]),
        # The most played comes first, and so wins a tie.
        nemesis=min((one for one in records if one.lead < 0), key=lambda one: one.lead, default=None),
        favourite_opponent=max((one for one in records if one.lead > 0), key=lambda one: one.lead, default=None),
        opponents=records,
        by_kind=by("kind", dict(Series.Kind.choices)),
        by_format=by("format", scope.formats),
        by_deck=by("deck_name"),
        rating=rating,
        rank=rank_of(rating) if rating else None,
    )
