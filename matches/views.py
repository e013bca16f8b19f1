"""The Play page, and a Series' page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_player, player_or_new_visitor
from accounts.moderation.blocks import apart_from
from accounts.pages import posted, refusals_into
from matches import archive
from matches.board.endings import how_it_ended
from matches.board.reading import seat_of
from matches.challenges.services import challenge_bot, play_a_bot_now
from matches.challenges.terms import Terms
from matches.forms import BotForm
from matches.games import DEFAULT_GAME, hosted
from matches.models import Challenge, Series

MOST_LISTED = 20


def play(request: HttpRequest) -> HttpResponse:
    gm, game = current_player(request), hosted(request.GET.get("game", DEFAULT_GAME))
    form = BotForm(posted(request), gm=gm, game=game, initial=request.GET.dict())
    if form.is_valid():
        with refusals_into(form):
            terms = Terms(request.POST.get("kind", "simulated"), game=game.rules.key, **form.take_options())
            return redirect(challenge_bot(gm=player_or_new_visitor(request), terms=terms, **form.cleaned_data))
    live = Series.objects.filter(status=Series.Status.RUNNING, private_to=None).exclude(pace="")
    context = {
        "form": form,
        "game": game,
        "challenges": Challenge.objects.of(gm).filter(status=Challenge.Status.OPEN) if gm else (),
        "posted": Challenge.objects.posted()
        .exclude(challenger=gm)
        .exclude(challenger__in=apart_from(gm))[:MOST_LISTED],
        "series_list": (live.exclude(seats__gm=gm) if gm else live).with_seats()[:5],
    }
    return render(request, "matches/play.html", context)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    return redirect(play_a_bot_now(gm=player_or_new_visitor(request), game=request.POST.get("game", DEFAULT_GAME)))


@require_safe
def series_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm = current_player(request)
    series = get_object_or_404(Series.objects.visible_to(gm).with_seats(), pk=pk)
    if series.running and series.pace:
        return redirect("board", pk)
    if not series.has_log and hasattr(series, "logged"):
        return redirect(series.logged)
    game = hosted(series.game)
    context = {
        "series": series,
        "game": game,
        "seats": list(series.seats.all()),
        "names": archive.seat_names(series),
        "own": seat_of(series, gm),
    }
    if series.has_replay:
        opening, *plays = archive.play_by_play(series)
        games = list(zip(series.games.all(), plays, strict=False))
        context |= {
            "box": game.box_score(archive.setup_of(series), archive.events_of(series)) if games else None,
            "games": games,
            "opening": opening,
            "ending": how_it_ended(series),
        }
    return render(request, "matches/series.html", context)
