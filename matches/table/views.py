from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.current import required_gm
from accounts.pages import posted, refusals_into
from matches.board.forms import place_in
from matches.board.views import act
from matches.games import DEFAULT_GAME, hosted
from matches.results.views import twin_answer
from matches.table import services
from matches.table.forms import TableForm


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    gm, game = required_gm(request), hosted(request.GET.get("game", DEFAULT_GAME))
    services.require_real_table(game)
    form = TableForm(posted(request), gm=gm, game=game, initial=request.GET.dict())
    if form.is_valid():
        with refusals_into(form):
            return redirect(services.sit_down(host=gm, game=game, **form.cleaned_data))
    return render(request, "matches/new_table.html", {"form": form})


@never_cache
@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    return act(request, pk, services.undo, version=place_in(request.POST)["version"])


@never_cache
@require_POST
def record_result(request: HttpRequest, pk: int) -> HttpResponse:
    return act(request, pk, services.record_result, **twin_answer(request))


@never_cache
@require_POST
def abandon(request: HttpRequest, pk: int) -> HttpResponse:
    return act(request, pk, services.abandon)
