"""What is known of a player's career, which is more than his lines: also which seasons he is known to have missed."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from cards.models import HeldLine, SeasonLine, WholeCareer, WholeSeason
from cards.seasons import FIRST_SEASON

# The longest absence between two NBA seasons is nine years, so ten without a line mean that none came before.
YEARS_TO_PROVE_A_DEBUT = 10


@dataclass(frozen=True)
class Career:
    lines: dict[int, SeasonLine] = field(default_factory=dict)
    whole_seasons: Collection[int] = ()
    whole_until: int = 0
    in_review: Collection[int] = ()  # seasons of which a line that may be his waits for review

    def missed(self, year: int) -> bool:
        known = year in self.whole_seasons or year <= self.whole_until or year < FIRST_SEASON
        return known and year not in self.lines and year not in self.in_review

    def nothing_before(self, year: int) -> bool:
        earlier = range(year - YEARS_TO_PROVE_A_DEBUT, year)
        return min(self.lines, default=year) >= year and all(map(self.missed, earlier))

    def last_season_before(self, year: int) -> int:
        """The latest earlier season that he is not known to have missed. It need not be on record."""
        year -= 1
        while year >= FIRST_SEASON and self.missed(year):
            year -= 1
        return year

    def lines_up_to(self, year: int) -> list[SeasonLine]:
        """Every season from his debut, or none if there may be a gap."""
        debut = min(self.lines, default=year + 1)
        seasons = range(debut, year + 1)
        if self.nothing_before(debut) and all(season in self.lines or self.missed(season) for season in seasons):
            return [self.lines[season] for season in seasons if season in self.lines]
        return []


def whole_seasons(owner: int | None, league: str) -> frozenset[int]:
    return frozenset(WholeSeason.objects.serving(owner).filter(league=league).values_list("year", flat=True))


def careers_of(players: Collection[int], owner: int | None, league: str) -> dict[int, Career]:
    """As the shared catalogue and one GM's own imports have them."""
    lines: dict[int, dict[int, SeasonLine]] = defaultdict(dict)
    found = SeasonLine.objects.serving(owner).filter(player__in=players, league=league)
    for line in sorted(found, key=lambda line: (line.authority, line.source_id or 0)):
        lines[line.player_id][line.year] = line
    whole = WholeCareer.objects.serving(owner).filter(player__in=players, league=league).order_by("last_year")
    until = dict(whole.values_list("player", "last_year"))
    seasons = whole_seasons(owner, league)
    held = defaultdict(set)
    for year, candidates in HeldLine.objects.serving(owner).filter(league=league).values_list("year", "candidates"):
        for player in candidates:
            held[player].add(year)
    return {player: Career(lines[player], seasons, until.get(player, 0), held[player]) for player in players}
