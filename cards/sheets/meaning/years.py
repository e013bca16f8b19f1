"""Which season a row is of."""

import calendar
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import islice

from cards.seasons import FIRST_SEASON, NBA, WNBA, checked_season, latest_season, parse_season, season_name, seasons_in
from cards.sheets.meaning.layout import Layout
from cards.sheets.meaning.numbers import number_or_none
from cards.sheets.meaning.persons import PersonReader
from cards.sheets.meaning.roles import header_key
from cards.sheets.meaning.sheet import BadCell, Question, Sheet
from cards.sheets.options import END, START, Options
from cards.teams import TeamDirectory
from rules.errors import Refusal

# From names to the (name, year, games) of their lines on record.
Record = Callable[[Collection[str]], Iterable[tuple[str, int, int | None]]]

_BARE = re.compile(r"(\d{4})(\.0)?")
_FOOTNOTE = re.compile(r"[*★†‡§^#¹²³⁴-⁹]|\[[\w ]{1,8}\]")
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_abbr)}
_MOST_GAMES_IN_SHORT_SEASONS = {1998: 53, 2011: 68, 2019: 76, 2020: 74}


def season_of(text: str, bare_year: str, league: str = NBA) -> int:
    text = re.sub(r"\s*(NBA|regular season|season)\s*", "", _FOOTNOTE.sub("", text).strip(), flags=re.IGNORECASE)
    if bare := _BARE.fullmatch(text):
        return checked_season(int(bare[1]) - (bare_year != START and league != WNBA))
    if re.fullmatch(r"2\d{4}", text):  # NBA.com's SEASON_ID
        return checked_season(int(text[1:]))
    return _from_date(text) or parse_season(text)


def _from_date(text: str) -> int | None:
    """A spreadsheet takes 2003-04 for April 2003."""
    if found := re.fullmatch(r"(\d{4})-(\d\d)-01( 00:00:00)?", text):
        year, months = int(found[1]), {int(found[2])}
    elif found := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.](\d{4})", text):
        year, months = int(found[3]), {int(found[1]) * int(found[2])}
    elif found := re.fullmatch(r"([A-Za-z]{3})[- ](?:20)?(\d\d)", text):
        year, months = 2000 + int(found[2]), {_MONTHS.get(found[1].lower(), -1)}
    else:
        return None
    return year if year - 1999 in months and year < 2012 else None


class SeasonReader:
    def __init__(self, layout: Layout, options: Options, sheet: Sheet) -> None:
        self._layout, self._options, self._sheet = layout, options, sheet
        self._found: dict[tuple[str, str], int] = {}
        self.role = "season" if layout.has("season") else "year" if layout.has("year") else "back_season"
        self._default = options.season

    def read(self, text: str, league: str) -> int:
        if (year := self._found.get((text, league))) is None:
            if not (text or self._default):
                raise BadCell(self.role, "The row has no season.")
            try:
                year = season_of(text or self._default, self._sheet.reading.bare_year, league)
            except Refusal as refusal:
                raise BadCell(self.role, str(refusal)) from None
            self._found[text, league] = year
        return year

    def settle(self, filename: str, persons: PersonReader, teams: TeamDirectory, record: Record) -> None:
        """Finds the season of a sheet that has no column for it, and what a bare year means."""
        reading, written = self._sheet.reading, set(self._layout.values(self.role)) - {""}
        if not written and not self._default:
            self._default = self._from_labels(filename, persons, record)
        unmarked = [_FOOTNOTE.sub("", text).strip() for text in written or [self._default]]
        bare = sorted(int(found[1]) for text in unmarked if (found := _BARE.fullmatch(text)))
        if bare and reading.league != WNBA and set(self._layout.values("league")) != {WNBA}:
            told = self._options.bare_year
            reading.bare_year, why = (told, "as you said") if told else self._bare_year(bare, persons, teams, record)
            example = season_name(bare[-1] - (reading.bare_year == END))
            self._sheet.note(
                f"A bare year is read as the season's {reading.bare_year}, {why}: {bare[-1]} is {example}."
            )
        if self._default:
            year = season_of(self._default, reading.bare_year, reading.league)
            reading.season = "" if written else season_name(year, reading.league)
            if written and self._options.season:
                self._sheet.note("The sheet gives its own seasons. The one that you gave serves only rows with none.")
            elif (likely := self._season_on_record(persons, record)) not in (None, year):
                self._sheet.note(f"Check the season: these games played match {season_name(likely or 0)} on record.")

    def _from_labels(self, filename: str, persons: PersonReader, record: Record) -> str:
        reading = self._sheet.reading
        labels = {"title": self._layout.title, "worksheet's name": reading.worksheet, "file's name": filename}
        for where, text in labels.items():
            years = (
                {*map(int, re.findall(r"(?<!\d)20\d\d(?!\d)", text))} if reading.league == WNBA else seasons_in(text)
            )
            if len(years) == 1:
                season = season_name(years.pop(), reading.league)
                self._sheet.note(f"The season, {season}, is taken from the {where}.")
                return season
        if likely := self._season_on_record(persons, record):
            reading.suggestion = season_name(likely)
        hint = f" It looks like {reading.suggestion}." if likely else ""
        raise Question("season", f"The sheet does not say its season.{hint} Give the season, or for cards the set.")

    def _matches(self, persons: PersonReader, record: Record) -> tuple[list[tuple[str, int]], int]:
        """For a sample of rows, the season cell and each year in which that name played as many games."""
        step = max(1, len(self._layout.rows) // 300)
        sample: dict[tuple[str, object], list[str]] = defaultdict(list)
        for _, cells in islice(self._layout.records(), 0, None, step):
            name = persons.text(cells).partition("\\")[0].rstrip("*")
            sample[name, number_or_none(cells.get("games", ""))].append(cells.get(self.role, ""))
        lines = list(record({name for name, _ in sample}))
        found = [(text, year) for name, year, games in lines if games for text in sample.get((name, games), ())]
        return found, len({name for name, _, _ in lines})

    def _season_on_record(self, persons: PersonReader, record: Record) -> int | None:
        matches, known = self._matches(persons, record)
        year, count = max(Counter(year for _, year in matches).items(), key=lambda it: it[1], default=(0, 0))
        return year if count >= 5 and count * 2 > known else None

    def _bare_year(
        self, years: list[int], persons: PersonReader, teams: TeamDirectory, record: Record
    ) -> tuple[str, str]:
        header = header_key(self._layout.header(self.role))
        if "start" in header or "end" in header:
            return START if "start" in header else END, "as its header says"
        if years[0] == FIRST_SEASON:
            return START, f"since no season ended in {FIRST_SEASON}"
        matches, _ = self._matches(persons, record)
        offsets = Counter(
            int(text[:4]) - year for text, year in matches if _BARE.fullmatch(text or self._default) if text
        )
        if not self._layout.has(self.role):
            offsets = Counter(years[0] - year for _, year in matches)
        if max(offsets[0], offsets[1]) >= 3 + 2 * min(offsets[0], offsets[1]):
            return START if offsets[0] > offsets[1] else END, "which matches the seasons on record"
        misfits = [self._misfits(offset, teams) for offset in (0, 1)]
        if misfits[0] != misfits[1] and years[-1] <= latest_season():
            return START if misfits[0] < misfits[1] else END, "which fits its teams and games"
        return END, "as Basketball-Reference writes it"

    def _misfits(self, offset: int, teams: TeamDirectory) -> int:
        """Rows whose team did not exist in the season, or with more games than a short season had."""
        seasons, count = self._layout.values(self.role) or [self._default] * len(self._layout.rows), 0
        for role in ("team", "games"):
            for (season, text), rows in Counter(zip(seasons, self._layout.values(role), strict=False)).items():
                if not _BARE.fullmatch(season):
                    continue
                year = int(season[:4]) - offset
                if role == "team":
                    count += rows * bool((team := teams.find(text, year)) and team.years_from(year))
                else:
                    count += rows * ((number_or_none(text) or 0) > _MOST_GAMES_IN_SHORT_SEASONS.get(year, 999))
        return count
