"""Who a row is about."""

import re
from contextlib import suppress

from cards.names import name_key
from cards.sheets.linking.spelling import is_damaged, nba_names, repaired, resemble
from cards.sheets.meaning.layout import Cells, Layout
from cards.sheets.meaning.numbers import BLANKS
from cards.sheets.meaning.sheet import LOCAL, BadCell, Person

SUMMARY = re.compile(
    r"((league|lg|team|grand|season|opponents?|career) )?(totals?|averages?|avg|mean|sum|summary)\b[^a-z]*"
    r"|career|team|opponents?|all( players)?",
    re.IGNORECASE,
)
_BBREF = re.compile(r"[a-z.'_-]{3,8}\d\dw?")
_LAST_FIRST = re.compile(r"([^,]+), ?(?!(?:jr|sr|ii|iii|iv)\b)([^,]+?)(,? (?:jr|sr|ii|iii|iv)\.?)?", re.IGNORECASE)
_REMARK = re.compile(r"\s*\((TW|HOF|R|\d+|(?i:regular(?: season)?))\)$")
_FIRST_ID_OF_THE_2020S = 1_630_000


def tidy_name(text: str) -> str:
    if not text.isascii():
        # UTF-8 that some program took for a code page: JokiÄ‡.
        with suppress(UnicodeError):
            text = b"".join(letter.encode("cp1252", "ignore") or letter.encode("latin-1") for letter in text).decode()
    name = _REMARK.sub("", text.lstrip("* ").rstrip("*†‡^+ ")).replace("''", "'")
    if flipped := _LAST_FIRST.fullmatch(name[:200]):
        name = f"{flipped[2]} {flipped[1].strip()}{(flipped[3] or '').lstrip(',')}"
    return repaired(name) if is_damaged(name) else name


class PersonReader:
    def __init__(self, layout: Layout, whose: str = "") -> None:
        self._whose = whose
        self._seen: dict[tuple[str, str], Person] = {}
        self._numbers_are_nba_ids = self._has_nba_ids(layout)

    def text(self, cells: Cells) -> str:
        if "player" in cells:
            return cells["player"]
        if "last_name" in cells:
            return f"{cells.get('first_name', '')} {cells['last_name']}".strip()
        return self._whose

    def read(self, text: str, cells: Cells) -> Person:
        key = text, cells.get("player_id", "")
        if (person := self._seen.get(key)) is None:
            name, _, attached_id = text.partition("\\")
            if len(name) > 100:
                raise BadCell("player", "The name is longer than 100 characters.")
            if name.lower() in BLANKS or not re.search(r"[^\W\d]", name_key(name)):
                raise BadCell("player", "The row has no player's name.")
            external_id = self._id(key[1] or attached_id) or ((LOCAL, "") if self._whose else None)
            person = self._seen[key] = Person(tidy_name(name), external_id)
        return person

    def _id(self, text: str) -> tuple[str, str] | None:
        text = text.removesuffix(".0")
        if text.lower() in BLANKS:
            return None
        if (found := re.fullmatch(r"(nba)?(\d{1,12})", text)) and (found[1] or self._numbers_are_nba_ids):
            return "nba", found[2]
        return ("bbref", text) if _BBREF.fullmatch(text) else (LOCAL, text.upper())

    def _has_nba_ids(self, layout: Layout) -> bool:
        """A sheet's own 1, 2, 3 must not be taken for NBA.com's ids."""
        sample = [
            (int(text), self.text(cells))
            for _, (_, cells) in zip(range(60), layout.records(), strict=False)
            if re.fullmatch(r"\d{1,12}", text := cells.get("player_id", "").removesuffix(".0"))
        ]
        if not sample:
            return False
        names = nba_names()
        agreeing = sum(
            resemble(names[number], name) if number in names else number > _FIRST_ID_OF_THE_2020S
            for number, name in sample
        )
        return agreeing * 2 > len(sample)
