"""Closing challenges, so that no board goes on offering a rematch that is gone."""

from django.db import transaction
from django.db.models import F, QuerySet

from decks.models import Deck
from matches.models import Challenge, Series


def show_on_the_board(rematch_of: int | None) -> None:
    """An ended Series' board shows the offer of a rematch, and is drawn again when the version rises."""
    if rematch_of:
        Series.objects.filter(pk=rematch_of).update(version=F("version") + 1)


@transaction.atomic(savepoint=False)
def close_all(challenges: QuerySet[Challenge], status: Challenge.Status) -> int:
    """Returns how many were still open."""
    still_open = challenges.filter(status=Challenge.Status.OPEN)
    # The old Series is locked before its rematch, as when one is offered.
    for series in sorted(filter(None, still_open.values_list("rematch_of", flat=True))):
        show_on_the_board(series)
    return still_open.update(status=status)


def withdraw_all(challenges: QuerySet[Challenge]) -> None:
    close_all(challenges, Challenge.Status.WITHDRAWN)


def withdraw_with_deck(deck: Deck) -> None:
    withdraw_all(Challenge.objects.filter(deck=deck))
