from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, render
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from cards.models import TeamName
from cards.rosters import seasons_of
from cards.search.terms import of_team
from cards.views.browsing import browse


@require_safe
def team_list(request: HttpRequest) -> HttpResponse:
    latest = {name.team_id: name for name in TeamName.objects.order_by("first_year")}
    teams = sorted(latest.values(), key=lambda name: (name.last_year is not None, name.name))
    return render(request, "cards/teams.html", {"teams": teams})


@require_safe
def team_page(request: HttpRequest, key: str) -> HttpResponse:
    names = get_list_or_404(TeamName.objects.order_by("first_year"), team=key.upper())
    team = names[-1]

    def about() -> dict[str, Any]:
        return {"team": team, "names": names, "teams": (), "seasons": seasons_of(team.team_id, current_gm(request))}

    return browse(request, "cards/team.html", about, within=of_team(team.team_id), export=f"team={team.team_id}")
