"""Whose each season line is."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from cards.names import name_key
from cards.seasons import COLLEGE
from cards.sheets.linking.people import (
    LONGEST_ABSENCE,
    LONGEST_CAREER,
    Doubt,
    Known,
    People,
    Played,
    narrowed,
    own_before_shared,
)
from cards.sheets.linking.spelling import is_damaged, is_variant, resemble
from cards.sheets.meaning.sheet import LOCAL, LineRow

YOUNGEST, OLDEST = 17, 44
# Few come back after being away so long, and several sons have arrived that soon after their fathers.
LONG_ABSENCE = 6


@dataclass
class Links:
    linked: list[tuple[LineRow, Known]] = field(default_factory=list)
    doubtful: list[tuple[LineRow, Doubt]] = field(default_factory=list)


def link_lines(rows: list[LineRow], people: People, whole: set[tuple[int, str]]) -> Links:
    """The sure links go first, so that nobody whom the sheet names is taken for a look-alike."""
    linker = _Linker(people, whole)
    unsure = [row for row in linker.apart(rows) if not linker.link_if_sure(row)]
    doubtful = linker.link_each(sorted(unsure, key=lambda row: row.year))
    # A later season may have bridged a gap in a career, or settled whom an id means.
    linker.links.doubtful = linker.link_each([row for row, _ in reversed(doubtful)])[::-1]
    return linker.links


def _played(row: LineRow) -> Played:
    return Played(row.teams, row.figures.games, None if row.figures.ppg is None else float(row.figures.ppg))


class _Linker:
    def __init__(self, people: People, whole: set[tuple[int, str]]) -> None:
        self._people = people
        self._whole = whole | {(year, league) for league, years in people.whole_seasons.items() for year in years}
        self._taken: dict[tuple[int, str], set[Known]] = defaultdict(set)
        self._by_figures: dict[tuple[object, ...], list[Known]] = {}
        self.links = Links()

    def apart(self, rows: list[LineRow]) -> Iterator[LineRow]:
        """What looked like one traded player is two men, if two of that name are on record in the season."""
        for row in rows:
            namesakes = self._people.namesakes(row.person, row.league) if row.stints else []
            two = len(own_before_shared([known for known in namesakes if row.year in known.seasons])) > 1
            known_whole = any(self._same_figures(one, row) for one in namesakes)
            known_apart = all(any(self._same_figures(one, part) for one in namesakes) for part in row.stints)
            if two and not row.person.external_id and (known_apart or not known_whole):
                yield from row.stints
            else:
                yield row

    def _link_by_id(self, row: LineRow) -> bool:
        known = self._people.identified(row.person)
        return known is not None and self._take(row, known)

    def link_if_sure(self, row: LineRow) -> bool:
        if self._link_by_id(row):
            return True
        key = name_key(row.person.name)
        if chosen := self._people.choices.get((key, row.year, row.teams)):
            return self._take(row, chosen)
        present = [known for known in self._namesakes(row) if row.year in known.seasons]
        found = [known for known in present if self._same_figures(known, row)] or [
            known for known in present if key in known.names and known.played_for(row.teams, row.year, 0)
        ]
        found = own_before_shared(narrowed(found, lambda known: known.played_for(row.teams, row.year, 0)))
        return len(found) == 1 and self._take(row, found[0])

    def link_each(self, rows: list[LineRow]) -> list[tuple[LineRow, Doubt]]:
        doubtful = []
        for row in rows:
            try:
                self._link(row)
            except Doubt as doubt:
                doubtful.append((row, doubt))
        return doubtful

    def _link(self, row: LineRow) -> None:
        if self._link_by_id(row):
            return
        if twin := self._under_another_name(row):
            self._take(row, twin, as_alias=True)
        else:
            self._take(row, self._by_name(row) or self._by_spelling(row) or self._people.add(row.person, row.born))

    def _take(self, row: LineRow, known: Known, *, as_alias: bool = False) -> bool:
        if as_alias or (row.person.external_id and row.person.external_id[0] not in known.ids):
            self._people.learn(known, row.person, as_alias=as_alias)
        if is_damaged(row.person.name):
            row.person = row.person._replace(name=known.name)
        if row.year not in known.seasons:
            known.seasons[row.year] = _played(row)
        known.leagues.add(row.league)
        self._taken[row.year, row.league].add(known)
        self.links.linked.append((row, known))
        return True

    def _namesakes(self, row: LineRow) -> list[Known]:
        return [known for known in self._people.namesakes(row.person, row.league) if self._is_free(known, row)]

    def _is_free(self, known: Known, row: LineRow) -> bool:
        """Whether he has no other line in this sheet for the season, and is of an age to have played in it."""
        if known in self._taken[row.year, row.league] or known.span_with(row.year) > LONGEST_CAREER:
            return False
        if row.league == COLLEGE and known.seasons and not -4 <= row.year - min(known.seasons) <= _college_years(known):
            return False
        if row.born and known.born:
            # Sources count age from different days, but one sheet agrees with itself.
            return abs(row.born - known.born) <= (known.id > 0) or self._same_figures(known, row)
        if known.born:
            return YOUNGEST <= row.year - known.born <= OLDEST + 1
        born = row.born
        return not born or row.year in known.seasons or all(YOUNGEST <= it - born <= OLDEST for it in known.seasons)

    def _same_figures(self, known: Known, row: LineRow) -> bool:
        return row.figures.games is not None and known.seasons.get(row.year, (0,))[1:] == _played(row)[1:]

    def _by_name(self, row: LineRow) -> Known | None:
        key, year = name_key(row.person.name), row.year
        namesakes = self._namesakes(row)
        damaged = is_damaged(row.person.name)
        # With or without a suffix the name may be the father's or the son's, so only a near season links them.
        exact = [known for known in namesakes if damaged or _spelled(key, known)]
        possible = [known for known in namesakes if known in exact or known.years_from(year) <= 3]
        found = narrowed(
            possible,
            lambda known: known in exact,
            lambda known: year in known.seasons,
            lambda known: row.born and known.born == row.born,
            lambda known: known.years_from(year) <= LONGEST_ABSENCE,
            lambda known: known.played_for(row.teams, year, 0),
            lambda known: known.played_for(row.teams, year, 1),
            lambda known: known.years_from(year) <= 1,
        )
        found = own_before_shared(found)
        if len(found) > 1 or (found and self._too_long_away(found[0], row)):
            raise Doubt(row.person.name, found)
        return found[0] if found else None

    def _too_long_away(self, known: Known, row: LineRow) -> bool:
        gap = known.years_from(row.year)
        if gap < LONG_ABSENCE or (row.born and known.born):
            return False
        nearest = min(known.seasons, key=lambda season: abs(season - row.year))
        between = range(min(nearest, row.year) + 1, max(nearest, row.year))
        if sum((year, row.league) in self._whole for year in between) >= LONG_ABSENCE:
            return True
        return gap > LONGEST_ABSENCE and not (row.born or known.played_for(row.teams))

    def _under_another_name(self, row: LineRow) -> Known | None:
        """Tiny Archibald's season is on record, and here it is again as Nate Archibald's."""
        if not self._by_figures:
            self._by_figures = defaultdict(list, {(): []})
            for known in self._people.on_record.values():
                for year, played in known.seasons.items():
                    self._by_figures[year, played.games, played.ppg].append(known)
        scheme = row.person.external_id[0] if row.person.external_id else LOCAL
        found = [
            known
            for known in self._by_figures.get((row.year, *_played(row)[1:]), [])
            if (scheme == LOCAL or scheme not in known.ids) and known.could_play_in(row.league)
            if row.figures.games and known not in self._taken[row.year, row.league]
            if resemble(known.name, row.person.name)
            if known.played_for(row.teams, row.year, 0) or (_is_telling(known, row) and not _elsewhere(known, row))
        ]
        return found[0] if len(found) == 1 else None

    def _by_spelling(self, row: LineRow) -> Known | None:
        def near(candidates: list[Known]) -> list[Known]:
            return [
                one for one in candidates if one.seasons and one.years_from(row.year) <= 1 and self._is_free(one, row)
            ]

        variants = near(self._people.variants(row.person, row.league))
        teammates = [known for known in variants if known.played_for(row.teams, row.year, 1)]
        if len(teammates) == 1:
            return teammates[0]
        doubtful = [known for known in variants if not _elsewhere(known, row)]
        # A sheet with real ids was not typed by hand, so it has no slips.
        if not row.person.external_id or row.person.external_id[0] == LOCAL:
            alike = near(self._people.lookalikes(row.person, row.league))
            doubtful += [one for one in alike if not row.teams or one.played_for(row.teams, row.year, 1)]
        if doubtful:
            raise Doubt(row.person.name, doubtful)
        return None


def _spelled(key: str, known: Known) -> bool:
    return key in known.names or key.replace(" ", "") in (name.replace(" ", "") for name in known.names)


def _is_telling(known: Known, row: LineRow) -> bool:
    """Many players share 2 games and 1.0 points, so such a line needs more than a word of the name in common."""
    return (row.figures.games or 0) > 9 or is_variant(name_key(known.name), name_key(row.person.name))


def _elsewhere(known: Known, row: LineRow) -> bool:
    played = known.seasons.get(row.year)
    return bool(played and played.teams and row.teams) and not known.played_for(row.teams, row.year, 0)


def _college_years(known: Known) -> int:
    return 5 if COLLEGE in known.leagues else -1
