"""The rows of a checklist, a card sheet or a collection export."""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from cards.models import TeamName
from cards.models.base import CAREER, LINE_FIELDS
from cards.names import name_key, number_order
from cards.seasons import NBA, league_of_set, parse_set_name
from cards.sheets.meaning.figures import MOST_IN_A_CAREER, FigureReader
from cards.sheets.meaning.layout import Cells, Layout
from cards.sheets.meaning.leagues import league_named
from cards.sheets.meaning.numbers import BLANKS, number_or_none
from cards.sheets.meaning.persons import SUMMARY, PersonReader
from cards.sheets.meaning.roles import AVERAGE_OF
from cards.sheets.meaning.rows import Skip, figure_roles, read_each, skip_if_wordy
from cards.sheets.meaning.sheet import BadCell, CardRow, LineRow, Note, Question, Sheet
from cards.sheets.meaning.years import season_of
from cards.sheets.options import CARD_SHEET, CHECKLIST, COLLECTION, END, START, Options
from cards.sheets.reader import DateCell
from cards.teams import TeamDirectory
from rules.errors import Refusal

OTHER_SPORTS = "Other sports"
_YES = {"y", "yes", "true", "t", "1", "1.0", "x", "rc", "rookie", "✓", "✔"}
_NO = {"n", "no", "false", "f", "0", "0.0", *BLANKS}
_MARKS = re.compile(r"(?:,? \(?(?:RC|ROO|SP|SSP|UER|ERR|COR|AU|AUTO|MEM|HOF|DP|Rookie)\)?)+$")
_DATED = re.compile(r"['’]?(\d{4}|\d\d[-/]['’]?\d\d)\b")
_SPORTS = re.compile(
    r"\b(baseball|football|hockey|soccer|golf|racing|wrestling|pok[eé]mon|ufc|wwe|mlb|nfl|nhl)\b", re.I
)
_FIELD_OF = AVERAGE_OF | {"year_ppg": "tier_ppg", "back_season": "back_year", "ft": "ft_pct"}
_BASE = re.compile(r"base( set| cards?)?", re.IGNORECASE)


def read_cards(
    layout: Layout, options: Options, filename: str, persons: PersonReader, teams: TeamDirectory, sheet: Sheet
) -> None:
    reader = _CardReader(layout, options, persons, teams, sheet)
    reader.settle_set(filename)
    read_each(layout, sheet, reader.read)
    sheet.cards = _without_repeats(sheet)
    sheet.reading.complete = sheet.reading.kind == CHECKLIST if options.complete is None else options.complete
    if reader.unknown_teams:
        examples = ", ".join(sorted(reader.unknown_teams)[:12])
        sheet.note(f"These teams are not known, so their cards are saved without one: {examples}.")


class _CardReader:
    def __init__(
        self, layout: Layout, options: Options, persons: PersonReader, teams: TeamDirectory, sheet: Sheet
    ) -> None:
        self._layout, self._options, self._persons, self._teams, self._sheet = layout, options, persons, teams, sheet
        self._figures, self._roles = FigureReader(layout), figure_roles(layout)
        self._parse_set = cache(parse_set_name)
        self._set, self._subsets = options.set, set[str]()
        self._year_role = "year" if layout.has("year") else "season"
        # A blank cell clears a card's figure; a missing column leaves it alone.
        self._may_be_blank = {_FIELD_OF.get(role, role) for role in layout.places}
        self.unknown_teams: set[str] = set()

    def settle_set(self, filename: str) -> None:
        layout, reading = self._layout, self._sheet.reading
        written = [text for text in layout.values("set") if text]
        dated = sum(bool(_DATED.match(text)) for text in written) * 2 > len(written)
        names_its_sets = dated or (layout.has("year", "season") and layout.has("set", "brand"))
        if self._set and names_its_sets and len(set(written)) > 1:
            raise Question("set", "The sheet names several sets of its own. Give no set, or ignore its Set column.")
        if not self._set and not names_its_sets:
            self._set = self._set_in_title(filename)
        if self._set:
            reading.set = parse_set_name(self._set, reading.league)[1]
        if self._set and len(set(written)) > 1:
            reading.subsets = sorted(set(written))[:500]
            self._choose_subsets()

    def _set_in_title(self, filename: str) -> str:
        for label in (self._layout.title, self._sheet.reading.worksheet, filename.rpartition(".")[0]):
            found = re.search(r"((?:19|20)\d\d(?:-\d\d(?:\d\d)?)?)[-_ ]+([^\W\d].*)", label[:120])
            brand = re.sub(r"(?i)\b(checklist|basketball)\b", "", re.sub(r"[-_]", " ", found[2])) if found else ""
            if found and brand.strip():
                words = [word if word.isupper() else word.title() for word in brand.split()]
                self._sheet.reading.suggestion = " ".join([found[1], *words]).replace("Wnba", "WNBA")
                break
        like = self._sheet.reading.suggestion or "2003-04 Bowman"
        raise Question("set", f"This is a list of cards, so name its set, like “{like}”.")

    def _choose_subsets(self) -> None:
        """A maker's checklist repeats every number for each parallel and insert. The base set is the one to play."""
        numbers = defaultdict(set)
        for subset, number in zip(self._layout.values("set"), self._layout.values("number"), strict=False):
            numbers[subset].add(int(number) if number.isdecimal() and len(number) < 9 else 0)
        if chosen := self._options.subset:
            if chosen not in self._sheet.reading.subsets:
                raise Question("subset", f"The sheet has no subset called “{chosen}”.")
            self._subsets = {chosen}
            return
        if sum(map(len, numbers.values())) == len(set().union(*numbers.values())):
            return
        base = next(filter(_BASE.fullmatch, numbers), None)
        if base is None:
            raise Question("subset", "The sheet holds several subsets that share their numbers. Choose one.")
        self._subsets, last = {base}, max(numbers[base])
        while after := [name for name, found in numbers.items() if min(found) == last + 1]:
            self._subsets.add(min(after, key=len))
            last = max(numbers[min(after, key=len)])
        self._sheet.note(f"Only the base set is read: {', '.join(sorted(self._subsets))}.")

    def read(self, number: int, cells: Cells) -> None:
        kind, name = self._sheet.reading.kind, self._persons.text(cells)
        if self._subsets and cells["set"] not in self._subsets:
            raise Skip("Inserts and parallels")
        if SUMMARY.fullmatch(name):
            raise Skip("Totals and averages")
        if len(cells) > 1 and not name and sum(map(bool, cells.values())) == 1 and " " in "".join(cells.values()):
            raise Skip("Remarks")
        if kind == CARD_SHEET and number == self._layout.numbers[0]:
            skip_if_wordy(cells, self._roles, first=True)
        any_sport = kind == COLLECTION and self._might_be_another_sport(cells)
        card_number, name = _numbered(cells, name)
        marks = _MARKS.search(name[:200])
        person = self._persons.read(name[: marks.start()] if marks else name, cells)
        league = league_named(cells.get("league", "")) or self._sheet.reading.league
        year, set_name = self._set_of(cells, league)
        card = CardRow(number, person, set_name, year, card_number, league=league_of_set(set_name, league))
        card.team, card.any_sport = self._team(cells.get("team", ""), card), any_sport
        card.card_id = int(number_or_none(cells.get("card_id", ""), whole=True) or 0) or None
        card.fields = _rookie(cells, marks[0] if marks else "")
        if kind == CARD_SHEET:
            self._read_back(card, cells)
        self._sheet.cards.append(card)

    def _might_be_another_sport(self, cells: Cells) -> bool:
        """Skips a card that surely is."""
        if number_or_none(cells.get("quantity", "")) == 0 or cells.get("quantity", "").lower() in ("no", "false"):
            raise Skip("Not owned")
        labels = " ".join(cells.get(role, "") for role in ("sport", "set", "brand"))
        if re.search(r"basketball|nba", labels, re.IGNORECASE):
            return False
        team = cells.get("team", "")
        if cells.get("sport") or _SPORTS.search(labels) or (team and not self._teams.split(team, 2000)):
            raise Skip(OTHER_SPORTS)
        return " " not in team

    def _set_of(self, cells: Cells, league: str) -> tuple[int, str]:
        text = self._set or cells.get("set", "")
        try:
            if not self._set:
                text = re.sub(r"(?i)\s*\b(basketball|base set|base)\b", "", text).strip(" -") if _app(cells) else text
                if not _DATED.match(text):
                    brand, year = cells.get("brand", ""), cells.get(self._year_role, "")
                    start = season_of(year, START) if year else ""
                    text = f"{start} {'' if name_key(brand) in name_key(text) else brand} {text}"
            return self._parse_set(text, league)
        except Refusal as refusal:
            raise BadCell("set", str(refusal)) from None

    def _team(self, text: str, card: CardRow) -> TeamName | None:
        if text.lower() in BLANKS or card.league != NBA:
            return None
        found = self._teams.split(text, card.year)
        if not found:
            self.unknown_teams.add(text[:30])
        return found[0] if len(found) == 1 else None

    def _read_back(self, card: CardRow, cells: Cells) -> None:
        back_year = self._back_year(card, cells)
        back, print_year = self._figures.line(cells, back_year or card.year - 1)[0], self._figures.print_year(cells)
        card.fields |= dict(zip(LINE_FIELDS, back, strict=False)) | {"back_year": back_year}
        card.fields |= {name: self._figures.count(cells, name, MOST_IN_A_CAREER) for name in CAREER.values()}
        # A whole print-year line is the player's, and serves his other cards too; a lone PPG is the card's.
        card.fields["tier_ppg"] = None if print_year.games else print_year.ppg
        card.fields = {name: it for name, it in card.fields.items() if it is not None or name in self._may_be_blank}
        if print_year.games:
            team = card.team.team_id if card.team else ""
            self._sheet.lines.append(LineRow(card.row, card.person, card.year, card.league, team, print_year))

    def _back_year(self, card: CardRow, cells: Cells) -> int | None:
        dates_the_set = self._year_role == "season" and not self._set and not _DATED.match(cells.get("set", ""))
        role = "back_season" if "back_season" in cells or dates_the_set else "season"
        text = cells.get(role) or self._options.season
        try:
            return season_of(text, self._options.bare_year or END, card.league) if text else None
        except Refusal as refusal:
            raise BadCell(role, str(refusal)) from None


def _app(cells: Cells) -> bool:
    return "brand" in cells or "sport" in cells


def _numbered(cells: Cells, name: str) -> tuple[str, str]:
    if "number" not in cells and (found := re.fullmatch(r"#?(\d{1,4})[.)]? (\D.*)", name)):
        return found[1], found[2]
    text = cells.get("number", "")
    if isinstance(text, DateCell):
        raise BadCell("number", f"The spreadsheet turned this card number into a date, {text}. Type it again as text.")
    number = re.sub(r"^(\d+)\.0+$", r"\1", text.lstrip("# "))
    if len(number) > 20:
        raise BadCell("number", "The card number is longer than 20 characters.")
    return "" if number.lower() in (*BLANKS, "nno") else number, name


def _rookie(cells: Cells, marks: str) -> dict[str, Any]:
    if re.search(r"\b(RC|ROO|Rookie)\b", f"{marks} {cells.get('flags', '')}"):
        return {"rookie": True}
    if "rookie" not in cells:
        return {}
    if (text := cells["rookie"].lower()) not in _YES | _NO:
        raise BadCell("rookie", f"Rookie is “{cells['rookie'][:40]}”; it should be yes or no.")
    return {"rookie": text in _YES}


def _without_repeats(sheet: Sheet) -> list[CardRow]:
    cards: dict[tuple[object, ...], CardRow] = {}
    for card in sheet.cards:
        who = name_key(card.person.name)
        key = (name_key(card.set_name), card.card_id, number_order(card.number) or (who, card.person.external_id))
        if (first := cards.setdefault(key, card)) is card:
            continue
        alike = sheet.reading.kind == COLLECTION or (first.team, first.fields) == (card.team, card.fields)
        if alike and name_key(first.person.name) == who:
            sheet.skipped["A second row for one card"].append(card.row)
        else:
            what = f"card #{card.number}" if card.number else f"the card of {card.person.name}"
            sheet.problems.append(Note(card.row, f"Rows {first.row} and {card.row} disagree about {what}."))
    return list(cards.values())
