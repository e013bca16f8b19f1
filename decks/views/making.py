"""Making decks, and deleting them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.current import required_gm
from accounts.pages import posted, refusals_into
from decks import editing
from decks.forms import ListForm, NewDeckForm
from decks.lists import Doubt, examine_list
from decks.views.access import own_deck, visible_deck


@login_required
def new_deck(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = NewDeckForm(posted(request), gm=gm, key=request.GET.get("key", ""), initial=request.GET.dict())
    if form.is_valid():
        with refusals_into(form):
            deck = editing.create_deck(owner=gm, plan=form.plan(gm), owned_only=form.cleaned_data["owned_only"])
            return redirect("builder", deck.pk)
    return render(request, "decks/new.html", {"form": form})


@login_required
def paste_deck(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = ListForm(posted(request), request.FILES or None, gm=gm)
    doubts: list[Doubt] = []
    if form.is_valid():
        with refusals_into(form):
            reading = examine_list(form.text(), gm=gm, defaults=form.defaults(), choices=form.choices())
            doubts = reading.doubts
            if not reading.open_doubts:
                return redirect("builder", editing.create_deck(owner=gm, plan=reading.plan).pk)
    return render(request, "decks/paste.html", {"form": form, "doubts": doubts})


@login_required
@require_POST
def copy_deck(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect("builder", editing.copy_deck(deck=visible_deck(request, pk), owner=required_gm(request)).pk)


@login_required
def delete_deck(request: HttpRequest, pk: int) -> HttpResponse:
    deck = own_deck(request, pk)
    if request.method != "POST":
        return render(request, "decks/delete.html", {"deck": deck})
    editing.delete_deck(deck=deck)
    messages.success(request, f"{deck} is deleted.")
    return redirect("decks")
