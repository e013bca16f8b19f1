from django.db.models import QuerySet

from accounts.models import GM
from matches.models import Fixture, League
from rules.errors import Refusal


def visible_fixtures(gm: GM | None) -> QuerySet[Fixture]:
    fixtures = Fixture.objects.filter(season__league__in=League.objects.visible_to(gm))
    return fixtures.select_related("season__league", "gm_0", "gm_1", "series", "challenge__series")


def league_by_id(pk: int | None, gm: GM) -> League | None:
    league = None if pk is None else League.objects.visible_to(gm).filter(pk=pk).first()
    if pk is not None and league is None:
        raise Refusal(f"There is no league with the id {pk}.")
    return league


def member_named(league: League, name: str) -> GM:
    members = [membership.gm for membership in league.memberships.select_related("gm")]
    found = [gm for gm in members if gm.slug == name] or [gm for gm in members if gm.name.casefold() == name.casefold()]
    if not found:
        raise Refusal(f"{name} is not in {league}.")
    return found[0]
