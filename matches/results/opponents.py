"""Whom a typed name means to the GM who typed it."""

from django.db.models import Count

from accounts.gms import find_member
from accounts.guests import guest_of, guests_by_key, name_key
from accounts.models import GM
from matches.models import League
from rules.errors import Refusal


def known_as(*, by: GM, name: str, league: League | None = None) -> GM | None:
    """The nearest GM of this name: oneself, a league's member, one's guest, and last any member of the site.

    `@name` is always the member.
    """
    if name.startswith("@"):
        return find_member(name[1:])
    key, near = name_key(name), [] if by.is_house else [by]
    if league:
        near += [membership.gm for membership in league.memberships.select_related("gm")]
    found = next((gm for gm in near if name_key(gm.name) == key), None) or guests_by_key(by).get(key)
    if found:
        return found
    try:
        return find_member(name)
    except Refusal:
        return by.guests.filter(slug=name, claimed_by=None).first()


def opponent_named(*, by: GM, name: str, guest: bool = False, league: League | None = None) -> GM:
    """An unknown name becomes a guest, so call this in the transaction that uses it."""
    return (None if guest else known_as(by=by, name=name, league=league)) or guest_of(host=by, name=name)


def usual_opponents(gm: GM, most: int = 30) -> list[str]:
    met = gm.outcomes.values_list("opponent__name").annotate(times=Count("id")).order_by("-times", "opponent__name")
    guests = gm.guests.filter(claimed_by=None).order_by("-id").values_list("name")
    return list(dict.fromkeys(row[0] for row in (*met[:most], *guests[:most])))


def typed_as(gm: GM, by: GM) -> str:
    """What `by` would type to mean this GM."""
    return gm.name if gm.is_guest or known_as(by=by, name=gm.name) == gm else f"@{gm.name}"
