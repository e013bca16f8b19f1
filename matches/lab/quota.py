"""How much of the workers' time one GM may have."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Case, F, Sum, When
from django.utils import timezone

from accounts.models import GM
from matches.models import Study
from rules.errors import Refusal

PERIOD = timedelta(hours=24)
MOST_AT_ONCE = 3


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
    charged = Case(When(status=Study.Status.RUNNING, then="series"), default="played") * F("effort")
    used = Study.objects.filter(owner=gm, created__gt=timezone.now() - PERIOD).aggregate(used=Sum(charged))["used"] or 0
    running = Study.objects.filter(owner=gm, status=Study.Status.RUNNING).count()
    return Quota(settings.LAB_QUOTA, used, max(settings.LAB_QUOTA - used, 0), running)


def require_room(gm: GM, work: int) -> None:
    quota = quota_of(gm)
    if quota.running >= MOST_AT_ONCE:
        raise Refusal(f"You have {MOST_AT_ONCE} studies running. Wait for one, or stop it.")
    if work > quota.left:
        raise Refusal(
            f"This would take {work:,} Series of your quota, and {quota.left:,} of your {quota.limit:,} are left. "
            "What a study uses comes back 24 hours later."
        )
