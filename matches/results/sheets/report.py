"""What an import is told, and what it reports."""

from dataclasses import dataclass, field
from datetime import date

from django.template.defaultfilters import pluralize

DATE_ORDERS = ("dmy", "mdy", "ymd")
SCORE_ORDERS = ("month-day", "day-month")
AS_GUEST, AS_ME = "guest", "me"


@dataclass(frozen=True)
class Options:
    game: str = ""
    date_order: str = ""
    score_order: str = ""  # for scores that a spreadsheet turned into dates
    names: dict[str, str] = field(default_factory=dict)  # a name in the sheet: "guest", "me", or "@" and a member
    skip_bad_rows: bool = False
    fill_fixtures: bool = False


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    option: str
    text: str
    choices: list[Choice]
    row: int = 0


class Ambiguous(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(frozen=True)
class Note:
    row: int
    message: str


@dataclass(frozen=True)
class NameReading:
    name: str
    read_as: str  # "you", "member", "guest" or "new guest"
    gm: str


@dataclass(frozen=True)
class Line:
    row: int
    date: date
    gms: tuple[str, str]
    score: tuple[int, int]
    format: str
    new: bool


@dataclass
class Report:
    saved: bool = False
    new: int = 0
    already_logged: int = 0
    unconfirmed: int = 0
    names: list[NameReading] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)
    ignored: list[Note] = field(default_factory=list)
    results: list[Line] = field(default_factory=list)
    refusal: str = ""

    @property
    def summary(self) -> str:
        parts = [f"{self.new:,} Series {'added' if self.saved else 'to add'}"]
        if self.already_logged:
            parts.append(f"{self.already_logged:,} logged before")
        if self.unconfirmed:
            parts.append(f"{self.unconfirmed:,} for an opponent to confirm")
        if self.problems:
            parts.append(f"{len(self.problems):,} row{pluralize(len(self.problems))} with a problem")
        return ", ".join(parts) + "."
