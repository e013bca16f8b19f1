from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from cards.sheets.rows import LineRow, Note

NEW, CHANGED, UNCHANGED = "new", "changed", "unchanged"


@dataclass
class Report:
    """What an import did; or, after a dry run or a refusal, what it would have done."""

    kind: str
    lines: list[LineRow]
    problems: list[Note]
    unlinked: list[Note] = field(default_factory=list)
    line_counts: Counter[str] = field(default_factory=Counter)
    card_counts: Counter[str] = field(default_factory=Counter)
    new_players: int = 0
    whole_seasons: int = 0
    sets: list[int] = field(default_factory=list)
    saved: bool = False
    refusal: str = ""

    @property
    def summary(self) -> str:
        parts = [f"Read as a {self.kind}."]
        for what, counts in (("Season lines", self.line_counts), ("Cards", self.card_counts)):
            if counts:
                parts.append(
                    f"{what}: " + ", ".join(f"{counts[how]:,} {how}" for how in (NEW, CHANGED, UNCHANGED)) + "."
                )
        if self.new_players:
            parts.append(f"New players: {self.new_players:,}.")
        if self.whole_seasons:
            parts.append(f"Seasons covered for the whole league: {self.whole_seasons}.")
        if not self.saved:
            parts.append("Nothing was saved.")
        return " ".join(parts)

    def as_json(self, *, with_lines: bool = False) -> dict[str, Any]:
        report = {
            "kind": self.kind,
            "saved": self.saved,
            "summary": self.summary,
            "refusal": self.refusal,
            "counts": {"lines": dict(self.line_counts), "cards": dict(self.card_counts), "players": self.new_players},
            "sets": self.sets,
            "problems": [asdict(note) for note in self.problems],
            "unlinked": [asdict(note) for note in self.unlinked],
        }
        return report | {"lines": [line.as_json() for line in self.lines]} if with_lines else report
