"""Counts each deck's Series, so that decks can be browsed by their records."""

from django.db.models import Exists, OuterRef, Subquery

from cards.models.sets import count_of
from matches.models import Seat, Series


def count_series(won: bool) -> Subquery:
    """For annotating decks. Only Series that count, and that anyone may see."""
    series = Series.objects.counted().visible_to(None).filter(pk=OuterRef("series"))
    decided = series.filter(winner=OuterRef("number")) if won else series.exclude(winner=OuterRef("number"))
    return count_of(Seat.objects.filter(Exists(decided), deck=OuterRef("pk")))
