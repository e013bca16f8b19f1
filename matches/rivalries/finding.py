from itertools import product

from django.db.models import Q
from rapidfuzz import fuzz, process

from accounts.guests import name_key
from accounts.models import GM
from matches.models import Outcome
from rules.errors import Refusal


def gms_called(name: str) -> list[GM]:
    """Many hosts may have a guest of one name. A claimed guest stands for the member who claimed it."""
    named = Q(slug=name) | Q(name__iexact=name.strip()) | Q(kind=GM.Kind.GUEST, guest_key=name_key(name))
    return list(dict.fromkeys(gm.claimed_by or gm for gm in GM.objects.filter(named).select_related("claimed_by")))


def _suggestion(name: str) -> str:
    names = GM.objects.filter(kind__in=(GM.Kind.MEMBER, GM.Kind.GUEST), claimed_by=None).values_list("name", flat=True)
    near = process.extractOne(name, list(names), scorer=fuzz.ratio, processor=name_key, score_cutoff=70)
    return f" Did you mean {near[0]}?" if near else ""


def find_rivals(one: str, other: str) -> tuple[GM, GM]:
    """Of the GMs with these names, the two who have met."""
    candidates = [gms_called(name) for name in (one, other)]
    for name, found in zip((one, other), candidates, strict=True):
        if not found:
            raise Refusal(f"No GM is called “{name}”.{_suggestion(name)}")
    pairs = [(first, second) for first, second in product(*candidates) if first != second]
    if not pairs:
        raise Refusal("A rivalry takes two GMs.")
    ids = set(Outcome.objects.filter(gm__in=candidates[0], opponent__in=candidates[1]).values_list("gm", "opponent"))
    met = [(first, second) for first, second in pairs if (first.pk, second.pk) in ids]
    if len(met) > 1:
        listed = "; ".join(f"{first.slug} {second.slug}" for first, second in met[:10])
        raise Refusal(f"Several pairs of GMs have these names. Name one of them: {listed}.")
    return (met or pairs)[0]
