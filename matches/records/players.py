"""What players did in the Matchups of some Series."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet, Sum

from matches.models import Matchup, Outcome


@dataclass
class PlayerRecord:
    name: str = ""
    points: int = 0
    won: int = 0
    lost: int = 0
    deciding_points: int = 0  # scored in the last possible Game of a Series


def top_players(
    outcomes: QuerySet[Outcome], deciding_game: int, most: int, *, theirs: bool = False
) -> list[PlayerRecord]:
    """Those who scored the most for the GM of these outcomes or, with `theirs`, against that GM."""
    players: dict[str, PlayerRecord] = defaultdict(PlayerRecord)
    for seat in (0, 1):
        series = outcomes.filter(seat=seat ^ theirs).order_by().values("series")
        own, other = f"points_{seat}", f"points_{1 - seat}"
        rows = Matchup.objects.filter(game__series__in=series).order_by().values_list(f"player_{seat}")
        for name, points, won, lost, deciding in rows.annotate(
            points=Sum(own),
            won=Count("id", filter=Q(**{f"{own}__gt": 0})),
            lost=Count("id", filter=Q(**{f"{other}__gt": F(own)})),
            deciding=Sum(own, filter=Q(game__number=deciding_game), default=0),
        ):
            player = players[name]
            player.name = name
            player.points += points
            player.won += won
            player.lost += lost
            player.deciding_points += deciding
    return sorted(players.values(), key=lambda one: (-one.points, -one.deciding_points, one.lost, one.name))[:most]
