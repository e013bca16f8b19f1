"""The board's page, and the requests that it makes. Each answers with the board as it then stands."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.current import current_player, required_player
from accounts.pages import wants_panel
from matches.board import services
from matches.board.errors import Overtaken
from matches.board.forms import place_in, read_answer
from matches.board.reading import board_or_404, version_or_404
from matches.board.scenes import scene
from matches.models import LoggedResult, Seat, Series
from matches.results.services import AlreadyLogged
from rules.errors import Refusal


def _scene(request: HttpRequest, pk: int) -> dict[str, Any]:
    gm, place = current_player(request), place_in(request.POST or request.GET)
    return scene(board_or_404(gm, pk), gm, place["after"], place["holding"])


def _show(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"matches/board/{'update' if wants_panel(request) else 'page'}.html", context)


@never_cache
@require_safe
def board(request: HttpRequest, pk: int) -> HttpResponse:
    return _show(request, _scene(request, pk))


@never_cache
@require_safe
def poll(request: HttpRequest, pk: int) -> HttpResponse:
    """204 while nothing has changed. 206, with only the status, leaves a half-made choice or a reveal as it is."""
    place = place_in(request.GET)
    version, private_to = version_or_404(pk)
    # Not `visible_to`, so that polling a public Series need not read the session.
    if private_to is not None and private_to != getattr(current_player(request), "pk", None):
        raise Http404
    if version == place["version"]:
        return HttpResponse(status=204)
    context = _scene(request, pk)
    if context["paused"] if place["paused"] else _still_asked(context, place["prompt"]):
        return render(request, "matches/board/status.html", context, status=206)
    return render(request, "matches/board/update.html", context)


def _still_asked(context: dict[str, Any], prompt: int | None) -> bool:
    return bool(context["your_turn"] and context["own"].prompt_number == prompt)


def act(request: HttpRequest, pk: int, action: Callable[..., object], **given: Any) -> HttpResponse:
    """Calls a service on the Series. A refusal is shown on the board, and a result that it returns is gone to."""
    gm = required_player(request)
    try:
        done = action(series=get_object_or_404(Series.objects.visible_to(gm).exclude(pace=""), pk=pk), gm=gm, **given)
    except AlreadyLogged as question:
        return _show(request, _scene(request, pk) | {"question": question})
    except Refusal as refusal:
        context = _scene(request, pk) | {"refusal": str(refusal)}
        if context["control"] and "answer" in given and not isinstance(refusal, Overtaken):
            context["control"].fill_in(given["answer"])
        return _show(request, context)
    if isinstance(done, LoggedResult):
        return HttpResponseClientRedirect(done.get_absolute_url()) if wants_panel(request) else redirect(done)
    return _show(request, _scene(request, pk)) if wants_panel(request) else redirect("board", pk)


@never_cache
@require_POST
def decide(request: HttpRequest, pk: int) -> HttpResponse:
    place = place_in(request.POST)
    try:
        answer = read_answer(request.POST)
    except Refusal as refusal:
        return _show(request, _scene(request, pk) | {"refusal": str(refusal)})
    return act(request, pk, services.decide, prompt=place["prompt"] or 0, seat=place["seat"], answer=answer)


@never_cache
@require_safe
def suggest(request: HttpRequest, pk: int) -> HttpResponse:
    gm, context = required_player(request), _scene(request, pk)
    try:
        suggestion = services.suggest(series=context["series"], gm=gm, prompt=place_in(request.GET)["prompt"] or 0)
    except Refusal as refusal:
        return _show(request, context | {"refusal": str(refusal)})
    if context["control"]:
        context["control"].fill_in(suggestion.answer)
    return _show(request, context | {"suggestion": suggestion})


@never_cache
@require_POST
def resign(request: HttpRequest, pk: int) -> HttpResponse:
    return act(request, pk, services.resign)


@never_cache
@require_POST
def call_off(request: HttpRequest, pk: int) -> HttpResponse:
    return act(request, pk, services.call_off)


@never_cache
@require_POST
def hand_to_bot(request: HttpRequest, pk: int) -> HttpResponse:
    return act(request, pk, services.hand_to_bot)


@never_cache
@require_POST
def bot_round(request: HttpRequest, pk: int) -> HttpResponse:
    return act(request, pk, services.leave_round_to_bot, prompt=place_in(request.POST)["prompt"] or 0)


@never_cache
@require_POST
def auto_pass(request: HttpRequest, pk: int) -> HttpResponse:
    """A prompt that is still open is not drawn again, which would lose a half-set lineup."""
    response = act(request, pk, services.set_auto_pass, on="on" in request.POST)
    asked = place_in(request.POST)["prompt"] or 0
    still_open = Seat.objects.filter(series=pk, gm=required_player(request), prompt_number=asked, prompt__isnull=False)
    return HttpResponse(status=204) if wants_panel(request) and still_open.exists() else response
