"""Teams by any of their names and abbreviations."""

import csv
import re
from collections import defaultdict
from difflib import get_close_matches
from importlib.resources import files

from cards.models import Team, TeamName
from cards.names import name_key

# What collectors call a team, beyond its name and abbreviations.
_ALSO = {
    "Cleveland Cavaliers": ["cavs"],
    "Dallas Mavericks": ["mavs"],
    "Minnesota Timberwolves": ["wolves", "t wolves"],
    "Philadelphia 76ers": ["sixers", "philadelphia sixers"],
    "Portland Trail Blazers": ["trailblazers", "portland trailblazers"],
    "Seattle SuperSonics": ["sonics", "seattle sonics", "seattle super sonics"],
}


def load_teams() -> None:
    rows = list(csv.DictReader((files("cards") / "data/teams.csv").read_text("utf-8").splitlines()))
    Team.objects.bulk_create(Team(key) for key in sorted({row["team_id"] for row in rows}))
    TeamName.objects.bulk_create(TeamName(**{field: value for field, value in row.items() if value}) for row in rows)


class TeamDirectory:
    def __init__(self) -> None:
        self._by_text: dict[str, list[TeamName]] = defaultdict(list)
        self._by_team: dict[str, list[TeamName]] = defaultdict(list)
        self._found: dict[tuple[str, int], TeamName | None] = {}
        for known in TeamName.objects.all():
            self._by_team[known.team_id].append(known)
            words = name_key(known.name).split()
            nicknames = (" ".join(words[start:]) for start in range(len(words)))
            short = " ".join(words).replace("los angeles", "la")
            for text in {*nicknames, short, *known.abbreviations.lower().split(), *_ALSO.get(known.name, ())}:
                self._by_text[text].append(known)

    def find(self, text: str, year: int) -> TeamName | None:
        """The team that went by this name, nickname or abbreviation in the season, or else nearest to it."""
        if (text, year) not in self._found:
            self._found[text, year] = _nearest(self._by_text.get(name_key(text), []), year)
        return self._found[text, year]

    def split(self, text: str, year: int) -> list[TeamName]:
        """The teams in “ATL/DET” or “Hawks, Pistons”."""
        if whole := self.find(text, year):
            return [whole]
        parts = re.split(r"[/,;|&+-]| (?=[A-Z]{3}\b)", text[:200])
        return [team for part in parts if (team := self.find(part.strip(), year))] if len(parts) > 1 else []

    def resembles(self, text: str) -> bool:
        """Whether text that names no team could be one's city, or its name misspelt or cut short."""
        key = name_key(re.sub(r"\(.*", "", text[:60]))
        alike = [known for known in self._by_text if key and known[0] == key[0]]
        if any(f"{known} ".startswith(f"{key} ") and not known.startswith(f"{key} city") for known in alike):
            return True
        if len(key) <= 4 and any(re.match(".*".join(map(re.escape, key)), known) for known in alike):
            return True
        words = [known for known in alike if len(known) > 3]
        return bool(get_close_matches(key, words, 1, 0.75 if len(key) <= 6 else 0.85))

    def is_a_city(self, text: str) -> bool:
        """Whether it is only the place in a team's name, as a college's name may be. UTAH is an abbreviation."""
        if text.isupper() and text.lower() in self._by_text:
            return False
        key = name_key(re.sub(r"\(.*", "", text[:60]))
        return any(name_key(known.name).startswith(f"{key} ") for names in self._by_team.values() for known in names)

    def in_season(self, team: str, year: int) -> TeamName | None:
        return _nearest(self._by_team.get(team, []), year)

    def count(self, year: int) -> int:
        return sum(known.years_from(year) == 0 for names in self._by_team.values() for known in names)


def _nearest(names: list[TeamName], year: int) -> TeamName | None:
    return min(names, key=lambda known: known.years_from(year), default=None)
