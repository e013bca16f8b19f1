import json
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.current import required_gm
from accounts.pages import posted, refusals_into
from cards.models import Card, CardSet
from cards.sheets.linking.finding import find_players
from cards.shoebox.adding import WhichPlayer, own_set, remove_card
from cards.shoebox.forms import CardForm, SeasonSetForm, StartForm, figures_of
from cards.shoebox.from_seasons import make_set
from cards.shoebox.typing_in import Unlikely, faces_on_record, type_in
from rules.legends.formats import Format

_CARDS_LISTED = 60


@login_required
def start(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = StartForm(posted(request), initial={"set": request.GET.get("set", "")})
    if form.is_valid():
        with refusals_into(form):
            return redirect("shoebox-set", own_set(gm=gm, name=form.cleaned_data["set"]).pk)
    return render(request, "shoebox/start.html", {"form": form, "sets": CardSet.objects.filter(owner=gm).with_sizes()})


@login_required
def from_season(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = SeasonSetForm(posted(request), gm, initial={"season": request.GET.get("season", "")})
    if form.is_valid():
        with refusals_into(form):
            return redirect(make_set(gm=gm, **form.arguments()))
    return render(request, "shoebox/from_season.html", {"form": form})


def _editable_set(request: HttpRequest, pk: int) -> CardSet:
    card_set = get_object_or_404(CardSet.objects.with_sizes(), pk=pk)
    if not card_set.editable_by(required_gm(request)):
        raise Http404
    return card_set


@login_required
def type_card(request: HttpRequest, pk: int, card_pk: int | None = None) -> HttpResponse:
    card_set = _editable_set(request, pk)
    cards = Card.objects.filter(set=card_set).with_faces()
    card = None if card_pk is None else get_object_or_404(cards, pk=card_pk)
    form = CardForm(posted(request), card_set.year, card, initial={"shows": request.GET.get("shows", "averages")})
    context: dict[str, Any] = {"set": card_set, "card": card, "form": form, "deck_size": Format.TIER.size}
    if form.is_valid():
        with refusals_into(form):
            try:
                saved = type_in(gm=required_gm(request), card_set=card_set, typed=form.typed(), card=card)
            except Unlikely as doubt:
                context["doubt"] = str(doubt)
            except WhichPlayer as which:
                context["candidates"] = which.candidates
            else:
                messages.success(request, f"Saved {saved}. {saved.face.unplayable}".strip())
                return redirect(f"{reverse('shoebox-set', args=[pk])}?shows={form.cleaned_data['shows']}")
    return render(request, "shoebox/typing.html", context | {"cards": cards.order_by("-id")[:_CARDS_LISTED]})


@login_required
@require_POST
def remove(request: HttpRequest, pk: int, card_pk: int) -> HttpResponse:
    card = get_object_or_404(_editable_set(request, pk).cards, pk=card_pk)
    remove_card(card=card, gm=required_gm(request))
    messages.success(request, f"Removed {card}.")
    return redirect("shoebox-set", pk)


@login_required
@require_safe
def names(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = _editable_set(request, pk)
    players = find_players(request.GET.get("name", ""), card_set.owner_id, card_set.year)
    found = [
        {
            "player": player,
            "face": face,
            "fills": json.dumps({"name": player.name, "player": player.pk, **figures_of(face)}),
        }
        for player, face in zip(players, faces_on_record(card_set, players), strict=True)
    ]
    return render(request, "shoebox/names.html", {"found": found})
