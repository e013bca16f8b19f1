"""Which person a name means: by external id, then by name and era. A doubt is reported, never guessed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from cards.models import Alias, ExternalId, Import, Player, SeasonLine
from cards.names import name_key, without_suffix
from cards.seasons import season_name
from cards.sheets.rows import Person
from rules.errors import Refusal

# A season this close to the rest of a career may belong to it.
LONGEST_ABSENCE = 10


class Doubt(Refusal):
    """The name could mean more than one person."""


@dataclass(eq=False)
class Known:
    player: Player
    names: set[str] = field(default_factory=set)
    ids: dict[str, str] = field(default_factory=dict)
    teams_by_year: dict[int, set[str]] = field(default_factory=dict)

    def years_from(self, year: int) -> int:
        return min((abs(year - played) for played in self.teams_by_year), default=0)

    def played_for(self, teams: Iterable[str]) -> bool:
        return any(team in played for team in teams for played in self.teams_by_year.values())

    def __str__(self) -> str:
        years = sorted(self.teams_by_year)
        return (
            f"{self.player.name} ({season_name(years[0])} to {season_name(years[-1])})" if years else self.player.name
        )


class People:
    """Everyone whom one owner's sheets may mean, held in memory for the length of an import."""

    def __init__(self, owner: int | None, source: Import) -> None:
        self._owner, self._source = owner, source
        self._by_name: dict[str, list[Known]] = defaultdict(list)
        self._by_id: dict[tuple[str, str], Known] = {}
        self._new_players: list[Player] = []
        self._new_ids: list[ExternalId] = []
        everyone = {player.pk: Known(player) for player in Player.objects.serving(owner).order_by("id")}
        for known in everyone.values():
            self._add_name(known, known.player.name)
        for player, name in Alias.objects.serving(owner).values_list("player", "name"):
            self._add_name(everyone[player], name)
        for player, scheme, value in ExternalId.objects.serving(owner).values_list("player", "scheme", "value"):
            everyone[player].ids[scheme] = value
            self._by_id[scheme, value] = everyone[player]
        for player, year, teams in SeasonLine.objects.serving(owner).values_list("player", "year", "teams"):
            everyone[player].teams_by_year.setdefault(year, set()).update(teams.split())

    def for_line(self, person: Person, year: int, teams: list[str]) -> Player:
        """Whoever played this season; a new player if it was nobody on record."""
        known = self._by_id.get(person.external_id or ("", ""))
        if known is None:
            near = [one for one in self._namesakes(person) if one.years_from(year) <= LONGEST_ABSENCE]
            exact = [one for one in near if name_key(person.name) in one.names]
            # Without its suffix the name may be the father's or the son's, so only a season in common links them.
            near = exact or [one for one in near if year in one.teams_by_year]
            near = [one for one in near if year in one.teams_by_year] or near
            near = [one for one in near if one.teams_by_year.get(year, set()) & {*teams}] or near
            known = self._the_one(person, near) or self._create(person)
            self._add_id(known, person)
        known.teams_by_year.setdefault(year, set()).update(teams)
        return known.player

    def for_card(self, person: Person, year: int, team: str, *, may_create: bool) -> Player | None:
        known = self._by_id.get(person.external_id or ("", ""))
        if known is None:
            # A card may show a legend long retired, or a draftee a year or two before his first game.
            possible = [one for one in self._namesakes(person) if min(one.teams_by_year, default=0) <= year + 2]
            active = [one for one in possible if one.years_from(year) <= 1]
            exact = [one for one in possible if name_key(person.name) in one.names]
            likely = [one for one in active if one in exact] or list(dict.fromkeys([*active, *exact]))
            likely = [one for one in likely if one.played_for([team])] or likely
            known = self._the_one(person, likely) or (self._create(person) if may_create else None)
            if known:
                self._add_id(known, person)
        return known.player if known else None

    def save(self) -> int:
        """Stores the players and ids met since the last call, and counts the players."""
        created = len(Player.objects.bulk_create(self._new_players))
        ExternalId.objects.bulk_create(self._new_ids)
        self._new_players, self._new_ids = [], []
        return created

    def _namesakes(self, person: Person) -> list[Known]:
        """Those of this name, give or take a suffix, but for any whose id says that they are someone else."""
        scheme = person.external_id[0] if person.external_id else None
        return [known for known in self._by_name[without_suffix(name_key(person.name))] if scheme not in known.ids]

    def _the_one(self, person: Person, candidates: list[Known]) -> Known | None:
        if len(candidates) > 1:
            raise Doubt(f"{person.name} could be {' or '.join(map(str, candidates))}. Add a Player ID column.")
        return candidates[0] if candidates else None

    def _create(self, person: Person) -> Known:
        known = Known(Player(name=person.name, owner_id=self._owner, source=self._source))
        self._new_players.append(known.player)
        self._add_name(known, person.name)
        return known

    def _add_name(self, known: Known, name: str) -> None:
        key = name_key(name)
        known.names.add(key)
        if known not in self._by_name[without_suffix(key)]:
            self._by_name[without_suffix(key)].append(known)

    def _add_id(self, known: Known, person: Person) -> None:
        if person.external_id:
            scheme, value = person.external_id
            known.ids[scheme], self._by_id[scheme, value] = value, known
            self._new_ids.append(
                ExternalId(player=known.player, scheme=scheme, value=value, owner_id=self._owner, source=self._source)
            )
