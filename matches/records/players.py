"""What players did in the Matchups of some Series."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import starmap

from django.db.models import Count, F, Q, QuerySet, Sum

from cards.models import Card
from matches.games import hosted
from matches.models import Matchup, Outcome
from matches.records.scope import Scope


@dataclass
class PlayerRecord:
    name: str
    card: int | None
    points: int = 0
    won: int = 0
    lost: int = 0
    deciding_points: int = 0  # scored in the last possible Game of a Series


def best_of(records: Iterable[PlayerRecord], most: int) -> list[PlayerRecord]:
    """Adds up each player's cards, and names the one that scored the most if anyone may see it."""
    players: dict[str, PlayerRecord] = {}
    for record in sorted(records, key=lambda one: (-one.points, one.card)):
        player = players.setdefault(record.name, PlayerRecord(record.name, record.card))
        player.points += record.points
        player.won += record.won
        player.lost += record.lost
        player.deciding_points += record.deciding_points
    best = sorted(players.values(), key=lambda one: (-one.points, -one.deciding_points, one.lost, one.name))[:most]
    public = set(Card.objects.visible_to(None).filter(pk__in=[one.card for one in best]).values_list("pk", flat=True))
    return [one if one.card in public else replace(one, card=None) for one in best]


def top_players(outcomes: QuerySet[Outcome], scope: Scope, most: int, *, theirs: bool = False) -> list[PlayerRecord]:
    """Those who scored the most for the GM of these outcomes or, with `theirs`, against that GM."""
    records: list[PlayerRecord] = []
    for seat in (0, 1):
        series = outcomes.filter(seat=seat ^ theirs).order_by().values("series")
        own, other = f"points_{seat}", f"points_{1 - seat}"
        rows = Matchup.objects.filter(game__series__in=series).order_by().values_list(f"player_{seat}", f"card_{seat}")
        records += starmap(
            PlayerRecord,
            rows.annotate(
                points=Sum(own),
                won=Count("id", filter=Q(**{f"{own}__gt": F(other)})),
                lost=Count("id", filter=Q(**{f"{other}__gt": F(own)})),
                deciding=Sum(own, filter=Q(game__number=scope.scoring.most_games), default=0),
            ),
        )
    best = best_of(records, most)
    # The cards of a game without decks are not the catalogue's.
    return best if hosted(scope.game).uses_decks else [replace(one, card=None) for one in best]
