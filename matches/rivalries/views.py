from typing import Any

from django.db.models import Exists, OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from accounts.models import GM
from accounts.pages import page_of
from matches.models import LoggedResult, Outcome, Series, SeriesLog
from matches.records.charts import lead_chart
from matches.records.finding import gm_at
from matches.records.scope import Scope
from matches.records.tallies import LATEST_FIRST
from matches.rivalries.records import duels, rivalry

CROSSTABLE = 20


@require_safe
def rivalry_page(request: HttpRequest, slug: str, other_slug: str) -> HttpResponse:
    gm, other = gm_at(slug), gm_at(other_slug)
    if gm == other:
        raise Http404
    if (gm.slug, other.slug) != (slug, other_slug):
        return redirect(reverse("rivalry", args=[gm.slug, other.slug], query=request.GET))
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
        "crosstable": list(met[:CROSSTABLE]),
        "page": page_of(request, listed, 20),
        "rematch_url": _rematch_url(scope, viewer, rival) if viewer and rival else None,
        "unsettled": _unsettled(viewer, rival) if viewer and rival else 0,
    }
    return render(request, "matches/rivalry.html", context)


def _unsettled(viewer: GM, rival: GM) -> int:
    unsettled = LoggedResult.objects.filter(series__status__in=(Series.Status.UNCONFIRMED, Series.Status.DISPUTED))
    return unsettled.filter(parties__gm=viewer).filter(parties__gm=rival).count()


def _rematch_url(scope: Scope, viewer: GM, rival: GM) -> str:
    """The challenge form, filled in from their last Series."""
    last = scope.outcomes(gm=viewer, opponent=rival).order_by(*LATEST_FIRST).first()
    query: dict[str, Any] = {"opponent": rival.name, "game": scope.game}
    if last:
        kind = last.kind if last.kind == Series.Kind.SIMULATED else Series.Kind.PLAYED
        query |= {"kind": kind, "format": last.format, "deck": last.deck_id or ""}
    return reverse("new-challenge", query=query)
