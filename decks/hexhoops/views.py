from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.current import current_gm, required_gm
from accounts.pages import posted, refusals_into, wants_panel
from cards.hexhoops.store import action_cards, schemes
from decks.browsing import with_records
from decks.hexhoops import teams
from decks.hexhoops.forms import TeamForm
from decks.legality import check
from decks.models import Deck
from decks.plans import plan_of
from decks.views.access import own_deck, visible_deck
from rules.errors import Refusal
from rules.hexhoops.house import BOOKS, USUAL_BOOK
from rules.hexhoops.teams import PLAYBOOK_SIZE, Book

MOST_LISTED = 60


def _as_team(deck: Deck) -> Deck:
    if deck.game != teams.GAME:
        raise Http404
    return deck


def _verdict(roster: Deck | None, book: Book) -> dict[str, Any]:
    """Of a roster and a book, which need not have been saved together."""
    plan = plan_of(roster) if roster else None
    return {
        "players": teams.players_of(plan) if plan else [],
        "problems": [*(check(replace(plan, stored=None)).problems if plan else ()), *teams.book_problems(book)],
        "size": len(book.playbook),
        "full_size": PLAYBOOK_SIZE,
    }


@require_safe
def team_list(request: HttpRequest) -> HttpResponse:
    gm, every = current_gm(request), with_records(Deck.objects.filter(game=teams.GAME).for_listing())
    public = every.filter(visibility=Deck.Visibility.PUBLIC)
    context = {
        "mine": every.filter(owner=gm),
        "ready_made": public.filter(pk__in=Deck.objects.starters()),
        "others": public.exclude(pk__in=Deck.objects.starters()).exclude(owner=gm)[:MOST_LISTED],
    }
    return render(request, "hexhoops/teams.html", context)


@require_safe
def team_page(request: HttpRequest, pk: int) -> HttpResponse:
    team = _as_team(visible_deck(request, pk))
    book, cards = teams.book_of(team), action_cards()
    context = {
        "deck": team,
        "playbook": [(cards[key], copies) for key, copies in Counter(book.playbook).items()],
        "schemes": [scheme for scheme in schemes().values() if scheme.key in book.schemes],
    }
    return render(request, "hexhoops/team.html", context | _verdict(team, book))


def _wanted_roster(request: HttpRequest) -> Deck | None:
    """The one in the address, or the one that a form has come back with."""
    if not (pk := request.POST.get("roster") or request.GET.get("roster")):
        return None
    try:
        return teams.find_roster(required_gm(request), pk)
    except Refusal as refusal:
        if request.method == "GET":
            messages.warning(request, str(refusal))
        return None


@login_required
def builder(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """A change to the form is checked as it is made, and nothing is stored until it is saved."""
    gm, team = required_gm(request), None if pk is None else _as_team(own_deck(request, pk))
    book, wanted = teams.book_of(team) if team else USUAL_BOOK, _wanted_roster(request)
    offered = wanted or (None if team else teams.rosters_for(gm).first())
    roster, new_form = offered or team, partial(TeamForm, gm=gm, team=team, wanted=wanted)
    form = new_form(posted(request), book=book, name=team and team.name, roster=offered, version=team and team.version)
    if form.is_valid():
        book, name, chosen = form.book(), form.cleaned_data["name"], form.cleaned_data["roster"]
        roster, version = chosen or team, form.cleaned_data["version"]
        if preset := BOOKS.get(request.POST.get("preset", "")):
            form, book = new_form(None, book=preset, name=name, roster=chosen, version=version), preset
        elif not wants_panel(request):
            with refusals_into(form):
                if team:
                    teams.update_team(team=team, book=book, name=name, roster=chosen, version=version)
                else:
                    team = teams.create_team(owner=gm, roster=chosen, book=book, name=name)
                return redirect("hexhoops-team", team.pk)
            # The refusal has said what changed elsewhere, so a second Save goes through.
            form.data = request.POST.copy()
            form.data["version"] = str(team.version) if team else ""
    context = {"form": form, "deck": team, "presets": BOOKS, **_verdict(roster, book)}
    return render(request, f"hexhoops/{'builder_update' if wants_panel(request) else 'builder'}.html", context)
