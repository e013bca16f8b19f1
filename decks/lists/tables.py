"""A deck as CSV: a row for each card, which repeats the deck's headings so that the rows may be sorted."""

import re

from cards.names import name_key
from cards.sheets.reader import read_table
from cards.sheets.writer import write_table
from decks.lists.drafts import Draft, headings_of
from decks.lists.structured import line_of
from decks.plans import Plan
from rules.errors import Refusal

_CARD = ("Number", "Player", "Set", "Star", "Card id")
_DECK = {
    "Deck": "name",
    "Format": "format",
    "Deck set": "set",
    "Deck team": "team",
    "Deck year": "year",
    "Rules": "rules",
}
_SYNONYMS = {"name": "player", "player name": "player", "card": "player", "no": "number", "card number": "number"}
_COLUMNS = {name_key(column) for column in (*_CARD, *_DECK)} | {"team", "year"}
_TITLE_ROWS = 12


def write_csv(plan: Plan) -> bytes:
    headings = headings_of(plan)
    cards = [[it.number, it.name, it.set.name, "yes" if it == plan.star else "", it.pk] for it in plan.cards]
    rows = [[*card, *(headings.get(key) for key in _DECK.values())] for card in cards or [[""] * len(_CARD)]]
    return write_table([[*_CARD, *_DECK], *rows], "csv")


def _columns(cells: list[str]) -> list[str]:
    return ["number" if cell.strip() == "#" else _SYNONYMS.get(name_key(cell), name_key(cell)) for cell in cells]


def _is_header(cells: list[str]) -> bool:
    columns = set(_columns(cells))
    return "player" in columns and len(columns & _COLUMNS) > 1


def is_table(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip()]
    return any(_is_header(re.split(r"[,;\t|]", line)) for line in lines[:_TITLE_ROWS])


def parse_table(text: str) -> Draft:
    table = read_table(text)
    draft, columns = Draft(), []
    for place, cells in zip(table.index, table.to_numpy().tolist(), strict=True):
        if _is_header(cells):
            columns = _columns(cells)
            continue
        row = dict(zip(columns, cells, strict=False))
        for column, key in _DECK.items():
            if (value := row.get(name_key(column))) and name_key(draft.headings.setdefault(key, value)) != name_key(
                value
            ):
                raise Refusal(
                    f"Row {place} gives “{value}” as its {column}, but an earlier one “{draft.headings[key]}”."
                )
        if row.get("player") or row.get("number"):
            star = row.get("star", "").lower() not in ("", "no", "n", "false", "0", "-")
            number = row.get("number", "").removeprefix("#")
            draft.lines.append(line_of(place, row["player"], number, row.get("set", ""), row.get("card id", ""), star))
    if not columns:
        raise Refusal("The table's header cannot be found. It needs a Player column, and one such as Number or Set.")
    if len(sets := {line.set for line in draft.lines}) == 1:
        draft.headings.setdefault("set", sets.pop())
    return draft
