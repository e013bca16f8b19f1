"""What a sheet says, before the catalogue is consulted."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from cards.models import TeamName
from cards.models.base import AVERAGES, LINE_FIELDS
from cards.seasons import NBA, season_name
from rules.errors import Refusal

# An id that tells people apart within one sheet, and means nothing outside it.
LOCAL = "local"


class Question(Refusal):
    """The sheet cannot be read until one of the options is given."""

    def __init__(self, option: str, message: str, *, hint: bool = True) -> None:
        super().__init__(message)
        self.option, self.hint = option, hint  # without `hint`, the option is only a suspect


class BadCell(Refusal):
    def __init__(self, role: str, message: str) -> None:
        super().__init__(message)
        self.role = role


@dataclass(frozen=True)
class Note:
    row: int
    message: str
    column: str = ""


class Person(NamedTuple):
    name: str
    external_id: tuple[str, str] | None = None  # (scheme, value)


class Figures(NamedTuple):
    """Named as a SeasonLine's fields are."""

    games: int | None = None
    ppg: Decimal | None = None
    apg: Decimal | None = None
    rpg: Decimal | None = None
    spg: Decimal | None = None
    bpg: Decimal | None = None
    ft_pct: Decimal | None = None
    points: int | None = None
    assists: int | None = None
    rebounds: int | None = None
    steals: int | None = None
    blocks: int | None = None

    @property
    def authority(self) -> tuple[int, bool]:
        return self.games or 0, self.points is not None

    @property
    def averages(self) -> tuple[Decimal | None, ...]:
        return self.ppg, self.apg, self.rpg, self.spg, self.bpg

    @property
    def totals(self) -> tuple[int | None, ...]:
        return self.points, self.assists, self.rebounds, self.steals, self.blocks


def _plain(fields: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {name: float(value) if isinstance(value, Decimal) else value for name, value in fields}


@dataclass(slots=True, eq=False)
class LineRow:
    row: int
    person: Person
    year: int
    league: str
    teams: str  # keys, with spaces between them
    figures: Figures
    born: int | None = None
    team_text: str = ""
    attempts: Decimal | None = None  # free throws in the whole stint, by which its FT% is weighed
    stints: tuple["LineRow", ...] = ()  # where the line was worked out from them

    def as_json(self) -> dict[str, Any]:
        plain = _plain(zip(LINE_FIELDS, self.figures, strict=False))
        season = season_name(self.year, self.league)
        return {"player": self.person.name, "season": season, "league": self.league, **plain}


@dataclass(slots=True, eq=False)
class CardRow:
    row: int
    person: Person
    set_name: str
    year: int
    number: str = ""
    team: TeamName | None = None
    fields: dict[str, Any] = field(default_factory=dict)  # only those that the sheet has columns for
    league: str = NBA
    card_id: int | None = None  # in an export
    any_sport: bool = False  # nothing in its row says that it is a basketball card

    @property
    def has_figures(self) -> bool:
        return any(self.fields.get(name) is not None for name in AVERAGES.values())

    def as_json(self) -> dict[str, Any]:
        card = {"player": self.person.name, "set": self.set_name, "number": self.number, "team": str(self.team or "")}
        return card | _plain(self.fields.items())


@dataclass
class Column:
    letter: str
    header: str
    role: str
    samples: list[str]
    told: bool = False  # a person gave its role


@dataclass
class Reading:
    """How the sheet was understood. Each part answers to the option of the same name."""

    kind: str = ""
    season: str = ""
    set: str = ""
    league: str = NBA
    bare_year: str = ""
    complete: bool = False
    columns: list[Column] = field(default_factory=list)
    worksheet: str = ""
    worksheets: list[str] = field(default_factory=list)
    subsets: list[str] = field(default_factory=list)
    suggestion: str = ""  # a likely answer to the question


@dataclass
class Sheet:
    reading: Reading = field(default_factory=Reading)
    lines: list[LineRow] = field(default_factory=list)
    cards: list[CardRow] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))  # why, and the rows
    whole_seasons: set[tuple[int, str]] = field(default_factory=set)
    whole_careers: bool = False
    aliases: dict[Person, list[str]] = field(default_factory=dict)
    question: Question | None = None

    def copy(self) -> "Sheet":
        """For a plan to add its own problems and notes to, since it may have to be made twice."""
        skipped = defaultdict(list, {why: rows[:] for why, rows in self.skipped.items()})
        return replace(self, problems=self.problems[:], notes=self.notes[:], skipped=skipped)

    def note(self, text: str) -> None:
        if text not in self.notes and len(self.notes) < 30:
            self.notes.append(text)
