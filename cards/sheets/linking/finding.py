"""Players by the first letters of a name, as it is typed."""

from django.db.models import Max, Min, Q, QuerySet

from cards.models import Alias, Player
from cards.names import name_key
from cards.sheets.linking.spelling import other_names

MOST_FOUND = 6
_MOST_WEIGHED = 400


def with_years(players: QuerySet[Player], owner: int | None) -> QuerySet[Player]:
    theirs = Q(lines__owner=None) | Q(lines__owner=owner)
    return players.annotate(first_year=Min("lines__year", filter=theirs), last_year=Max("lines__year", filter=theirs))


def find_players(text: str, owner: int | None, year: int) -> list[Player]:
    """Those who played nearest to the year come first."""
    words = name_key(text[:100]).split()
    if sum(map(len, words)) < 2:
        return []
    names = [
        *Player.objects.serving(owner).values_list("pk", "name"),
        *Alias.objects.serving(owner).values_list("player", "name"),
    ]
    found = [
        pk
        for pk, name in names
        for key in other_names().get(name_key(name), [name_key(name)])
        if all(f" {word}" in f" {key}" for word in words)
    ]

    def distance(player: Player) -> int:
        first, last = player.first_year or year, player.last_year or year  # type: ignore[attr-defined]
        return max(0, first - year, year - last)

    players = with_years(Player.objects.filter(pk__in=found[:_MOST_WEIGHED]), owner).order_by("name", "id")
    return sorted(players, key=distance)[:MOST_FOUND]
