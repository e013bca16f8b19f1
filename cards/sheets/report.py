from collections import Counter
from dataclasses import asdict, dataclass, field
from itertools import islice
from typing import Any

from cards.sheets.meaning.sheet import LineRow, Note, Sheet

NEW, CHANGED, UNCHANGED = "new", "changed", "unchanged"
MOST_LISTED = 1000
MOST_CHANGES_LISTED = 200
_ROWS_SHOWN = 8


@dataclass
class Report:
    """What an import did; or, in a preview, a dry run or a refusal, what it would do."""

    sheet: Sheet
    unlinked: list[Note] = field(default_factory=list)
    changes: list[Note] = field(default_factory=list)
    line_counts: Counter[str] = field(default_factory=Counter)
    card_counts: Counter[str] = field(default_factory=Counter)
    new_players: int = 0
    sets: list[int] = field(default_factory=list)
    offers: set[str] = field(default_factory=set)  # options that would make a difference to this sheet
    decks: list[dict[str, Any]] = field(default_factory=list)
    private_decks: int = 0
    id: int | None = None
    saved: bool = False
    refusal: str = ""

    @property
    def lines(self) -> list[LineRow]:
        return self.sheet.lines

    @property
    def problems(self) -> list[Note]:
        return self.sheet.problems

    def changed(self, row: int, what: str, before: dict[str, Any], after: dict[str, Any]) -> None:
        if len(self.changes) < MOST_CHANGES_LISTED:
            steps = (f"{label_of(name)} {_shown(before[name])} → {_shown(value)}" for name, value in after.items())
            self.changes.append(Note(row, f"{what}: {', '.join(steps)}"))

    @property
    def summary(self) -> str:
        parts = [f"Read as a {self.sheet.reading.kind}."] if self.sheet.reading.kind else []
        for what, counts in (("Season lines", self.line_counts), ("Cards", self.card_counts)):
            if counts:
                told = ", ".join(f"{counts[how]:,} {how}" for how in (NEW, CHANGED, UNCHANGED))
                parts.append(f"{what}: {told}.")
        if self.new_players:
            parts.append(f"New players: {self.new_players:,}.")
        if self.sheet.whole_seasons:
            parts.append(f"Seasons covered for the whole league: {len(self.sheet.whole_seasons)}.")
        return " ".join(parts)

    def as_json(self, *, with_lines: bool = False) -> dict[str, Any]:
        sheet, most = self.sheet, None if with_lines else MOST_LISTED
        years = [line.year for line in sheet.lines]
        report = {
            "kind": sheet.reading.kind,
            "saved": self.saved,
            "summary": self.summary,
            "refusal": self.refusal,
            "question": sheet.question.option if sheet.question else "",
            "reading": asdict(sheet.reading) | {"years": [min(years), max(years)] if years else []},
            "notes": sheet.notes,
            "offers": sorted(self.offers),
            "counts": {
                "lines": dict(self.line_counts),
                "cards": dict(self.card_counts),
                "players": self.new_players,
                "changes": self.line_counts[CHANGED] + self.card_counts[CHANGED],
                "problems": len(sheet.problems),
                "unlinked": len(self.unlinked),
            },
            "sets": self.sets,
            "problems": [asdict(note) for note in sheet.problems[:most]],
            "unlinked": [asdict(note) for note in self.unlinked[:most]],
            "changes": [asdict(note) for note in self.changes],
            "skipped": [{"why": why, "count": len(rows), "rows": rows[:10]} for why, rows in sheet.skipped.items()],
            "decks": self.decks,
            "private_decks": self.private_decks,
        }
        if with_lines:
            return report | {"lines": [line.as_json() for line in sheet.lines], "cards": self._cards(None)}
        first = [line.as_json() for line in sheet.lines[:_ROWS_SHOWN]]
        return report | {"sample": self._cards(_ROWS_SHOWN) or first}

    def _cards(self, most: int | None) -> list[dict[str, Any]]:
        return [card.as_json() for card in islice(self.sheet.cards, most)]


def label_of(name: str) -> str:
    labels = {"ft_pct": "FT%", "tier_ppg": "print-year PPG"}
    return labels.get(name) or (name.upper() if name.endswith("pg") else name.replace("_", " "))


def _shown(value: object) -> str:
    return "blank" if value is None or value == "" else {"True": "yes", "False": "no"}.get(str(value), str(value))
