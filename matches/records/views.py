from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from accounts.pages import page_of
from cards.models import Card
from decks.views.access import visible_deck
from matches.models import League, LoggedResult, Season, Series
from matches.ratings.reading import leaderboard, sampled_steps
from matches.ratings.replay import is_behind
from matches.records.book import record_book
from matches.records.charts import rating_chart
from matches.records.decks import card_record, deck_record
from matches.records.finding import gm_at
from matches.records.gms import career
from matches.records.scope import Scope


@require_safe
def gm_page(request: HttpRequest, slug: str) -> HttpResponse:
    gm, viewer = gm_at(slug), current_gm(request)
    if gm.slug != slug:
        return redirect(reverse("gm", args=[gm.slug], query=request.GET))
    scope = Scope.asked_for(request.GET, gm=gm)
    record = career(gm, scope)
    titles = Season.objects.filter(champion=gm, league__in=League.objects.visible_to(viewer), league__game=scope.game)
    latest = Series.objects.filter(pk__in=[outcome.series_id for outcome in record.form])
    if not (record.form or scope.kind):  # Exhibitions, and Series under way, are then all there is to show.
        latest = Series.objects.visible_to(viewer).of(gm)
    context = {
        "gm": gm,
        "scope": scope,
        "career": record,
        "page": page_of(request, record.opponents, 12),
        "chart": rating_chart(sampled_steps(record.rating)) if record.rating else None,
        "titles": titles.select_related("league").order_by("-id")[:12],
        "waiting": LoggedResult.objects.waiting_for(gm).count() if gm == viewer else 0,
        "decks": gm.decks.all().visible_to(viewer).for_listing()[:12],
        "series_list": latest.with_seats()[:10],
    }
    return render(request, "matches/gm.html", context)


@require_safe
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    scope = Scope.asked_for({"game": request.GET.get("game")})
    settled = leaderboard(scope.game)
    provisional = request.GET["list"] == "provisional" if "list" in request.GET else not settled.exists()
    page = page_of(request, leaderboard(scope.game, provisional=provisional), 50)
    context = {"scope": scope, "page": page, "provisional": provisional, "behind": is_behind(scope.game)}
    return render(request, "records/leaderboard.html", context)


@require_safe
def book_page(request: HttpRequest) -> HttpResponse:
    scope = Scope.asked_for(request.GET)
    return render(request, "records/book.html", {"scope": scope, "chapters": record_book(scope)})


@require_safe
def deck_panel(request: HttpRequest, pk: int) -> HttpResponse:
    deck = visible_deck(request, pk)
    return render(request, "records/deck_panel.html", {"record": deck_record(deck), "scope": Scope(deck.game)})


@require_safe
def card_panel(request: HttpRequest, pk: int) -> HttpResponse:
    card = get_object_or_404(Card.objects.visible_to(current_gm(request)), pk=pk)
    return render(request, "records/card_panel.html", {"record": card_record(card)})
