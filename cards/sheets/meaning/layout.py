"""Finding the header, the columns' roles, and the rows that hold data."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TYPE_CHECKING

from cards.sheets.meaning.roles import AVERAGE_OF, IGNORED, LABELS, UNSURE, header_key, rank_of, role_of
from cards.sheets.meaning.sections import PLAYOFFS, Sections, title_in
from cards.sheets.meaning.sheet import Column, Note, Sheet
from cards.sheets.reader.limits import ROWS_ABOVE_THE_DATA, check_rows
from rules.errors import Refusal

if TYPE_CHECKING:
    from pandas import DataFrame

Cells = Mapping[str, str]

_OTHER_GROUP = re.compile(rf"{PLAYOFFS.pattern}|per[- ]?\d\d|advanced|ranks?\b|opponent|highs?\b", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d][^\d\\]*[ ,][^\d\\]+(\\.*)?")
_CARD_NUMBER = re.compile(r"#?[A-Z-]{0,6}\d{1,4}[a-z]?")


@dataclass
class Layout:
    title: str = ""
    has_header: bool = False
    columns: list[Column] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    leagues: list[tuple[int, str]] = field(default_factory=list)  # that titles name, and from which row

    @property
    def places(self) -> dict[str, int]:
        return {column.role: place for place, column in enumerate(self.columns) if column.role}

    def has(self, *roles: str) -> bool:
        return any(column.role in roles for column in self.columns)

    def header(self, role: str) -> str:
        named = (column.header or f"Column {column.letter}" for column in self.columns if column.role == role)
        return next(named, "")

    def values(self, role: str) -> list[str]:
        return list(map(itemgetter(self.places[role]), self.rows)) if self.has(role) else []

    def league_at(self, number: int) -> str:
        return self.leagues[bisect(self.leagues, number, key=itemgetter(0)) - 1][1] if self.leagues else ""

    def records(self) -> Iterator[tuple[int, Cells]]:
        places = self.places
        roles, pick = list(places), itemgetter(*places.values(), 0)
        for number, row in zip(self.numbers, self.rows, strict=True):
            yield number, dict(zip(roles, pick(row), strict=False))

    def keep_first_of_each_role(self, sheet: Sheet) -> None:
        first: dict[str, int] = {}
        ranked = sorted(enumerate(self.columns), key=lambda it: (not it[1].told, rank_of(it[1].header)))
        for place, column in ranked:
            if column.role and not column.role.endswith(UNSURE) and first.setdefault(column.role, place) != place:
                kept = self.columns[first[column.role]]
                if header_key(kept.header) == header_key(column.header) and kept.samples != column.samples:
                    sheet.note(f"Columns {kept.letter} and {column.letter} are both {kept.header}. The first is read.")
                column.role = ""


def known_headers(row: list[str]) -> int:
    return len({role_of(cell) for cell in row if cell} - {""})


def header_strength(table: "DataFrame") -> int:
    return max(map(known_headers, table.head(ROWS_ABOVE_THE_DATA).to_numpy().tolist()), default=0)


def find_layout(table: "DataFrame", told: Mapping[str, str], sheet: Sheet) -> Layout:
    rows, numbers = table.to_numpy().tolist(), table.index.tolist()
    place = _header_place(rows[:ROWS_ABOVE_THE_DATA])
    layout = Layout(has_header=place >= 0)
    header = rows[place] if layout.has_header else [""] * len(rows[0])
    groups = _groups(rows[place - 1]) if place > 0 else [""] * len(header)
    titles = rows[: max(0, place - any(groups))]
    layout.title = " ".join(dict.fromkeys(cell for row in titles for cell in row if cell))
    roles = [_role_in_group(text, group) for text, group in zip(header, groups, strict=True)]
    _take_body(layout, header, roles, numbers[place + 1 :], rows[place + 1 :], sheet)
    check_rows(len(layout.rows))
    for across, (text, role) in enumerate(zip(header, roles, strict=True)):
        samples = [row[across][:40] for row in layout.rows[:200] if row[across]][:3]
        layout.columns.append(Column(_letter(across), text[:80], role, samples))
    _guess_unnamed(layout)
    _apply(told, layout)
    layout.keep_first_of_each_role(sheet)
    return layout


def _header_place(rows: list[list[str]]) -> int:
    strengths = list(map(known_headers, rows))
    best = max(strengths)
    # A later table may have a column or two more; and a lone G may be a guard.
    place = next(place for place, strength in enumerate(strengths) if strength >= best * 0.75)
    return place if best > 1 or "player" in map(role_of, rows[place]) else -1


def _groups(above: list[str]) -> list[str]:
    """A group header, spread over the columns that it spans. A title, which starts at the left, is none."""
    filled = [place for place, text in enumerate(above) if text]
    if len({above[place] for place in filled}) < 2 and filled[0] < 2:
        return [""] * len(above)
    groups = [""]
    for text in above:
        groups.append(text or groups[-1])
    return groups[1:]


def _role_in_group(header: str, group: str) -> str:
    role = role_of(header)
    stat = role.removesuffix(UNSURE)
    if stat not in (*AVERAGE_OF, *AVERAGE_OF.values(), "games", "minutes", "ft_pct", "ft", "fta"):
        return role
    if _OTHER_GROUP.search(group):
        return ""
    if "career" in group.lower():
        return f"career_{stat}" if stat in AVERAGE_OF else ""
    return role


def _take_body(
    layout: Layout, header: list[str], roles: list[str], numbers: list[int], rows: list[list[str]], sheet: Sheet
) -> None:
    named = [place for place, role in enumerate(roles) if role]
    width = max((place + 1 for place, text in enumerate(header) if text), default=len(header))
    sections, other_columns, overflowing = Sections(layout.title, roles), False, []
    layout.leagues, unreported = sections.leagues, None

    def is_header(row: list[str]) -> bool:
        return len(named) > 1 and bool(role_of(row[named[-1]])) and known_headers(row) > 1

    def above_a_header(at: int) -> bool:
        return is_header(next((row for row in rows[at + 1 : at + 4] if not title_in(row)), [""] * len(header)))

    for at, (number, row) in enumerate(zip(numbers, rows, strict=True)):
        if is_header(row):
            sheet.skipped["Repeated headers"].append(number)
            if other_columns := any(role_of(row[place]) != role_of(header[place]) for place in named):
                why = "A second table starts here, with other columns. Import it by itself."
                sheet.problems.append(Note(number, why))
                unreported = None
        elif (title := title_in(row)) and sections.enter(number, title, above_a_header=above_a_header(at)):
            why = f"A second table starts here, under “{title[:60]}”. Import it by itself."
            unreported = Note(number, why) if sections.is_another_table else None
        elif other_columns or sections.aside:
            sheet.skipped["Under a header with other columns" if other_columns else sections.aside].append(number)
            # A dated remark at the foot of the sheet has no rows under it.
            if unreported and (not title or len(named) < 2):
                sheet.problems.append(unreported)
                unreported = None
        else:
            if width < len(row) and any(row[width:]) and not _rejoin_suffix(row, roles):
                overflowing.append(len(layout.rows))
            layout.numbers.append(number)
            layout.rows.append(row)
    # An unquoted comma moves every later cell to the right. A remark beside the table moves nothing.
    for place in reversed(overflowing if len(overflowing) * 2 <= len(layout.rows) else []):
        if re.fullmatch(r"[\d.,%]+", layout.rows[place][width]) or len(named) < 4:
            why = "The row has more cells than the header. A comma inside a cell needs quotation marks around it."
            sheet.problems.append(Note(layout.numbers.pop(place), why, f"Column {_letter(width)}"))
            del layout.rows[place]


def _rejoin_suffix(row: list[str], roles: list[str]) -> bool:
    """Mends the row of “Gary Trent, Jr.”, written without quotation marks."""
    for place, role in enumerate(roles[:-1]):
        if role in ("player", "last_name") and re.fullmatch(r"[JS]r\.?|II|III|IV", row[place + 1]):
            row[place:] = [f"{row[place]} {row[place + 1]}", *row[place + 2 :], ""]
            return True
    return False


def _guess_unnamed(layout: Layout) -> None:
    """A team page leaves its names without a header, and a short checklist may have no header at all."""
    if layout.has("player", "last_name") or not (layout.has_header or len(layout.columns) <= 3):
        return
    unnamed = [(place, column) for place, column in enumerate(layout.columns) if not column.header]

    def mostly(place: int, pattern: re.Pattern[str]) -> bool:
        cells = [row[place] for row in layout.rows[:100]]
        return sum(bool(pattern.fullmatch(cell[:120])) for cell in cells) > len(cells) * 0.7

    numbered_name = re.compile(rf"(#?\d+[.)]? )?{_NAME.pattern}")
    names = [column for place, column in unnamed if mostly(place, numbered_name)]
    for column, role in zip(names, ["player"] if layout.has_header else ["player", "team"], strict=False):
        column.role = role
    if names and not layout.has_header and mostly(0, _CARD_NUMBER):
        layout.columns[0].role = "number"


def _apply(told: Mapping[str, str], layout: Layout) -> None:
    for name, role in told.items():
        if role not in (*LABELS, IGNORED):
            raise Refusal(f"“{role}” is not a role for a column. The roles are {IGNORED}, {', '.join(LABELS)}.")
        by_header = (column for column in layout.columns if column.header.casefold() == name.casefold())
        by_letter = (column for column in layout.columns if column.letter == name.removeprefix("@").upper())
        column = next(by_header, None) or next(by_letter, None)
        if column is None:
            raise Refusal(f"The sheet has no column called “{name}”.")
        column.role = "" if role == IGNORED else role
        column.told = True


def _letter(place: int) -> str:
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
