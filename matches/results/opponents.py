"""Whom a typed name means to the GM who typed it."""

from django.db.models import Count, Q, QuerySet
from rapidfuzz import process
from rapidfuzz.distance import OSA

from accounts.gms import find_member
from accounts.guests import guest_of, guests_by_key, name_key
from accounts.models import GM
from matches.models import League, Membership, Party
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


class WhoIsIt(Refusal):
    """A question: a name may mean the `likely` GM, whom `typed` names for certain, or a new guest."""

    def __init__(self, question: str, *, name: str, likely: GM, typed: str) -> None:
        super().__init__(question)
        self.name, self.likely, self.typed = name, likely, typed


def require_clear(*, by: GM, name: str) -> None:
    """Asks before a stranger is sent a result, and before a slip of the finger becomes a guest."""
    found, known = known_as(by=by, name=name), _acquaintances(by)
    if name.startswith("@") or (found and (found == by or known.contains(found))):
        return
    if found:
        question = f"{found} is a member whom you have not played here. Is that your opponent?"
        raise WhoIsIt(question, name=name, likely=found, typed=f"@{found.name}")
    key, names = name_key(name), {gm: name_key(gm.name) for gm in known}
    if near := process.extractOne(key, names, scorer=OSA.distance, score_cutoff=1 if len(key) < 7 else 2):
        raise WhoIsIt(f"Did you mean {near[2]}?", name=name, likely=near[2], typed=typed_as(near[2], by))


def _acquaintances(by: GM) -> QuerySet[GM]:
    met = Q(pk__in=by.outcomes.values("opponent"))
    logged = Q(pk__in=Party.objects.filter(result__parties__gm=by, result__series__isnull=False).values("gm"))
    in_a_league = Q(pk__in=Membership.objects.filter(league__memberships__gm=by).values("gm"), host=None)
    own = Q(host=by, claimed_by=None) | Q(pk__in=by.guests.exclude(claimed_by=None).values("claimed_by"))
    reachable = Q(user__is_active=True) | Q(host=by)
    return GM.objects.filter(met | logged | in_a_league | own, reachable).exclude(pk=by.pk)


def usual_opponents(gm: GM, most: int = 30) -> list[str]:
    met = gm.outcomes.values_list("opponent__name").annotate(times=Count("id")).order_by("-times", "opponent__name")
    guests = gm.guests.filter(claimed_by=None).order_by("-id").values_list("name")
    return list(dict.fromkeys(row[0] for row in (*met[:most], *guests[:most])))


def typed_as(gm: GM, by: GM) -> str:
    """What `by` would type to mean this GM."""
    plain = gm.is_guest or (known_as(by=by, name=gm.name) == gm and _acquaintances(by).contains(gm))
    return gm.name if plain else f"@{gm.name}"
