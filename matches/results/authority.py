"""Who may speak for whom about a result."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property

from django.utils import timezone

from accounts.guests import speaks_for
from accounts.models import GM
from accounts.moderation.blocks import blockers_of, unwelcome
from matches.models import League, LoggedResult, Party
from rules.errors import Refusal

Consent = Party.Consent
MOST_IN_A_DAY = 20_000


def speaker(gm: GM) -> GM:
    """Whom to ask, or to tell, about this GM's results."""
    return gm.host or gm


class Authority:
    """What one GM's word is worth: for themselves, for their guests and, as its organiser, for a league's members."""

    def __init__(self, by: GM, league: League | None = None) -> None:
        self.by, self.league = by, league

    @cached_property
    def members(self) -> set[int]:
        if self.league is None or self.league.organiser_id != self.by.pk:
            return set()
        return set(self.league.memberships.values_list("gm", flat=True))

    @cached_property
    def blockers(self) -> set[int]:
        return blockers_of(self.by)

    def speaks_for(self, gm: GM) -> bool:
        return speaks_for(self.by, gm)

    def organises(self, gms: Sequence[GM]) -> bool:
        return all(gm.pk in self.members for gm in gms)

    def first_consents(self, gms: Sequence[GM]) -> tuple[str, ...]:
        """Refuses a result that is none of this GM's business. The House is the site's operator, at a command."""
        if gms[0] == gms[1]:
            raise Refusal(f"{gms[0]} cannot play against {gms[1]}: a Series takes two GMs.")
        if not (self.by.is_house or self.organises(gms) or any(map(self.speaks_for, gms))):
            raise Refusal(
                f"You cannot log a Series between {gms[0]} and {gms[1]}: "
                "only they can, or the organiser of a league that both have joined."
            )
        if blocker := next((gm for gm in gms if gm.pk in self.blockers), None):
            raise unwelcome(blocker)
        others = Consent.PRESUMED if self.organises(gms) else Consent.AWAITED
        return tuple(Consent.GIVEN if self.speaks_for(gm) else others for gm in gms)

    def own_parties(self, result: LoggedResult) -> list[Party]:
        return [party for party in result.parties.all() if self.speaks_for(party.gm)]

    def may_change(self, result: LoggedResult) -> bool:
        return result.series is not None and (bool(self.own_parties(result)) or self.organises(result.gms))

    def must_ask(self, result: LoggedResult) -> list[Party]:
        """Those whose agreement a change needs. An organiser no longer speaks for a member who has spoken."""
        presuming = self.organises(result.gms)
        return [
            party
            for party in result.parties.all()
            if not (self.speaks_for(party.gm) or (presuming and party.consent == Consent.PRESUMED))
        ]

    def must_ask_to_delete(self, result: LoggedResult) -> list[Party]:
        return [party for party in self.must_ask(result) if result.counts or party.consent == Consent.GIVEN]

    def require_room_for(self, count: int) -> None:
        lately = LoggedResult.objects.filter(logged_by=self.by, created__gt=timezone.now() - timedelta(days=1))
        if not self.by.is_house and lately.count() + count > MOST_IN_A_DAY:
            raise Refusal(f"A GM may log up to {MOST_IN_A_DAY:,} results in a day. Try again tomorrow.")
