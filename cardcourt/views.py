import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from cardcourt import health
from cardcourt.outages import unavailable
from cards.models import Card, CardSet
from decks.models import Deck
from jobs.outages import is_outage
from matches.models import Series


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    gm = current_gm(request)
    starters = Deck.objects.starters()
    stars = Card.objects.visible_to(gm).filter(pk__in=starters.values("star")).with_faces()
    recent = Series.objects.visible_to(gm).with_seats()
    context = {
        "showcase": {card.set_id: card for card in stars.order_by("set__year", "face__ppg")}.values(),
        "sets": CardSet.objects.visible_to(gm).with_sizes()[:6],
        "decks": (Deck.objects.filter(owner=gm) if gm else starters).for_listing()[:4],
        "series_list": (recent.of(gm) if gm else recent)[:5],
    }
    return render(request, "home.html", context)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Pages need only the database, which is what a load balancer asks. With `?all`, it fails if anything is wrong."""
    state = health.report()
    well = state["ok"] if "all" in request.GET else state["database"] == "up"
    return JsonResponse(state, status=200 if well else 503)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": f"There is no such route. See {reverse('api:docs')}."}, status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    return unavailable(request) if is_outage(sys.exception()) else defaults.server_error(request)
