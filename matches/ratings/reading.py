from django.db.models import F, QuerySet

from accounts.models import GM
from matches.models import Rating, RatingStep, Series

CHART_POINTS = 120


def leaderboard(game: str, *, provisional: bool = False) -> QuerySet[Rating]:
    ratings = Rating.objects.filter(game=game, gm__user__is_active=True).select_related("gm").order_by("-mu", "gm_id")
    settled = {"sigma__lte": Rating.SETTLED_SIGMA}
    return ratings.exclude(**settled) if provisional else ratings.filter(**settled)


def rank_of(rating: Rating) -> int | None:
    return None if rating.provisional else leaderboard(rating.game).filter(mu__gt=rating.mu).count() + 1


def steps_of(gm: GM, game: str) -> QuerySet[RatingStep]:
    return RatingStep.objects.filter(gm=gm, game=game).order_by("played_on", "series_id")


def sampled_steps(rating: Rating) -> list[RatingStep]:
    """Evenly spaced, and ending with the last."""
    every = -(-rating.played // CHART_POINTS)
    steps = steps_of(rating.gm, rating.game).alias(place=F("played") % every)
    return list(steps.filter(place=rating.played % every))


def why_unrated(series: Series, gms: tuple[GM, GM]) -> str:
    if series.why_unrated or all(gm.kind == GM.Kind.MEMBER for gm in gms):
        return series.why_unrated
    return "A Series against a guest is rated once the guest has claimed it."
