"""How much of the workers' time one GM may have."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Case, F, IntegerField, Sum, When
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import GM
from matches.models import Study
from rules.errors import Refusal
from rules.legends.lab.experiment import effort

PERIOD = timedelta(hours=24)
MOST_AT_ONCE = 3
# A study that is stopped at once has still been designed, and has had a piece played ahead of other GMs'.
LEAST_CHARGE = 100


@dataclass(frozen=True)
class Quota:
    """In Series between two `quick` bots, over the last 24 hours."""

    limit: int
    used: int
    left: int
    running: int
    most_running: int = MOST_AT_ONCE


def quota_of(gm: GM) -> Quota:
    """A running study counts in full, and one that has ended counts for what it played."""
    series = Case(When(status=Study.Status.RUNNING, then="most_series"), default="played")
    charged = Greatest(series * F("effort"), LEAST_CHARGE, output_field=IntegerField())
    used = Study.objects.filter(owner=gm, created__gt=timezone.now() - PERIOD).aggregate(used=Sum(charged))["used"] or 0
    running = Study.objects.filter(owner=gm, status=Study.Status.RUNNING).count()
    return Quota(settings.LAB_QUOTA, used, max(settings.LAB_QUOTA - used, 0), running)


def most_in_a_day(bots: Sequence[str]) -> int:
    return settings.LAB_QUOTA // effort(bots)


def require_room(gm: GM, series: int, bots: Sequence[str]) -> None:
    if series > most_in_a_day(bots):
        each = f" A Series between these bots counts for {effort(bots)}." if effort(bots) > 1 else ""
        raise Refusal(
            f"That is more than a whole day's quota of {settings.LAB_QUOTA:,} Series.{each} "
            f"Ask for {most_in_a_day(bots):,} or fewer."
        )
    quota, work = quota_of(gm), max(series * effort(bots), LEAST_CHARGE)
    if quota.running >= MOST_AT_ONCE:
        raise Refusal(f"You have {MOST_AT_ONCE} studies running. Wait for one, or stop it.")
    if work > quota.left:
        raise Refusal(
            f"This would take {work:,} Series of your quota, and {quota.left:,} of your {quota.limit:,} are left. "
            "What a study uses comes back 24 hours later."
        )
