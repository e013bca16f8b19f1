"""The rows of a season sheet or a career page."""

import re
from collections import defaultdict
from functools import cache

from cards.seasons import NBA, WNBA, latest_season, season_name
from cards.sheets.meaning.figures import FigureReader
from cards.sheets.meaning.layout import Cells, Layout
from cards.sheets.meaning.leagues import ALL_TEAMS, is_of_another_league, league_named
from cards.sheets.meaning.numbers import number_or_none
from cards.sheets.meaning.persons import SUMMARY, PersonReader
from cards.sheets.meaning.playoffs import YES
from cards.sheets.meaning.rows import Skip, figure_roles, read_each, skip_if_wordy
from cards.sheets.meaning.sections import PLAYOFFS
from cards.sheets.meaning.sheet import BadCell, LineRow, Note, Sheet
from cards.sheets.meaning.stints import joined_teams, one_line_each
from cards.sheets.meaning.years import SeasonReader
from cards.sheets.options import CAREER_PAGE, Options
from cards.teams import TeamDirectory

_CAREER_ROW = re.compile(r"career.*|totals?|overall|\d+ (yrs?|years?|seasons?)", re.IGNORECASE)
_PART_OF_A_CAREER = re.compile(r".*\(\d+ yrs?\)|.*\b(avg|average|total)s?:?", re.IGNORECASE)
_NOT_REGULAR = re.compile(r"play|post|pre|all.?star|final|cup|tourn|summer|international|^po$", re.IGNORECASE)
_ALL_STAR = re.compile(r"\ball.?star", re.IGNORECASE)
_OF_LOS_ANGELES = re.compile(r"l\.? ?a\.? |los angeles ", re.IGNORECASE)
_MOST_SEASONS_IN_COLLEGE = 5
_WNBA_PLAYERS = 130
_SAY_THE_LEAGUE = "Give the row's league in a League column, or say that the whole sheet is of the NBA."


def read_lines(
    layout: Layout, options: Options, seasons: SeasonReader, persons: PersonReader, teams: TeamDirectory, sheet: Sheet
) -> None:
    reader = _LineReader(layout, options, seasons, persons, teams, sheet)
    read_each(layout, sheet, reader.read)
    if sheet.reading.kind == CAREER_PAGE:
        reader.question_colleges()
    sheet.lines = one_line_each(reader.rows, sheet)
    if reader.figures.lacks_exact_shooting:
        sheet.note("FT% is left blank: free throws per game are rounded too far to give it. Add an FT% column.")
    if reader.unknown_teams:
        sheet.note(f"These teams are not known, and are left out: {', '.join(sorted(reader.unknown_teams)[:12])}.")
    if sheet.reading.kind == CAREER_PAGE:
        sheet.whole_careers = _is_a_whole_career(sheet, reader) if options.complete is None else options.complete
    elif options.complete:
        sheet.whole_seasons = {(line.year, line.league) for line in sheet.lines}
    elif options.complete is None:
        sheet.whole_seasons = _whole_seasons(sheet, reader, teams)
    sheet.reading.complete = sheet.whole_careers or bool(sheet.whole_seasons)


class _LineReader:
    def __init__(
        self,
        layout: Layout,
        options: Options,
        seasons: SeasonReader,
        persons: PersonReader,
        teams: TeamDirectory,
        sheet: Sheet,
    ) -> None:
        self._layout, self._league_was_told = layout, bool(options.league)
        self._is_foreign = cache(self._is_a_foreign_team)
        self._seasons, self._persons, self._directory, self._sheet = seasons, persons, teams, sheet
        self._roles, self._first = figure_roles(layout), layout.numbers[0]
        self._teams, self._league, self._label = cache(self._team_keys), cache(league_named), cache(_label)
        self._stage = cache(_stage)
        self.figures = FigureReader(layout)
        self.rows: list[LineRow] = []
        self._presumed_nba: list[LineRow] = []
        self.unknown_teams: set[str] = set()
        self.career_games: set[object] = set()
        self.season_of_row: dict[int, int] = {}

    def read(self, number: int, cells: Cells) -> None:
        name, season = self._persons.text(cells), cells.get(self._seasons.role, "")
        self._skip_what_is_no_season(number, name, season, cells)
        stated = self._league(cells.get("league", "")) or self._layout.league_at(number)
        league = stated or self._sheet.reading.league
        year = self.season_of_row[number] = self._seasons.read(season, league)
        person = self._persons.read(name, cells)
        figures, attempts = self.figures.line(cells, year)
        team, age = cells.get("team", ""), number_or_none(cells.get("age", ""))
        born = year - int(age) if age and 15 < age < 55 else None
        presumed = league == NBA and not (stated or self._league_was_told)
        if presumed and self._is_foreign(team):
            raise BadCell("team", f"“{team[:40]}” is not an NBA team. {_SAY_THE_LEAGUE}")
        teams = self._teams(team, year) if league == NBA else ""
        self.rows.append(LineRow(number, person, year, league, teams, figures, born, team, attempts))
        if presumed:
            self._presumed_nba.append(self.rows[-1])

    def question_colleges(self) -> None:
        """“Houston”, before a career whose teams have their names or abbreviations, may be the university."""
        is_a_city = cache(self._directory.is_a_city)
        # A page that goes by cities still has to tell the two of Los Angeles apart.
        named = [row for row in self.rows if row.teams and not _OF_LOS_ANGELES.match(row.team_text)]
        debut = min((row.year for row in named if not is_a_city(row.team_text)), default=0)
        doubtful = {row for row in self._presumed_nba if row.year < debut and is_a_city(row.team_text)}
        if len({row.year for row in doubtful}) > _MOST_SEASONS_IN_COLLEGE:
            return
        for row in sorted(doubtful, key=lambda row: row.row):
            either = f"“{row.team_text[:40]}” could be a college or an NBA team. {_SAY_THE_LEAGUE}"
            self._sheet.problems.append(Note(row.row, either, self._layout.header("team")))
            self.unknown_teams.discard(row.team_text[:30])
        self.rows = [row for row in self.rows if row not in doubtful]

    def _skip_what_is_no_season(self, number: int, name: str, season: str, cells: Cells) -> None:
        label = self._label(season) or self._label(name) or self._stage(cells.get("team", ""))
        if label == "Career rows":
            self.career_games.add(number_or_none(cells.get("games", ""), whole=True))
        if label:
            raise Skip(label)
        if self.career_games and self._sheet.reading.kind == CAREER_PAGE and self.rows:
            raise Skip("Below the career row")
        if _NOT_REGULAR.search(cells.get("season_type", "")) or cells.get("playoffs", "").lower() in YES:
            raise Skip("Playoffs")
        if not number_or_none(cells.get("games", "")) or not cells.get(self._roles[-1]):
            skip_if_wordy(cells, self._roles, first=number == self._first)
            if number_or_none(cells.get("games", "")) == 0:
                raise Skip("Did not play")
            if not any(cells[role] for role in self._roles):
                raise Skip("No figures")

    def _is_a_foreign_team(self, text: str) -> bool:
        if ALL_TEAMS.fullmatch(text) or self._directory.split(text, latest_season()):
            return False
        # Among many players' NBA teams, an odd code is one more of them. In one man's career it may be his college.
        is_a_code = len(text) <= 3 and self._sheet.reading.kind != CAREER_PAGE
        return not is_a_code and is_of_another_league(text, self._directory)

    def _team_keys(self, text: str, year: int) -> str:
        if not text or ALL_TEAMS.fullmatch(text):
            return ""
        found = self._directory.split(text, year)
        if not found:
            self.unknown_teams.add(text[:30])
        return joined_teams(*(team.team_id for team in found))


def _stage(text: str) -> str:
    return "Playoffs" if PLAYOFFS.search(text) else "Exhibition games" if _ALL_STAR.search(text) else ""


def _label(text: str) -> str:
    if text.lower().startswith("career") or (_CAREER_ROW.fullmatch(text) and not SUMMARY.fullmatch(text)):
        return "Career rows"
    return "Totals and averages" if SUMMARY.fullmatch(text) or _PART_OF_A_CAREER.fullmatch(text) else _stage(text)


def _is_a_whole_career(sheet: Sheet, reader: _LineReader) -> bool:
    if sheet.problems or not sheet.lines:
        return False
    if reader.career_games:
        played = [line.figures.games or 0 for line in sheet.lines if line.league == NBA]
        return bool({sum(played), sum(line.figures.games or 0 for line in sheet.lines)} & reader.career_games)
    years = sorted({line.year for line in sheet.lines})
    debut = min(sheet.lines, key=lambda line: line.year)
    return debut.born is not None and debut.year - debut.born <= 18 and len(years) == years[-1] - years[0] + 1


def _whole_seasons(sheet: Sheet, reader: _LineReader, teams: TeamDirectory) -> set[tuple[int, str]]:
    games = defaultdict(list)
    for line in sheet.lines:
        games[line.year, line.league].append(line.figures.games or 0)
    # A list of those who qualified for a title has no one who played only a few games.
    whole = {key for key, played in games.items() if fills_a_league(len(played), *key, teams) and min(played) <= 15}
    holed = whole & {
        (reader.season_of_row.get(note.row, 0), league) for note in sheet.problems for league in (NBA, WNBA)
    }
    for year, league in sorted(holed):
        sheet.note(f"{season_name(year, league)} does not count as the whole league while a row of it has a problem.")
    return whole - holed


def fills_a_league(players: int, year: int, league: str, teams: TeamDirectory) -> bool:
    if league != NBA:
        return league == WNBA and players >= _WNBA_PLAYERS
    # Just under the fewest players a team that any real season of the era has used.
    a_team = 10 if year < 1979 else 12.5 if year < 2000 else 14.5 if year < 2017 else 16.5
    return players >= a_team * teams.count(year)
