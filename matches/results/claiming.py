"""Handing a guest's history to the member who was that guest, or to another spelling of the same guest."""

from collections import Counter
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts.guests import check_name, name_key, new_claim_token
from accounts.inbox import notify
from accounts.models import GM
from matches.batching import batches
from matches.leagues.services import withdraw
from matches.models import (
    Change,
    Entry,
    Fixture,
    KnownName,
    League,
    Ledger,
    LoggedResult,
    Membership,
    Party,
    Season,
    Seat,
    Series,
)
from matches.records.keeping import recount
from matches.results.changes import remove
from matches.results.folding import repeats
from matches.results.scorecards import headline
from matches.results.state import restate
from matches.results.storing import card_of, next_revision
from rules.errors import Refusal

LINK_IS_DEAD = "This link has been used, or replaced by a newer one."
MOVED = (
    (Seat, "gm"), (Party, "gm"), (KnownName, "gm"), (Membership, "gm"), (Entry, "gm"),
    (Fixture, "gm_0"), (Fixture, "gm_1"), (Season, "champion"),
)  # fmt: skip


def unclaimed_guests() -> QuerySet[GM]:
    return GM.objects.filter(kind=GM.Kind.GUEST, claimed_by=None)


def guests_of(host: GM) -> QuerySet[GM]:
    return unclaimed_guests().filter(host=host).order_by("guest_key")


def claim_url(guest: GM) -> str:
    return reverse("claim", args=[guest.claim_token])


def guest_with(token: str) -> GM:
    guest = unclaimed_guests().filter(claim_token=token).first()
    if guest is None:
        raise Refusal(LINK_IS_DEAD)
    return guest


def leagues_on_offer(guest: GM, gm: GM | None) -> QuerySet[League]:
    """Those in which the guest has a place, and this GM has none."""
    leagues = League.objects.of(guest).select_related("organiser")
    return leagues.exclude(memberships__gm=gm) if gm else leagues


@transaction.atomic
def claim_guest(*, gm: GM, token: str, leagues: Collection[int] = (), fold: bool = False) -> GM:
    """Returns the guest. Its results count at once, and the member can still dispute any that was logged.

    The member joins these `leagues`, and the guest's place in any other is withdrawn. With `fold`, a Series that the
    member has already is counted once.
    """
    _hold(guest_with(token))
    guest = guest_with(token)
    assert guest.host is not None
    for repeat in repeats(guest, gm) if fold else ():
        detail = headline(card_of(repeat), repeat.gms)
        Change.objects.create(result=repeat, by=gm, action="folded it into the same Series", detail=detail)
        remove(repeat)
    for league in list(leagues_on_offer(guest, gm).exclude(pk__in=leagues)):
        withdraw(league, guest)
    Membership.objects.filter(gm=guest).update(deck=None)
    _ask_opponents_again(guest, gm)
    if gm != guest.host:
        Party.objects.filter(gm=guest, consent=Party.Consent.GIVEN).update(consent=Party.Consent.PRESUMED)
        notify(
            gm=guest.host, text=f"{gm} has claimed the history of your guest {guest}.", url=gm.get_absolute_url(), by=gm
        )
    _hand_over(guest, gm, by=gm, action="claimed a guest's side")
    return guest


def _ask_opponents_again(guest: GM, gm: GM) -> None:
    """A third GM agreed to an unrated Series against a guest, and not to a rated one against this member."""
    met = Party.objects.filter(result__parties__gm=guest, result__series__isnull=False, gm__kind=GM.Kind.MEMBER)
    parties = list(met.exclude(gm__in=(gm.pk, guest.host_id)).select_related("gm", "result__logged_by"))
    # A host could otherwise make up a guest, win as that guest, and take the wins.
    again = Party.Consent.AWAITED if gm == guest.host else Party.Consent.PRESUMED
    for batch in batches([party for party in parties if party.consent == Party.Consent.GIVEN]):
        Party.objects.filter(pk__in=[party.pk for party in batch]).update(consent=again)
        restate(*(party.result for party in batch))
    for opponent, count in Counter(party.gm for party in parties).items():
        text = f"{gm} has claimed the guest {guest}, whom you met in {count:,} Series. Look them over."
        # Even from a GM whom they have blocked, since it changes their record.
        notify(gm=opponent, text=text, url=reverse("results"))


def _hold(guest: GM) -> None:
    """Series, then Seat, then Ledger: the order in which a move at the guest's table takes them."""
    running = Series.objects.of(guest).filter(status=Series.Status.RUNNING).order_by("pk")
    held = list(running.select_for_update().values_list("pk", flat=True))
    list(Seat.objects.filter(series__in=held).order_by("pk").select_for_update().values_list("pk"))
    Ledger.hold()


@transaction.atomic
def rename_guest(*, host: GM, guest: GM, name: str) -> GM:
    """Giving a guest the name of another of the host's guests makes them one."""
    _hold(guest)
    guests, name = unclaimed_guests().filter(host=host), check_name(name)
    if not guests.filter(pk=guest.pk).exists():
        raise Refusal(f"{guest} is not your guest.")
    if name.startswith("@"):
        raise Refusal(f"A guest cannot be renamed into a member. Send {name[1:]} the claim link of {guest} instead.")
    if twin := guests.filter(guest_key=name_key(name)).exclude(pk=guest.pk).first():
        _hand_over(guest, twin, by=host, action="merged two guests")
        return twin
    guests.filter(pk=guest.pk).update(name=name, guest_key=name_key(name))
    return guests.get(pk=guest.pk)


def renew_claim_link(*, host: GM, guest: GM) -> GM:
    unclaimed_guests().filter(host=host, pk=guest.pk).update(claim_token=new_claim_token())
    return GM.objects.get(pk=guest.pk)


def _hand_over(guest: GM, heir: GM, *, by: GM, action: str) -> None:
    if Seat.objects.filter(gm=heir, series__seats__gm=guest).exists():
        raise Refusal(f"{heir} has played against {guest}, so they cannot be the same GM.")
    if Entry.objects.filter(gm=heir, season__entries__gm=guest).exists():
        raise Refusal(f"{heir} and {guest} are in one league season, so they cannot be the same GM.")
    # What is left of a result between the two that was deleted.
    LoggedResult.objects.filter(parties__gm=guest).filter(parties__gm=heir).delete()
    Membership.objects.filter(gm=guest, league__memberships__gm=heir).delete()
    series = list(guest.seats.values_list("series", flat=True))
    results = Party.objects.filter(gm=guest).values_list("result", flat=True)
    Change.objects.bulk_create(Change(result_id=pk, by=by, action=action, detail=f"{guest} → {heir}") for pk in results)
    # An answer or an agreement that was given before was about another GM.
    LoggedResult.objects.filter(pk__in=results).update(revision=next_revision())
    Party.objects.filter(result__in=results, agreed=True).update(agreed=False, asked=True)
    for model, field in MOVED:
        model.objects.filter(**{field: guest}).update(**{field: heir})
    GM.objects.filter(claimed_by=guest).update(claimed_by=heir)
    GM.objects.filter(pk=guest.pk).update(claimed_by=heir, claim_token="")
    recount(series)
