"""Starting an exhibition, and a Series' page."""

from itertools import zip_longest

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.current import current_gm, required_gm
from accounts.pages import posted, refusals_into
from matches import history
from matches.forms import ExhibitionForm
from matches.games import hosted
from matches.models import Challenge, Series
from matches.simulation import start_exhibition


@login_required
def play(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = ExhibitionForm(posted(request), gm=gm, initial=request.GET.dict())
    if form.is_valid():
        with refusals_into(form):
            given = form.cleaned_data
            decks, bots = (given["deck"], given["against"]), ("", given["bot"])
            return redirect(start_exhibition(gm=gm, decks=decks, bots=bots, abilities=given["abilities"]))
    challenges = Challenge.objects.of(gm).filter(status=Challenge.Status.OPEN)
    return render(request, "matches/play.html", {"form": form, "challenges": challenges})


@require_safe
def series_page(request: HttpRequest, pk: int) -> HttpResponse:
    series = get_object_or_404(Series.objects.visible_to(current_gm(request)).with_seats(), pk=pk)
    game = hosted(series.game)
    context = {"series": series, "game": game, "seats": list(series.seats.all()), "names": history.seat_names(series)}
    if series.finished:
        opening, *plays = history.play_by_play(series)
        context |= {
            "box": game.box_score(history.setup_of(series), history.events_of(series)),
            "games": list(zip_longest(series.games.all(), plays)),
            "opening": opening,
        }
    return render(request, "matches/series.html", context)
