"""A sheet of PICKUP cards, with a row for each."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cards.names import name_key
from cards.pickup import cells
from cards.sheets.reader import tables_in
from cards.sheets.reader.limits import ROWS_ABOVE_THE_DATA
from rules.errors import Refusal
from rules.pickup.cards import Card
from rules.pickup.zones import show_zones

MOST_CARDS = 500
MOST_BYTES = 2 * 2**20
HEADER = {
    "name": "Name",
    "value": "Value",
    "offense": "Offense",
    "defense": "Defense",
    "zones": "Shot Zones",
    "abilities": "Abilities",
}
_REQUIRED = ("name", "offense", "defense", "zones")
_TITLES = {
    "name": re.compile(r"(player|card|playercard)?name|player|playercard"),
    "value": re.compile(r"(player|card)?val(ue)?|pv|cost"),
    "offense": re.compile(r"o|off|offen[sc]e|offensive(value|rating)?"),
    "defense": re.compile(r"d|def|defen[sc]e|defensive(value|rating)?"),
    "zones": re.compile(r"(shot|shooting)?zones?|shots?"),
    "abilities": re.compile(r"(special)?(abilit(y|ies)|skills?)\d?|specials?\d?"),
}
_ZONES_ALONE = re.compile(r"\d\d?( ?[-–] ?\d\d?)?")


class Remark(NamedTuple):
    row: int
    message: str


@dataclass
class Reading:
    cards: list[Card] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)


def rows_of(cards: Iterable[Card]) -> list[Sequence[object]]:
    """What `read_sheet` reads."""
    rows = [
        (
            one.name,
            one.value,
            one.offense,
            one.defense,
            show_zones(one.zones),
            ", ".join(a.label for a in one.abilities),
        )
        for one in cards
    ]
    return [list(HEADER.values()), *rows]


def read_sheet(content: bytes | str) -> Reading:
    """Reads the first table that has the columns."""
    if len(content) > MOST_BYTES:
        raise Refusal(f"A sheet of PICKUP cards may be up to {MOST_BYTES // 2**20} MB.")
    fewest_missing, has_rows = list(_REQUIRED), False
    for load in tables_in(content).values():
        table = load()
        rows = list(zip(table.index.tolist(), table.to_numpy().tolist(), strict=True))
        has_rows |= bool(rows)
        for place, (number, row) in enumerate(rows[:ROWS_ABOVE_THE_DATA]):
            columns = list(map(_column, row))
            missing = [name for name in _REQUIRED if name not in columns]
            if not missing:
                return _Sheet(number, row).read(rows[place + 1 :])
            fewest_missing = min(fewest_missing, missing, key=len)
    if not has_rows:
        raise Refusal("The file is empty.")
    wanted = " or ".join(HEADER[name] for name in fewest_missing)
    raise Refusal(f"No column is headed {wanted}. The first row should be: {', '.join(HEADER.values())}.")


def _column(title: str) -> str:
    key = name_key(re.sub(r"\(.*\)", "", title[:60])).replace(" ", "")
    return next((name for name, pattern in _TITLES.items() if pattern.fullmatch(key)), "")


def _read_card(given: dict[str, str]) -> Card:
    """Its refusal names every cell that is at fault."""
    fields, faults = {}, []
    for name, read in cells.READERS.items():
        try:
            fields[name] = read(given[name])
        except Refusal as refusal:
            faults.append(str(refusal))
    if faults:
        raise Refusal(" ".join(faults))
    return Card(**fields)


class _Sheet:
    def __init__(self, number: int, header: list[str]) -> None:
        self.header, self.reading = header, Reading()
        self.width = max(place for place, title in enumerate(header) if title) + 1
        self.columns = list(map(_column, header[: self.width]))
        for name, count in Counter(self.columns).items():
            if name not in ("", "abilities") and count > 1:
                raise Refusal(f"{count} columns are headed {HEADER[name]}. Keep one.")
        if unread := [title[:40] for title, name in zip(header, self.columns, strict=False) if title and not name]:
            self.reading.notes.append(Remark(number, f"These columns were not read: {', '.join(unread[:10])}."))

    def read(self, rows: list[tuple[int, list[str]]]) -> Reading:
        reading, seen = self.reading, dict[str, int]()
        for number, row in rows:
            if row == self.header:
                continue
            if len(reading.cards) + len(reading.problems) + len(reading.notes) > 4 * MOST_CARDS:
                break
            try:
                card = self._card(number, row)
            except Refusal as refusal:
                reading.problems.append(Remark(number, str(refusal)))
                continue
            if card:
                reading.cards.append(card)
                if (first := seen.setdefault(card.name.casefold(), number)) != number:
                    reading.notes.append(Remark(number, f"{card.name} is also in row {first}. Both are kept."))
        else:
            if len(reading.cards) <= MOST_CARDS:
                return reading
        raise Refusal(f"A set may have up to {MOST_CARDS} cards.")

    def _card(self, number: int, row: list[str]) -> Card | None:
        given = self._by_column(row)
        is_a_total = name_key(given["name"]) in ("total", "totals", "sum", "average") and not given["zones"].count("-")
        if is_a_total or not any(given[name] for name in ("offense", "defense", "zones")):
            self.reading.notes.append(
                Remark(number, f"“{next(filter(None, row))[:40]}” is not a card, and was left out.")
            )
            return None
        card = _read_card(given)
        if cells.is_a_date(given["zones"]):
            note = f"The Shot Zones had become a date, {given['zones']}, and were read as {show_zones(card.zones)}."
            self.reading.notes.append(Remark(number, note))
        return card

    def _by_column(self, row: list[str]) -> dict[str, str]:
        """In a CSV typed without quotation marks, `5-8, 11` and `Dimer, High IQ` spill into the next cells."""
        row, zones = list(row), self.columns.index("zones")
        if self.columns[zones + 1 : zones + 2] in ([], ["abilities"]):
            while zones + 1 < len(row) and _ZONES_ALONE.fullmatch(row[zones + 1]):
                row[zones] += f", {row.pop(zones + 1)}"
        if any(row[self.width :]) and self.columns[-1] != "abilities":
            raise Refusal('It has more cells than the header. Put quotation marks around a list: "5-8, 11".')
        given = dict.fromkeys(HEADER, "")
        for name, cell in zip([*self.columns, *["abilities"] * len(row)], row, strict=False):
            if name and not (name == "abilities" and cells.is_blank(cell)):
                given[name] = f"{given[name]}, {cell}" if given[name] else cell
        return given
