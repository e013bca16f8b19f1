"""Series that were logged twice: once against a guest, and once against the member who is claiming that guest."""

from collections import defaultdict
from collections.abc import Hashable
from datetime import date, timedelta

from accounts.models import GM
from matches.models import LoggedResult, Party, Series
from matches.results.storing import card_of, series_of
from matches.results.twins import SLACK


def repeats(guest: GM, heir: GM) -> list[LoggedResult]:
    """Of each such pair, the result that can go. Each of the member's results accounts for one of the guest's."""
    standing = LoggedResult.objects.filter(series__status__in=(Series.Status.FINISHED, Series.Status.UNCONFIRMED))
    standing = standing.in_full().select_related("series__fixture").order_by("pk")
    opponents = Party.objects.filter(result__parties__gm=guest).exclude(gm__in=(guest, heir)).values("gm")
    own: dict[tuple[date, Hashable], list[LoggedResult]] = defaultdict(list)
    for result in standing.filter(parties__gm=heir).filter(parties__gm__in=opponents):
        own[_key(result, heir)].append(result)
    theirs, spare = {result: _key(result, guest) for result in (standing.filter(parties__gm=guest) if own else ())}, []
    for apart in (timedelta(0), SLACK, -SLACK):
        for result, (day, rest) in list(theirs.items()):
            if twins := own.get((day + apart, rest)):
                del theirs[result]
                twin = twins.pop(0)
                spare.append(twin if result.counts and not twin.counts else result)
    # One that was recorded move by move, or that settles a fixture, is more than a copy.
    return [one for one in spare if not (series_of(one).has_log or hasattr(one.series, "fixture"))]


def _key(result: LoggedResult, gm: GM) -> tuple[date, Hashable]:
    """Its date, and its game, opponent and score from this GM's side."""
    card, opponent = (
        (card_of(result), result.gms[1]) if result.gms[0] == gm else (card_of(result).turned(), result.gms[0])
    )
    return card.played_on, (card.game, opponent.pk, card.written_score)
