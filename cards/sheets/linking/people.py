"""Everyone whom one owner's sheets may mean, held in memory for the length of an import."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import F, FloatField
from django.db.models.functions import Cast
from rapidfuzz import fuzz, process

from cards.careers import whole_seasons
from cards.models import Alias, ExternalId, NameChoice, Player, SeasonLine
from cards.names import name_key, without_suffix
from cards.seasons import COLLEGE, NBA, WNBA, season_name
from cards.sheets.linking.spelling import is_damaged, is_variant, other_names, stem, suffix, undamaged
from cards.sheets.meaning.sheet import LOCAL, Person

LONGEST_CAREER = 23
# A season this close to the rest of a career may belong to it.
LONGEST_ABSENCE = 10


class Played(NamedTuple):
    teams: str
    games: int | None
    ppg: float | None


@dataclass(eq=False, slots=True)
class Known:
    id: int  # below zero for someone whom this import would add
    name: str
    born: int | None = None
    private: bool = False
    names: set[str] = field(default_factory=set)
    ids: dict[str, str] = field(default_factory=dict)
    seasons: dict[int, Played] = field(default_factory=dict)
    leagues: set[str] = field(default_factory=set)

    def years_from(self, year: int) -> int:
        return min((abs(year - played) for played in self.seasons), default=0)

    def played_for(self, teams: str, year: int = 0, within: int = 9999) -> bool:
        near = (played for season, played in self.seasons.items() if abs(season - year) <= within)
        return any(team in played.teams.split() for played in near for team in teams.split())

    def could_play_in(self, league: str) -> bool:
        return not self.leagues - {COLLEGE} or league == COLLEGE or (WNBA in self.leagues) == (league == WNBA)

    def span_with(self, year: int) -> int:
        return max(year, *self.seasons, 0) - min(year, *self.seasons, 9999)

    @property
    def career(self) -> str:
        if not self.seasons:
            return "no seasons on record"
        league = WNBA if WNBA in self.leagues else NBA
        ends = dict.fromkeys(season_name(year, league) for year in (min(self.seasons), max(self.seasons)))
        teams = dict.fromkeys(team for _, played in sorted(self.seasons.items()) for team in played.teams.split())
        return ", ".join([" to ".join(ends), *list(teams)[:6]])

    def __str__(self) -> str:
        return f"{self.name} ({self.career})"


class Doubt(Exception):
    def __init__(self, name: str, candidates: Iterable[Known]) -> None:
        self.candidates = list(dict.fromkeys(candidates))[:6]
        who = " or ".join(map(str, self.candidates))
        super().__init__(f"{name} could be {who}." if who else f"No player on record is called “{name}”.")


class People:
    def __init__(self, owner: int | None) -> None:
        self.added: list[Known] = []
        self.added_ids: list[tuple[int, str, str]] = []
        self.added_aliases: list[tuple[int, str]] = []
        self.whole_seasons = {league: whole_seasons(owner, league) for league in (NBA, WNBA)}
        self._by_stem: dict[str, list[Known]] = defaultdict(list)
        self._by_word: dict[str, list[Known]] = defaultdict(list)
        self._by_id: dict[tuple[str, str], Known] = {}
        players = Player.objects.serving(owner).order_by("id").values_list("id", "name", "born", "owner")
        self.on_record = {pk: Known(pk, name, born, bool(private)) for pk, name, born, private in players}
        self._recall(owner)
        self._by_key = {key: None for known in self.on_record.values() for key in known.names}

    def _recall(self, owner: int | None) -> None:
        # On PostgreSQL another import may commit between these reads, and bring rows of players unknown here.
        everyone = defaultdict(lambda: Known(0, ""), self.on_record)
        for known in self.on_record.values():
            key = name_key(known.name)
            for name in other_names().get(key, [key]):
                self._index(known, name)
        for player, name in Alias.objects.serving(owner).values_list("player", "name"):
            if player in self.on_record:
                self._index(everyone[player], name_key(name))
        own_last = F("owner").asc(nulls_first=True)
        ids = ExternalId.objects.serving(owner).order_by(own_last).values_list("player", "scheme", "value")
        for player, scheme, value in ids:
            everyone[player].ids[scheme] = value
            self._by_id[scheme, value] = everyone[player]
        lines = SeasonLine.objects.serving(owner).order_by()
        for player, year, league, *played in lines.values_list(
            "player", "year", "league", "teams", "games", Cast("ppg", FloatField())
        ).iterator(10_000):
            known = everyone[player]
            known.leagues.add(league)
            if league == NBA or year not in known.seasons:
                known.seasons[year] = Played(*played)
        choices = NameChoice.objects.serving(owner).order_by(own_last).values_list("key", "year", "teams", "player")
        self.choices = {(key, year, teams): self.on_record.get(player) for key, year, teams, player in choices}

    def identified(self, person: Person) -> Known | None:
        return self._by_id.get(person.external_id) if person.external_id else None

    def namesakes(self, person: Person, league: str) -> list[Known]:
        """Those of this name, give or take a suffix, but for any whose id or suffix says that they are someone else."""
        key = name_key(person.name)
        if is_damaged(person.name):
            keys = undamaged(person.name, self._by_key)
            found = [known for one in keys for known in self._by_stem[stem(one)]] or self._by_stem.get(stem(key), [])
        else:
            found = self._by_stem.get(stem(key), [])
        if ending := suffix(key):
            # Where the son is known by his suffix, the name without it is the father's.
            spoken_for = key in other_names() or any(key in known.names for known in found)
            found = [
                known
                for known in found
                if key in known.names or ending == "sr" or not (spoken_for or suffix(name_key(known.name)))
            ]
        return [known for known in dict.fromkeys(found) if self._may_be(known, person, league)]

    def variants(self, person: Person, league: str) -> list[Known]:
        key = name_key(person.name)
        near = dict.fromkeys(self._by_word.get(without_suffix(key).rpartition(" ")[2], []))
        found = [known for known in near if any(is_variant(key, name) for name in known.names)]
        return [known for known in found if self._may_be(known, person, league)]

    def lookalikes(self, person: Person, league: str, cutoff: int = 85) -> list[Known]:
        close = process.extract(name_key(person.name), list(self._by_key), scorer=fuzz.ratio, score_cutoff=cutoff)
        found = dict.fromkeys(known for key, _, _ in close for known in self._by_stem[stem(key)])
        return [known for known in found if known.id > 0 and self._may_be(known, person, league)]

    def _may_be(self, known: Known, person: Person, league: str) -> bool:
        scheme = person.external_id[0] if person.external_id else ""
        someone_else = scheme in known.ids and (scheme != LOCAL or known.id < 0)
        return not someone_else and known.could_play_in(league)

    def add(self, person: Person, born: int | None = None) -> Known:
        known = Known(-len(self.added) - 1, person.name, born)
        self.added.append(known)
        key = name_key(person.name)
        for name in other_names().get(key, [key]):
            self._index(known, name)
        return known

    def learn(self, known: Known, person: Person, *, as_alias: bool = False) -> None:
        """Keeps the id, and perhaps the spelling, under which a sheet named him."""
        if person.external_id and person.external_id not in self._by_id:
            scheme, value = person.external_id
            known.ids[scheme], self._by_id[scheme, value] = value, known
            if scheme != LOCAL:
                self.added_ids.append((known.id, scheme, value))
        key = name_key(person.name)
        if as_alias and stem(key) not in map(stem, known.names) and not is_damaged(person.name):
            self._index(known, key)
            self.added_aliases.append((known.id, person.name))

    def _index(self, known: Known, key: str) -> None:
        known.names.add(key)
        if known not in self._by_stem[stem(key)]:
            self._by_stem[stem(key)].append(known)
        if known.id > 0:
            for word in without_suffix(key).split():
                self._by_word[word].append(known)


def narrowed(candidates: list[Known], *tests: Callable[[Known], object]) -> list[Known]:
    """Each test in turn keeps those who pass it, unless none does."""
    for test in tests:
        if len(candidates) > 1:
            candidates = [known for known in candidates if test(known)] or candidates
    return candidates


def own_before_shared(candidates: list[Known]) -> list[Known]:
    """A GM's import and a later shared one may each have brought the same man."""
    if len(candidates) == 2 and candidates[0].private != candidates[1].private:
        own, shared = sorted(candidates, key=lambda known: not known.private)
        if any(shared.seasons.get(year, (0,))[1:] == played[1:] for year, played in own.seasons.items()):
            return [own]
    return candidates
