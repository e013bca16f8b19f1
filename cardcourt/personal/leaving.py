"""Ending all that a departing GM has under way with others, by the same steps that they could have taken by hand."""

from contextlib import suppress

from django.db.models import Q, QuerySet

from accounts.inbox import notify
from accounts.models import GM
from jobs.models import Job
from matches.board.errors import Overtaken
from matches.board.services import call_off, resign
from matches.challenges.services import decline, withdraw
from matches.leagues.services import delete_league, remove_member
from matches.models import Challenge, League, Ledger, LoggedResult, Membership, Party, Season, Series
from matches.models.leagues import new_invite
from matches.results import changes


def hold_what_is_under_way(gm: GM) -> None:
    """In the order in which an opponent's acceptance or last move locks them, so that neither waits for the other."""
    rematched = Series.objects.filter(pk__in=_open_challenges(gm).values("rematch_of"))
    for rows in (rematched, _open_challenges(gm), _running(gm)):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    Ledger.hold()


def leave_everything(gm: GM) -> None:
    for challenge in _open_challenges(gm):
        (withdraw if challenge.challenger == gm else decline)(challenge=challenge, gm=gm)
    # Once it has begun it is resigned, or deleting an account would deny an opponent a win.
    for series in _running(gm).filter(kind=Series.Kind.PLAYED):
        # Its clock has run out, or a bot is finishing it for them.
        with suppress(Overtaken):
            (resign if series.log.both_have_moved else call_off)(series=series, gm=gm)
    _settle_proposals(gm)
    for league in League.objects.filter(organiser=gm):
        if not hand_on(league, why="its organiser has deleted their account"):
            delete_league(gm=gm, league=league)
    for place in Membership.objects.filter(Q(gm=gm) | Q(gm__host=gm)).select_related("league", "gm"):
        remove_member(gm=place.gm, league=place.league, member=place.gm)


def _open_challenges(gm: GM) -> QuerySet[Challenge]:
    return Challenge.objects.filter(Q(challenger=gm) | Q(opponent=gm), status=Challenge.Status.OPEN)


def _running(gm: GM) -> QuerySet[Series]:
    return Series.objects.of(gm).filter(status=Series.Status.RUNNING)


def _settle_proposals(gm: GM) -> None:
    """Each result stands as it is."""
    for result in LoggedResult.objects.filter(proposed_by=gm, series__isnull=False):
        changes.withdraw_proposal(by=gm, result=result)
    asked = Party.objects.answered_by(gm).filter(asked=True).values("result")
    for result in LoggedResult.objects.filter(pk__in=asked, series__isnull=False):
        changes.decline_proposal(by=gm, result=result, reason="They have deleted their account.")


def hand_on(league: League, *, why: str) -> bool:
    """To the member with an account who has been in it longest. Says whether there was one."""
    others = league.memberships.filter(gm__user__is_active=True).exclude(gm=league.organiser)
    heir = others.select_related("gm").first()
    if heir is None:
        return False
    league.organiser, league.invite = heir.gm, new_invite()
    league.save(update_fields=["organiser", "invite"])
    notify(gm=heir.gm, text=f"You now organise {league}, since {why}.", url=league.get_absolute_url())
    return True


def own_jobs(gm: GM) -> QuerySet[Job]:
    """Not a simulation that an opponent agreed to, or that a league waits for."""
    shared = Series.objects.filter(job__owner=gm, private_to=None), Season.objects.filter(job__owner=gm)
    return gm.jobs.exclude(pk__in=shared[0].values("job")).exclude(pk__in=shared[1].values("job"))
