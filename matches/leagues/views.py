"""A league's own pages: starting it, joining it, and its members."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.guests import speaks_for
from accounts.models import GM
from accounts.pages import page_of, posted, refusals_into
from matches.leagues import services
from matches.leagues.forms import EntryForm, LeagueForm
from matches.leagues.terms import describe
from matches.models import League
from matches.records.scope import Scope
from rules.errors import Refusal


def visible_league(request: HttpRequest, pk: int) -> League:
    leagues = League.objects.visible_to(current_gm(request)).select_related("organiser", "ruleset")
    return get_object_or_404(leagues, pk=pk)


@require_safe
def league_list(request: HttpRequest) -> HttpResponse:
    gm = current_gm(request)
    leagues = League.objects.select_related("organiser").annotate(size=Count("memberships")).order_by("-id")
    own = leagues.of(gm) if gm else leagues.none()
    others = leagues.filter(public=True).exclude(pk__in=own.values("pk"))
    return render(request, "leagues/list.html", {"own": own, "page": page_of(request, others)})


@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    gm, scope = required_gm(request), Scope.asked_for({"game": request.GET.get("game")})
    form = LeagueForm(posted(request), gm=gm, game=scope.game)
    if form.is_valid():
        with refusals_into(form):
            return redirect(services.start_league(gm=gm, game=scope.game, **form.terms()))
    return render(request, "leagues/new.html", {"form": form, "scope": scope})


@login_required
def settings_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    league = get_object_or_404(League, organiser=gm, pk=pk)
    initial = {name: getattr(league, name) for name in (*LeagueForm.base_fields, "options")}
    form = LeagueForm(posted(request), gm=gm, game=league.game, initial=initial)
    if "delete" in request.POST:
        services.delete_league(gm=gm, league=league)
        messages.success(request, f"{league} has been deleted. Its Series stay in their GMs' records.")
        return redirect("leagues")
    if form.is_valid():
        with refusals_into(form):
            return redirect(services.change_league(gm=gm, league=league, **form.terms()))
    return render(request, "leagues/settings.html", {"form": form, "league": league})


@never_cache
def join_page(request: HttpRequest, invite: str) -> HttpResponse:
    league, gm = League.objects.filter(invite=invite).first(), current_gm(request)
    if league is None:
        return render(request, "refusal.html", {"message": services.INVITE_IS_DEAD}, status=404)
    if gm and league.memberships.filter(gm=gm).exists():
        return redirect(league)
    form = EntryForm(posted(request), league=league, gm=gm) if gm else None
    if gm and form and form.is_valid():
        with refusals_into(form):
            return redirect(services.join(gm=gm, invite=invite, **form.cleaned_data))
    return render(request, "leagues/join.html", {"league": league, "form": form, "terms": describe(league)})


@login_required
@require_POST
def add_guest(request: HttpRequest, pk: int) -> HttpResponse:
    league = visible_league(request, pk)
    try:
        services.add_guest(gm=required_gm(request), league=league, name=request.POST.get("guest_name", ""))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(league)


@login_required
@require_POST
def renew_invite(request: HttpRequest, pk: int) -> HttpResponse:
    league = visible_league(request, pk)
    services.renew_invite(gm=required_gm(request), league=league)
    messages.success(request, "The league has a new link, and the old one no longer works.")
    return redirect(league)


@login_required
def member_page(request: HttpRequest, pk: int, slug: str) -> HttpResponse:
    gm, league = required_gm(request), visible_league(request, pk)
    membership = get_object_or_404(league.memberships.select_related("gm"), gm__slug=slug)
    member: GM = membership.gm
    if "leave" in request.POST:
        services.remove_member(gm=gm, league=league, member=member)
        if gm != member and not member.is_guest:
            messages.success(request, f"{member} has been removed, and the league has a new invitation link.")
        return redirect("leagues" if gm == member else league)
    form = EntryForm(posted(request), league=league, gm=gm, initial={"deck": membership.deck_id})
    if form.is_valid():
        with refusals_into(form):
            services.enter_deck(gm=gm, league=league, member=member, **form.cleaned_data)
            return redirect(league)
    context: dict[str, Any] = {
        "league": league,
        "member": member,
        "form": form,
        "chooses": speaks_for(gm, member) and bool(form.fields),
    }
    return render(request, "leagues/member.html", context)
