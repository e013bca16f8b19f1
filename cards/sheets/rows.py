"""What a sheet says, row by row, before the catalogue is consulted."""

import re
from dataclasses import dataclass, field
from typing import Any

from cards.models import TeamName
from cards.models.base import AVERAGES, CAREER, LINE_FIELDS, TOTALS
from cards.names import name_key
from cards.seasons import NBA, parse_season, parse_set_name, season_name
from cards.sheets.columns import by_role
from cards.sheets.figures import MOST_IN_A_CAREER, Cells, FigureReader, columns_of_totals
from cards.sheets.options import Options
from cards.sheets.reader import read_table
from cards.teams import TeamDirectory
from rules.errors import Refusal

SEASON_SHEET, CARD_SHEET, CHECKLIST = "season sheet", "card sheet", "checklist"
_YES = {"y", "yes", "true", "1", "x", "rc", "rookie"}


@dataclass(frozen=True)
class Note:
    row: int
    message: str


@dataclass(frozen=True)
class Person:
    name: str
    external_id: tuple[str, str] | None = None  # (scheme, value)


@dataclass
class LineRow:
    row: int
    person: Person
    year: int
    league: str
    teams: list[str]
    figures: dict[str, Any]

    def as_json(self) -> dict[str, Any]:
        figures = {name: self.figures[name] for name in LINE_FIELDS}
        plain = {name: value if value is None or name == "games" else float(value) for name, value in figures.items()}
        return {"player": self.person.name, "season": season_name(self.year), "league": self.league, **plain}


@dataclass
class CardRow:
    row: int
    person: Person
    set_name: str
    year: int
    number: str
    team: TeamName | None
    fields: dict[str, Any]  # only those that the sheet has columns for

    @property
    def has_figures(self) -> bool:
        return any(self.fields.get(name) is not None for name in AVERAGES.values())


@dataclass
class Sheet:
    kind: str
    lines: list[LineRow] = field(default_factory=list)
    cards: list[CardRow] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)


def read_sheet(content: bytes, options: Options, teams: TeamDirectory) -> Sheet:
    body, headers = by_role(read_table(content))
    rows: list[Cells] = [dict(zip(headers, cells, strict=True)) for cells in body.to_numpy().tolist()]
    sheet = Sheet(_kind_of(headers, options))
    if not rows:
        raise Refusal("The sheet has a header, but no rows under it.")
    reader = _RowReader(sheet, options, FigureReader(headers, columns_of_totals(rows)), teams)
    for number, cells in zip(body.index.tolist(), rows, strict=True):
        try:
            reader.read(number, cells)
        except Refusal as refusal:
            sheet.problems.append(Note(number, str(refusal)))
    sheet.cards = _without_repeats(sheet)
    return sheet


def _kind_of(headers: dict[str, str], options: Options) -> str:
    if options.season:
        parse_season(options.season)
    if options.set:
        parse_set_name(options.set)
    if "player" not in headers and not options.player:
        raise Refusal("The sheet has no Player column. If it is one player's career, say whose (--player).")
    has_figures = bool({*AVERAGES.values(), *TOTALS.values()} & headers.keys())
    has_set = bool(options.set or "set" in headers)
    if has_set:
        return CARD_SHEET if has_figures else CHECKLIST
    if not has_figures:
        raise Refusal("The sheet has no points or other stats. If it is a checklist, name its set (--set).")
    if not options.season and "season" not in headers:
        raise Refusal("The sheet does not say its season. Give the season (--season), or for cards the set (--set).")
    return SEASON_SHEET


@dataclass
class _RowReader:
    sheet: Sheet
    options: Options
    figures: FigureReader
    teams: TeamDirectory

    def read(self, number: int, cells: Cells) -> None:
        name = cells.get("player", self.options.player).rstrip("* ")
        if not name_key(name):
            raise Refusal("The row has no player's name.")
        person = Person(_fitting(name, "name", 100), _external_id(_fitting(cells.get("player_id", ""), "id", 40)))
        if self.sheet.kind == SEASON_SHEET:
            self._read_line(number, person, cells)
        else:
            self._read_card(number, person, cells)

    def _read_line(self, number: int, person: Person, cells: Cells) -> None:
        year = parse_season(cells.get("season") or self.options.season)
        league = _fitting(cells.get("league", "").upper(), "league", 10)
        league = NBA if league in ("", "BAA") else league
        found = (self.teams.find(text, year) for text in cells.get("team", "").split("/")[:8] if league == NBA)
        teams = sorted({team.team_id for team in found if team})
        self.sheet.lines.append(LineRow(number, person, year, league, teams, self.figures.line(cells)))

    def _read_card(self, number: int, person: Person, cells: Cells) -> None:
        year, set_name = parse_set_name(_fitting(self.options.set or cells["set"], "set's name", 115))
        team = self.teams.find(cells.get("team", ""), year)
        if cells.get("team") and team is None:
            raise Refusal(f"No team is known as “{cells['team'][:60]}”.")
        card_number = _fitting(cells.get("number", "").lstrip("# "), "card number", 20)
        fields: dict[str, Any] = {"rookie": cells["rookie"].lower() in _YES} if "rookie" in cells else {}
        if self.sheet.kind == CARD_SHEET:
            back, print_year = self.figures.line(cells), self.figures.line(cells, "year_")
            season = cells.get("season") or self.options.season
            fields |= {name: back[name] for name in LINE_FIELDS}
            fields |= {name: self.figures.count(cells, name, MOST_IN_A_CAREER) for name in CAREER.values()}
            fields["back_year"] = parse_season(season) if season else None
            # A whole print-year line is the player's, and serves his other cards too; a lone PPG is the card's.
            fields["tier_ppg"] = None if print_year["games"] else print_year["ppg"]
            if print_year["games"]:
                self.sheet.lines.append(LineRow(number, person, year, NBA, [team.team_id] if team else [], print_year))
        self.sheet.cards.append(CardRow(number, person, set_name, year, card_number, team, fields))


def _fitting(text: str, what: str, most: int) -> str:
    if len(text) > most:
        raise Refusal(f"The {what} is longer than {most} characters.")
    return text


def _external_id(text: str) -> tuple[str, str] | None:
    if not text:
        return None
    if found := re.fullmatch(r"(?:nba)?(\d+)", text):
        return "nba", found[1]
    return "bbref" if re.fullmatch(r"[a-z.'_-]+\d\d", text) else "other", text


def _without_repeats(sheet: Sheet) -> list[CardRow]:
    cards: dict[tuple[str, str], CardRow] = {}
    for card in sheet.cards:
        first = cards.setdefault((name_key(card.set_name), card.number or name_key(card.person.name)), card)
        if (first.person, first.team, first.fields) != (card.person, card.team, card.fields):
            what = f"card #{card.number}" if card.number else f"the card of {card.person.name}"
            sheet.problems.append(Note(card.row, f"Rows {first.row} and {card.row} disagree about {what}."))
    return list(cards.values())
