"""Finding a results sheet's header, and what each column holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cards.names import name_key
from cards.sheets.reader import tables_in
from rules.errors import Refusal

Rows = list[tuple[int, list[str]]]

_FIRST = "gm|gm ?1|gm a|player|player ?1|player a|p1|home|home gm|team ?1|my|me|name|you|your"
_SECOND = "opponents?|opp|gm ?2|gm b|player ?2|player b|p2|away|away gm|visitor|team ?2|their|vs|versus|against|rival"
_WINS = "wins|score|games|games won"
HEADINGS = {
    "date": "date|played|played on|played at|date played|(series|game|match) date|when|timestamp|date time|datetime",
    "weekday": "day",
    "gm": f"({_FIRST})( name)?",
    "opponent": f"({_SECOND})( name)?",
    "winner": "winner|won by",
    "loser": "loser",
    "score": "score|series score|final score|final",
    "result": "result|outcome|w l|win loss",
    "wins_0": f"({_FIRST}|winners?) ({_WINS})|({_WINS}) ?(1|a|for)|wins|won|games won|w",
    "wins_1": f"({_SECOND}|losers?) ({_WINS})|({_WINS}) ?(2|b|against)|losses|lost|games lost|l",
    "points_0": f"({_FIRST}) points",
    "points_1": f"({_SECOND}) points",
    "format": "format|mode|deck format",
    "game": "game",
    "deck_0": f"deck|({_FIRST}|winners?) deck|deck ?(1|a)",
    "deck_1": f"({_SECOND}|losers?) deck|deck ?(2|b)",
    "note": "notes?|comments?|remarks?",
    "kind": "kind",
    "ending": "ending",
    **{f"game_{number}": f"(game|g) ?{number}" for number in range(1, 8)},
}
USUAL_ORDER = ("date", "gm", "opponent", "score", "format")
LOOKS_LIKE_A_RESULT = re.compile(r"\d+[-/.]\d+[-/.]\d+\n\D[^\n]*\n\D[^\n]*\n\d+ ?[-–:] ?\d+(\n|$)")
HEADER_WITHIN = 30


@dataclass(frozen=True)
class Sheet:
    header: list[str]
    places: dict[str, int]
    rows: Rows

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row by its columns' meanings. A ditto mark stands for the cell above."""
        above: dict[str, str] = {}
        for number, cells in self.rows:
            if cells != self.header:
                row = {name: cells[place] for name, place in self.places.items()}
                above = {name: above.get(name, "") if cell in ('"', "''", "〃") else cell for name, cell in row.items()}
                yield number, above


def find_sheets(content: bytes) -> dict[str, Sheet]:
    """Every worksheet that holds results, by its name: people keep one to a year, or to an opponent."""
    tables = {name: table for name, load in tables_in(content).items() if not (table := load()).empty}
    if not tables:
        raise Refusal("The file is empty.")
    rows = {name: list(zip(table.index, table.to_numpy().tolist(), strict=True)) for name, table in tables.items()}
    sheets = {name: sheet for name in rows if (sheet := _sheet(rows[name]))}
    if sheets:
        return sheets
    tops = [cells for listed in rows.values() for _, cells in listed[:HEADER_WITHIN]]
    missing = min((_missing(_places(cells)) for cells in tops), key=len)
    raise Refusal(
        f"No column is headed {' or '.join(missing)}. A sheet of results starts like Date,GM,Opponent,Score,Format."
    )


def _sheet(rows: Rows) -> Sheet | None:
    for place, (number, cells) in enumerate(rows[:HEADER_WITHIN]):
        places = _places(cells)
        if not _missing(places):
            _require_distinct(number, cells, rows[place + 1 :])
            return Sheet(cells, places, rows[place + 1 :])
    if LOOKS_LIKE_A_RESULT.match("\n".join(rows[0][1])):
        return Sheet([], dict(zip(USUAL_ORDER, range(len(rows[0][1])), strict=False)), rows)
    return None


def _meaning(heading: str) -> str | None:
    key = name_key(re.sub(r"\(.*\)|['’]s\b", "", heading[:80]))
    return next((name for name, pattern in HEADINGS.items() if re.fullmatch(pattern, key)), None)


def _places(cells: Sequence[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, cell in enumerate(cells):
        if name := _meaning(cell):
            places.setdefault(name, place)
    for name, stand_in in (("date", "weekday"), ("score", "result")):
        if name not in places and stand_in in places and (name == "date" or "wins_0" not in places):
            places[name] = places.pop(stand_in)
    if "opponent" not in places and {"winner", "loser"} <= places.keys():
        places["gm"], places["opponent"] = places["winner"], places["loser"]
    return places


def _missing(places: dict[str, int]) -> list[str]:
    scored = "score" in places or {"wins_0", "wins_1"} <= places.keys()
    found = {"Date": "date" in places, "Opponent": "opponent" in places, "Score": scored}
    return [heading for heading, present in found.items() if not present]


def _require_distinct(number: int, header: Sequence[str], body: Rows) -> None:
    for name in ("date", "gm", "opponent", "score"):
        places = [place for place, cell in enumerate(header) if _meaning(cell) == name]
        if any(len({cells[place] for place in places} - {""}) > 1 for _, cells in body):
            headings = " and ".join(f"“{header[place]}”" for place in places)
            raise Refusal(
                f"Row {number} has two columns for one thing: {headings}. Rename or delete one. "
                "A score in two columns is headed GM wins and Opponent wins."
            )
