"""The one way in which records, ratings and leagues follow a change to a Series."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from django.db import transaction

from matches.batching import batches
from matches.models import Ledger, Outcome, Rating, RatingStep, Seat, Series, Tally
from matches.ratings import replay
from matches.records.outcomes import outcomes_of
from matches.records.running import Changes

# Each is called with the ids of Series that have just been counted again, while the ledger is held.
RECOUNTED: list[Callable[[Sequence[int]], None]] = []


def count_finished(series: Series) -> None:
    if series.kind != Series.Kind.EXHIBITION:
        recount([series.pk])


@transaction.atomic
def recount(ids: Sequence[int]) -> None:
    """Call it, in the same transaction, after these Series finish, change or stop counting."""
    ledger = Ledger.hold()
    places: list[tuple[str, date, int]] = []
    totals = Changes()
    for batch in batches(ids):
        old = Outcome.objects.filter(series__in=batch)
        was = list(old)
        was_rated = [(one.game, one.played_on, one.series_id, one.gm_id) for one in was if one.rated]
        old.delete()
        new = Outcome.objects.bulk_create(outcomes_of(batch))
        totals.add(was, -1)
        totals.add(new)
        places += [row[:3] for row in was_rated]
        places += [(outcome.game, outcome.played_on, outcome.series_id) for outcome in new if outcome.rated]
        if was_rated:
            RatingStep.objects.filter(series__in=batch).delete()
            for game in {row[0] for row in was_rated}:
                replay.publish(game, {row[3] for row in was_rated})
    totals.save()
    for listener in RECOUNTED:
        listener(ids)
    replay.rate_again_from(ledger, places)


@transaction.atomic
def rename_decks(names: Mapping[int, str]) -> None:
    """Takes a new name for each Seat's deck. Unlike a recount, it leaves the ratings alone."""
    Ledger.hold()
    totals = Changes()
    for batch in batches(list(names)):
        seats = list(Seat.objects.filter(pk__in=batch).only("series"))
        for seat in seats:
            seat.deck_name = names[seat.pk]
        Seat.objects.bulk_update(seats, ["deck_name"])
        ids = {seat.series_id for seat in seats}
        old = Outcome.objects.filter(series__in=ids)
        totals.add(list(old), -1)
        old.delete()
        totals.add(Outcome.objects.bulk_create(outcomes_of(ids)))
    totals.save()


def rebuild_records() -> int:
    """Throws away everything that is derived from Series, and works it out again. Returns how many count."""
    with transaction.atomic():
        ledger = Ledger.hold()
        for model in (Outcome, Tally, RatingStep, Rating):
            model.objects.all().delete()
        ids = list(Series.objects.counted().order_by("played_on", "pk").values_list("pk", flat=True))
        totals = Changes()
        for batch in batches(ids):
            totals.add(Outcome.objects.bulk_create(outcomes_of(batch)))
        totals.save()
        for listener in RECOUNTED:
            listener(ids)
        games = Series.objects.order_by().values_list("game", flat=True).distinct()
        replay.rate_again_from(ledger, [(game, date.min, 0) for game in games])
    replay.catch_up()
    return len(ids)
