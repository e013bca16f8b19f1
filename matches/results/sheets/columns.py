"""Finding each worksheet's header, and what each of its columns holds."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from accounts.guests import name_key
from cards.sheets.reader import tables_in
from matches.results.sheets.dates import looks_like_a_date
from matches.results.sheets.headings import gm_named_by, meaning_of
from matches.results.sheets.report import Column
from matches.results.sheets.scores import read_score, whole_number
from rules.errors import Refusal

Rows = list[tuple[int, list[str]]]
Record = dict[str, str]

USUAL_ORDER = ("date", "gm", "opponent", "score", "format")
HEADER_WITHIN, MOST_COLUMNS, SAMPLE = 30, 100, 50
_DITTO = ('"', "''", "〃")
_NOTHING = {"-", "–", "—", "n/a", "#n/a", "null", "\\n", "?"}
_NOTHING_TO_A_PROGRAM = ("NaN", "None", "NA")  # in this case only, since Nan is a name


@dataclass
class Sheet:
    name: str
    number: int  # of its header's row, or of its first
    header: list[str]
    rows: Rows
    told: Mapping[str, str]
    places: dict[str, int] = field(default_factory=dict)
    gms: dict[int, str] = field(default_factory=dict)  # the columns that are headed by a GM's name
    rivals: tuple[str, ...] = ()  # the two names of a sheet that gives only each winner

    @property
    def missing(self) -> list[str]:
        found = {
            "Date": "date" in self.places,
            "Opponent": "opponent" in self.places or self.gms or self.rivals,
            "Score": "score" in self.places or self.gms or {"wins_0", "wins_1"} <= self.places.keys(),
        }
        return [heading for heading, present in found.items() if not present]

    @property
    def seems_to_hold_results(self) -> bool:
        sample = self.rows[:SAMPLE]
        dated = sum(any(map(looks_like_a_date, cells)) for _, cells in sample)
        return bool(sample) and (len(self.missing) < 2 or (len(self.header) > 2 and 2 * dated >= len(sample)))

    def cells(self, place: int) -> list[str]:
        return [cells[place] for _, cells in self.rows if not _is_blank(cells[place])]

    def holds_figures(self, place: int) -> bool:
        sample = self.cells(place)[:SAMPLE]
        return 2 * sum(whole_number(cell) is not None for cell in sample) > len(sample)

    def columns(self) -> list[Column]:
        holds = {place: name for name, place in reversed(self.places.items())} | dict.fromkeys(self.gms, "own_wins")
        filled = ((place, cells[0]) for place in range(len(self.header)) if (cells := self.cells(place)))
        return [Column(self.header[place], holds.get(place, ""), example[:40]) for place, example in filled]

    def records(self) -> Iterator[tuple[int, Record]]:
        """Each row by its columns' meanings. A ditto mark stands for the cell above."""
        above = [""] * len(self.header)
        for number, typed in self.rows:
            cells = ["" if _is_blank(cell) else cell for cell in typed]
            above = [over if cell in _DITTO else cell for cell, over in zip(cells, above, strict=True)]
            yield number, {name: above[place] for name, place in self.places.items()} | self._implied(above)

    def _implied(self, cells: Sequence[str]) -> Record:
        if self.rivals:
            winner = cells[self.places["winner"]]
            loser = next(name for name in self.rivals if name_key(name) != name_key(winner))
            return {"gm": winner, "opponent": loser if winner else ""}
        if not self.gms:
            return {}
        playing = [place for place in self.gms if cells[place] or len(self.gms) == 2]
        if len(playing) != 2:
            return {"gm": "", "opponent": "", "wins_0": " ".join(cells[place] for place in playing), "wins_1": ""}
        one, other = playing
        return {"gm": self.gms[one], "opponent": self.gms[other], "wins_0": cells[one], "wins_1": cells[other]}


def find_sheets(content: bytes, told: Mapping[str, str]) -> list[Sheet]:
    """Every worksheet that holds anything: people keep one to a year, or to an opponent."""
    tables = {name: table for name, load in tables_in(content).items() if not (table := load()).empty}
    if not tables:
        raise Refusal("The file is empty.")
    sheets = []
    for name, table in tables.items():
        rows = list(zip(map(int, table.index), table.iloc[:, :MOST_COLUMNS].to_numpy().tolist(), strict=True))
        sheets.append(_sheet(name if len(tables) > 1 else "", rows, told))
    return sheets


def _sheet(name: str, rows: Rows, told: Mapping[str, str]) -> Sheet:
    def likeness(place: int) -> tuple[int, int]:
        cells = rows[place][1]
        known = {told.get(cell) or meaning_of(cell) for cell in cells} - {""}
        return (len(known), sum(map(bool, cells))) if sum(map(bool, cells)) > 1 else (0, 0)

    start = max(range(len(rows[:HEADER_WITHIN])), key=likeness)
    number, cells = rows[start]
    if likeness(start)[0] < 2 and any(map(looks_like_a_date, cells)):
        sheet = Sheet(name, rows[0][0], [_lettered(place) for place in range(len(cells))], rows, told)
        meanings = [*(USUAL_ORDER if _in_usual_order(cells) else ()), *[""] * len(cells)]
    else:
        again = [cell.casefold() for cell in cells]
        body = [row for row in rows[start + 1 :] if [cell.casefold() for cell in row[1]] != again]
        sheet = Sheet(name, number, [cell[:80] or _lettered(place) for place, cell in enumerate(cells)], body, told)
        meanings = [meaning_of(cell) for cell in cells]
    _place(sheet, [told.get(heading, meaning) for heading, meaning in zip(sheet.header, meanings, strict=False)])
    return sheet


def _is_blank(cell: str) -> bool:
    return not cell or cell.casefold() in _NOTHING or cell in _NOTHING_TO_A_PROGRAM


def _lettered(place: int) -> str:
    return f"Column {chr(ord('A') + place) if place < 26 else place + 1}"


def _in_usual_order(cells: Sequence[str]) -> bool:
    with suppress(Refusal, IndexError):
        read_score(cells[3])
        return looks_like_a_date(cells[0]) and not any(cell[0].isdecimal() for cell in cells[1:3])
    return False


def _place(sheet: Sheet, meanings: list[str]) -> None:
    chosen = {sheet.told.get(heading) for heading in sheet.header}
    for place, heading in enumerate(sheet.header):
        if meanings[place] in chosen and heading not in sheet.told:
            meanings[place] = ""
    _split_score(sheet, meanings)
    places = sheet.places
    for place, name in enumerate(meanings):
        if name and (name not in places or not sheet.cells(places[name])):
            places[name] = place
    for name, stand_in in (("date", "timestamp"), ("date", "weekday"), ("score", "result")):
        if name not in places and stand_in in places and (name == "date" or "wins_0" not in places):
            places[name] = places.pop(stand_in)
    if "opponent" not in places:
        _find_opponents(sheet, meanings)
    if not sheet.missing:
        _require_distinct(sheet, meanings)


def _split_score(sheet: Sheet, meanings: list[str]) -> None:
    """A score in two columns of figures, under “Score” twice, under one merged “Score”, or under “For, Against”."""
    for place, name in enumerate(meanings):
        if name == "opponent" and "wins_0" in meanings and "wins_1" not in meanings and sheet.holds_figures(place):
            meanings[place] = "wins_1"
    scores = [place for place, name in enumerate(meanings) if name == "score"]
    if len(scores) == 1 and _lettered(scores[0] + 1) in sheet.header and not meanings[scores[0] + 1]:
        scores.append(scores[0] + 1)
    if len(scores) == 2 and all(map(sheet.holds_figures, scores)):
        sides = [name for name in meanings if name in ("gm", "opponent")]
        first, second = reversed(scores) if sides == ["opponent", "gm"] else scores
        meanings[first], meanings[second] = "wins_0", "wins_1"


def _find_opponents(sheet: Sheet, meanings: Sequence[str]) -> None:
    places = sheet.places
    if {"winner", "loser"} <= places.keys():
        places["gm"], places["opponent"] = places["winner"], places["loser"]
        return
    named = {
        place: name
        for place, heading in enumerate(sheet.header)
        if heading not in sheet.told and heading != _lettered(place)
        if (name := gm_named_by(heading)) and sheet.holds_figures(place)
    }
    pairs = sum(sum(whole_number(cells[place]) is not None for place in named) == 2 for _, cells in sheet.rows)
    # A column of other words may well be the opponents, under a heading that is not known.
    unknown = any(not name and place not in named and _holds_words(sheet, place) for place, name in enumerate(meanings))
    if 2 * pairs > len(sheet.rows) and not unknown:
        sheet.gms = named
        sheet.places = {name: place for name, place in places.items() if place not in named}
    elif "winner" in places and "gm" not in places and not unknown:
        winners = {name_key(name): name for name in reversed(sheet.cells(places["winner"])) if name not in _DITTO}
        sheet.rivals = tuple(winners.values()) if len(winners) == 2 else ()


def _holds_words(sheet: Sheet, place: int) -> bool:
    return sheet.header[place] not in sheet.told and bool(sheet.cells(place)) and not sheet.holds_figures(place)


def _require_distinct(sheet: Sheet, meanings: Sequence[str]) -> None:
    for name in ("date", "gm", "opponent", "score"):
        places = [place for place, meaning in enumerate(meanings) if meaning == name]
        if len(places) > 1 and any(len({cells[place] for place in places} - {""}) > 1 for _, cells in sheet.rows):
            headings = " and ".join(f"“{sheet.header[place]}”" for place in places)
            raise Refusal(f"Row {sheet.number} has two columns for one thing: {headings}. Rename or delete one.")
