"""A set made from the seasons on record, for a GM with no checklist. Its cards have no numbers."""

from accounts.models import GM
from cards import catalogue, turns
from cards.careers import careers_of
from cards.models import Card, CardSet, Player, SeasonLine
from cards.names import name_key
from cards.seasons import NBA, parse_set_name, season_name
from rules.errors import Refusal


def seasons_on_record(gm: GM) -> list[tuple[int, str]]:
    lines = SeasonLine.objects.serving(gm).values_list("year", "league").distinct()
    return list(lines.order_by("-year", "league"))


@turns.in_turn()
def make_set(*, gm: GM, year: int, league: str = NBA, season_set: bool = True, brand: str = "") -> CardSet:
    """A season set's backs show the season itself. Real cards show the one before, which must be on record too."""
    season = season_name(year, league)
    usual = ("Season Set" if season_set else "Cards") if league == NBA else f"{league} {'Season Set' * season_set}"
    _, name = parse_set_name(f"{season} {brand.removeprefix(season).strip() or usual}", league)
    played = SeasonLine.objects.serving(gm).filter(year=year, league=league).values("player")
    players = list(Player.objects.filter(pk__in=played))
    if not players:
        raise Refusal(f"{season} is not on record. Import its season sheet first.")
    if not season_set:
        careers = careers_of([player.pk for player in players], gm.pk, league)
        backed = [one for one in players if careers[one.pk].last_season_before(year) in careers[one.pk].lines]
        if len(backed) * 2 < len(players):
            before = season_name(year - 1, league)
            raise Refusal(f"Real {season} cards show {before} on their backs. Import that season first.")
        players = backed
    details = {"name": name, "year": year, "league": league, "season_set": season_set, "complete": season_set}
    card_set, made = CardSet.objects.get_or_create(key=name_key(name), owner=gm, defaults=details)
    if not made:
        raise Refusal(f"You have a set called {name} already. Give this one another name.")
    Card.objects.bulk_create(Card(set=card_set, name=player.name, player=player) for player in players)
    catalogue.refresh([card_set])
    return card_set
