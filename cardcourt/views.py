from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from cards.models import Card, CardSet
from decks.models import Deck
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


@require_safe
def healthz(_request: HttpRequest) -> JsonResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"ok": False}, status=503)
    return JsonResponse({"ok": True})
