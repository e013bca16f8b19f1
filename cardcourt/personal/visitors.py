"""Forgetting visitors who played a bot and never signed up."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import GM
from matches.models import Seat, Series

# Twice as long as the session that is a visitor's only way back.
KEPT_FOR = timedelta(days=30)
BATCH = 50


@transaction.atomic
def purge_visitors() -> bool:
    """Returns whether there may be more."""
    long_ago = timezone.now() - KEPT_FOR
    wanted = Seat.objects.filter(Q(series__created__gt=long_ago) | Q(series__private_to=None), gm=OuterRef("pk"))
    abandoned = GM.objects.filter(~Exists(wanted), kind=GM.Kind.VISITOR, joined__lte=long_ago)
    batch = list(abandoned.order_by("pk").values_list("pk", flat=True)[:BATCH])
    Series.objects.filter(private_to__in=batch).delete()
    GM.objects.filter(pk__in=batch).delete()
    return len(batch) == BATCH
