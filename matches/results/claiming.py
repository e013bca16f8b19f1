"""Handing a guest's history to the member who was that guest, or to another spelling of the same guest."""

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts.guests import check_name, name_key, new_claim_token
from accounts.inbox import notify
from accounts.models import GM
from matches.models import Change, Entry, Fixture, KnownName, Ledger, LoggedResult, Membership, Party, Season, Seat
from matches.records.keeping import recount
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


@transaction.atomic
def claim_guest(*, gm: GM, token: str) -> GM:
    """Returns the guest. Its results count at once, and the member can still dispute any that was logged."""
    Ledger.hold()
    guest = unclaimed_guests().filter(claim_token=token).first()
    if guest is None or guest.host is None:
        raise Refusal(LINK_IS_DEAD)
    if gm != guest.host:
        Party.objects.filter(gm=guest, consent=Party.Consent.GIVEN).update(consent=Party.Consent.PRESUMED)
        notify(
            gm=guest.host, text=f"{gm} has claimed the history of your guest {guest}.", url=gm.get_absolute_url(), by=gm
        )
    _hand_over(guest, gm, by=gm, action="claimed a guest's side")
    return guest


@transaction.atomic
def rename_guest(*, host: GM, guest: GM, name: str) -> GM:
    """Giving a guest the name of another of the host's guests makes them one."""
    Ledger.hold()
    guests, name = unclaimed_guests().filter(host=host), check_name(name)
    if not guests.filter(pk=guest.pk).exists():
        raise Refusal(f"{guest} is not your guest.")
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
    for model, field in MOVED:
        model.objects.filter(**{field: guest}).update(**{field: heir})
    GM.objects.filter(claimed_by=guest).update(claimed_by=heir)
    GM.objects.filter(pk=guest.pk).update(claimed_by=heir, claim_token="")
    recount(series)
