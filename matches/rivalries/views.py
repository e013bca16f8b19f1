from django.db.models import Exists, OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from accounts.models import GM
from accounts.pages import page_of
from matches.games import hosted
from matches.models import LoggedResult, Outcome, Series, SeriesLog
from matches.records.charts import lead_chart
from matches.records.scope import Scope
from matches.records.tallies import LATEST_FIRST
from matches.rivalries.records import duels, rivalry

CROSSTABLE = 20


@require_safe
def rivalry_page(request: HttpRequest, slug: str, other_slug: str) -> HttpResponse:
    gm, other = get_object_or_404(GM, slug=slug), get_object_or_404(GM, slug=other_slug)
    if gm == other:
        raise Http404
    if gm.claimed_by or other.claimed_by:
        return redirect("rivalry", (gm.claimed_by or gm).slug, (other.claimed_by or other).slug)
    scope, viewer = Scope.asked_for(request.GET, gm=gm, opponent=other), current_gm(request)
    record, met = rivalry(gm, other, scope), scope.outcomes(gm=gm, opponent=other).order_by(*LATEST_FIRST)
    across = Outcome.objects.filter(series=OuterRef("series"), seat=1 - OuterRef("seat"))
    listed = met.annotate(
        has_replay=Exists(SeriesLog.objects.filter(series=OuterRef("series"))),
        opponent_deck=Subquery(across.values("deck_name")),
    )
    rival = other if viewer == gm else gm if viewer == other else None
    context = {
        "gm": gm,
        "other": other,
        "rival": rival,
        "scope": scope,
        "record": record,
        "duels": duels(record, scope),
        "chart": lead_chart(record.leads, (gm.name, other.name)) if record.leads else None,
        "crosstable": list(met[:CROSSTABLE])[::-1],
        "page": page_of(request, listed, 20),
        "last_on_site": _to_rematch(scope, viewer, rival) if viewer and rival else None,
        "unsettled": _unsettled(viewer, rival) if viewer and rival else 0,
    }
    return render(request, "matches/rivalry.html", context)


def _unsettled(viewer: GM, rival: GM) -> int:
    unsettled = LoggedResult.objects.filter(series__status__in=(Series.Status.UNCONFIRMED, Series.Status.DISPUTED))
    return unsettled.filter(parties__gm=viewer).filter(parties__gm=rival).count()


def _to_rematch(scope: Scope, viewer: GM, rival: GM) -> Outcome | None:
    """Their last Series on the site, if it can be played again with the same deck."""
    last = scope.outcomes(gm=viewer, opponent=rival).exclude(kind=Series.Kind.LOGGED).order_by(*LATEST_FIRST).first()
    return last if last and (last.deck_id or not hosted(scope.game).uses_decks) else None
