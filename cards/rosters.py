"""A franchise's cards, year by year."""

from typing import Any

from django.db.models import Count, Q

from accounts.models import GM
from cards.search import Search
from cards.search.terms import of_team
from cards.seasons import season_name
from cards.teams import TeamDirectory
from rules.legends.cards import TEAM_SIZE


def seasons_of(team: str, gm: GM | None) -> list[dict[str, Any]]:
    years = Search("", gm, within=of_team(team), tiers=()).faces.values("year").order_by("-year")
    counts = years.annotate(cards=Count("pk"), players=Count("card__player", distinct=True, filter=Q(unplayable="")))
    directory = TeamDirectory()
    return [
        {
            **row,
            "season": season_name(row["year"]),
            "name": directory.in_season(team, row["year"]),
            "fields_a_team": row["players"] >= TEAM_SIZE,
        }
        for row in counts
    ]
