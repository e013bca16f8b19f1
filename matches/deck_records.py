"""Counts each deck's Series, so that decks can be browsed by their records."""

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from matches.models import Tally


def count_series(won: bool) -> Coalesce:
    """For annotating decks."""
    own = Tally.objects.filter(facet=Tally.Facet.DECK_SERIES, subject=OuterRef("pk")).values("subject")
    return Coalesce(Subquery(own.annotate(total=Sum("won" if won else "lost")).values("total")), 0)
