from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.current import current_gm, required_gm, required_player
from accounts.pages import posted, refusals_into
from matches.challenges import services
from matches.challenges.forms import AcceptanceForm, ChallengeForm
from matches.challenges.terms import describe_options, disclosure
from matches.games import DEFAULT_GAME, hosted
from matches.models import Challenge, Series


@login_required
def new_challenge(request: HttpRequest) -> HttpResponse:
    gm, game = required_gm(request), hosted(request.GET.get("game", DEFAULT_GAME))
    form = ChallengeForm(posted(request), gm=gm, game=game, initial=request.GET.dict())
    if form.is_valid():
        with refusals_into(form):
            return redirect(services.send_challenge(gm=gm, **form.challenge()))
    return render(request, "matches/new_challenge.html", {"form": form, "game": game})


def challenge_page(request: HttpRequest, pk: int) -> HttpResponse:
    """Whoever has the link may read the terms before signing up."""
    gm = current_gm(request)
    challenge = Challenge.objects.visible_to(gm, request.GET.get("key", "")).filter(pk=pk).first()
    if gm is None and (challenge is None or request.method == "POST"):
        return redirect_to_login(request.get_full_path())
    if challenge is None:
        raise Http404
    if challenge.series and gm in (challenge.challenger, challenge.opponent):
        return redirect(challenge.series)
    game, shown = hosted(challenge.game), disclosure(challenge)
    form = AcceptanceForm(posted(request), gm=gm, challenge=challenge)
    if gm and form.is_valid():
        with refusals_into(form):
            read = request.POST.get("shown", "")
            return redirect(services.accept(challenge=challenge, gm=gm, shown=read, **form.cleaned_data))
        challenge.refresh_from_db()
    link = request.build_absolute_uri(challenge.get_absolute_url())
    context = {"challenge": challenge, "form": form, "shown": shown, "link": link, "game": game}
    return render(request, "matches/challenge.html", context | {"options": describe_options(challenge)})


@login_required
@require_safe
def answered(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled by a challenger who is waiting."""
    challenge = get_object_or_404(Challenge.objects.of(required_gm(request)), pk=pk)
    return HttpResponse(status=204) if challenge.status == Challenge.Status.OPEN else HttpResponseClientRefresh()


@login_required
@require_POST
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    services.decline(challenge=get_object_or_404(Challenge.objects.of(gm), pk=pk), gm=gm)
    return redirect("challenge", pk)


@login_required
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    services.withdraw(challenge=get_object_or_404(Challenge.objects.of(gm), pk=pk), gm=gm)
    return redirect("challenge", pk)


@require_POST
def rematch(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_player(request)
    challenge = services.rematch(series=get_object_or_404(Series.objects.visible_to(gm), pk=pk), gm=gm)
    return redirect(challenge.series or challenge)
