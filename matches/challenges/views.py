from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.current import required_gm
from accounts.gms import find_member
from accounts.pages import posted, refusals_into
from matches.challenges import services
from matches.forms import DeckChoiceForm, playable_decks
from matches.models import Challenge


class ChallengeForm(DeckChoiceForm):
    opponent = forms.CharField(label="Opponent's GM name", max_length=160)
    abilities = forms.BooleanField(label="Play with GM abilities", required=False, initial=True)
    field_order = ["opponent"]


@login_required
def new_challenge(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = ChallengeForm(posted(request), gm=gm, initial=request.GET.dict())
    if form.is_valid():
        with refusals_into(form):
            given = form.cleaned_data | {"opponent": find_member(form.cleaned_data["opponent"])}
            return redirect(services.send_challenge(gm=gm, **given))
    return render(request, "matches/new_challenge.html", {"form": form})


@login_required
def challenge_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    challenge = get_object_or_404(Challenge.objects.of(gm), pk=pk)
    if challenge.series:
        return redirect(challenge.series)
    form = DeckChoiceForm(posted(request), gm=gm)
    form.offer("deck", playable_decks(gm).filter(game=challenge.deck.game, format=challenge.deck.format))
    if form.is_valid():
        with refusals_into(form):
            return redirect(services.accept(challenge=challenge, gm=gm, deck=form.cleaned_data["deck"]))
        challenge.refresh_from_db()
    return render(request, "matches/challenge.html", {"challenge": challenge, "form": form})


@login_required
@require_POST
def turn_down(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    services.turn_down(challenge=get_object_or_404(Challenge.objects.of(gm), pk=pk), gm=gm)
    return redirect("challenge", pk)
