"""From a file to a Sheet."""

import re
from typing import TYPE_CHECKING

from cards.seasons import league_of_set
from cards.sheets.meaning.cards import read_cards
from cards.sheets.meaning.layout import Layout, find_layout, header_strength
from cards.sheets.meaning.leagues import league_named, league_of_sheet
from cards.sheets.meaning.lines import read_lines
from cards.sheets.meaning.persons import PersonReader
from cards.sheets.meaning.playoffs import settle_playoff_column
from cards.sheets.meaning.roles import UNSURE, header_key
from cards.sheets.meaning.sections import PLAYOFFS
from cards.sheets.meaning.sheet import Question, Sheet
from cards.sheets.meaning.units import STAT_ROLES, refuse_other_tables, settle_units
from cards.sheets.meaning.years import Record, SeasonReader
from cards.sheets.options import CARD_SHEET, CAREER_PAGE, CHECKLIST, COLLECTION, KINDS, SEASON_SHEET, Options
from cards.sheets.reader import tables_in
from cards.teams import TeamDirectory
from rules.errors import Refusal

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_WORKSHEETS_TRIED = 20
_SET_IN_A_TITLE = re.compile(
    r"\d\d .*\b(topps|fleer|upper deck|bowman|panini|skybox|donruss|prizm|stadium club|hoops$)", re.IGNORECASE
)


def read_sheet(content: bytes, filename: str, options: Options, teams: TeamDirectory, record: Record) -> Sheet:
    """Raises Refusal for a file that no option can make readable. Where one can, the sheet holds a question."""
    sheet = Sheet()
    layout = find_layout(_table(content, options, sheet), options.columns, sheet)
    sheet.reading.columns = [column for column in layout.columns if column.header or column.samples][:100]
    try:
        _read(layout, filename, options, teams, record, sheet)
    except Question as question:
        sheet.question = question
    except Refusal as refusal:
        if mistaken := next((name for name in ("columns", "season", "set", "kind") if getattr(options, name)), ""):
            sheet.question = Question(mistaken, str(refusal), hint=False)
        elif len(sheet.reading.worksheets) < 2:
            raise
        else:
            sheet.question = Question("worksheet", f"{refusal} Or choose another worksheet.")
    for column in layout.columns:
        column.role = column.role.removesuffix(UNSURE)
    return sheet


def _table(content: bytes, options: Options, sheet: Sheet) -> "DataFrame":
    tables, reading = tables_in(content), sheet.reading
    reading.worksheets = list(tables)[:200] if len(tables) > 1 else []
    if options.worksheet and options.worksheet not in tables:
        raise Refusal(f"The file has no worksheet called “{options.worksheet}”. It has: {', '.join(tables)[:300]}.")
    best, strongest = None, -1
    for name in [options.worksheet] if options.worksheet else list(tables)[:_MOST_WORKSHEETS_TRIED]:
        table = tables[name]()
        if not table.empty and (strength := header_strength(table)) > strongest:
            best, strongest, reading.worksheet = table, strength, name
        if strongest > 3:
            break
    if best is None:
        raise Refusal("The file is empty.")
    if reading.worksheets:
        sheet.note(f"The file has {len(tables)} worksheets or tables. Only “{reading.worksheet}” is read.")
    return best


def _read(layout: Layout, filename: str, options: Options, teams: TeamDirectory, record: Record, sheet: Sheet) -> None:
    reading = sheet.reading
    if not layout.places:
        such = "A row near the top should name the columns, such as Player, G and PTS."
        raise Question("columns", f"No header was found. {such}")
    refuse_other_tables(layout)
    reading.kind = options.kind or _kind_of(layout, options)
    if reading.kind not in KINDS:
        raise Refusal(f"“{reading.kind}” is not a kind of sheet. The kinds are: {', '.join(KINDS)}.")
    if not layout.rows and not sheet.problems:
        raise Refusal("The sheet has a header, but no rows under it.")
    of_seasons = reading.kind in (SEASON_SHEET, CAREER_PAGE)
    if of_seasons or reading.kind == CARD_SHEET:
        if not layout.has(*STAT_ROLES):
            raise Question("columns", "No column holds points, assists, rebounds, steals or blocks.")
        settle_units(layout)
        layout.keep_first_of_each_role(sheet)
    persons = PersonReader(layout, _whose(layout, options, reading.kind))
    labels = f"{layout.title} {reading.worksheet} {filename}"
    reading.league = league_named(options.league) or league_of_set(options.set, "")
    if not reading.league:
        mixed = reading.kind == COLLECTION
        reading.league = "NBA" if mixed else league_of_sheet(layout, labels, teams, sheet, ask=of_seasons)
    if not layout.rows:
        return
    if not of_seasons:
        read_cards(layout, options, filename, persons, teams, sheet)
        return
    settle_playoff_column(layout, sheet)
    sorts_its_rows = layout.has("season_type", "playoffs")
    if PLAYOFFS.search(labels) and not (re.search("(?i)regular", labels) or sorts_its_rows or options.kind):
        cards = "Cards play with the regular season. If that is what it holds, say what kind of sheet it is."
        raise Question("kind", f"The sheet's name or title says that it is of the playoffs. {cards}")
    seasons = SeasonReader(layout, options, sheet)
    seasons.settle(filename, persons, teams, record)
    read_lines(layout, options, seasons, persons, teams, sheet)


def _kind_of(layout: Layout, options: Options) -> str:
    if not layout.has(*STAT_ROLES):
        if layout.has("games") and not options.set and not layout.has("set", "number"):
            return SEASON_SHEET
        owned = layout.has("sport", "quantity") and len(set(layout.values("set"))) > 1 and not options.set
        return COLLECTION if owned or (layout.has("brand") and layout.has("year", "season", "set")) else CHECKLIST
    if options.set or layout.has("set", "brand"):
        return CARD_SHEET
    if not layout.has("player", "last_name") and layout.has("season", "year"):
        return CAREER_PAGE
    of_cards = (
        layout.has("rookie", "career_points", "year_ppg", "back_season")
        or header_key(layout.header("number")).startswith("card")
        or _SET_IN_A_TITLE.search(layout.title[:200])
    )
    return CARD_SHEET if of_cards and not (options.season or layout.has("season", "year")) else SEASON_SHEET


def _whose(layout: Layout, options: Options, kind: str) -> str:
    if layout.has("player", "last_name"):
        return ""
    if options.player:
        return options.player
    if kind == CAREER_PAGE:
        raise Question("player", "This is one player's career, and it does not name him. Say whose it is.")
    raise Question("columns", "The sheet has no Player column. Say which column holds the names.")
