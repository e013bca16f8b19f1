"""What an import is told, and what it reports."""

from dataclasses import dataclass, field, replace
from datetime import date

from django.template.defaultfilters import pluralize

DATE_ORDERS = ("dmy", "mdy", "ymd")
SCORE_ORDERS = ("month-day", "day-month")
# The options that answer a question, besides `year`, and the answers that each takes.
ANSWERS = {
    "date_order": DATE_ORDERS,
    "score_order": SCORE_ORDERS,
    "blank_dates": ("above", "missing"),
    "near_repeats": ("same", "another"),
    "fixtures_from": ("season", "any"),
}
AS_GUEST, AS_ME = "guest", "me"


@dataclass(frozen=True)
class Options:
    game: str = ""
    date_order: str = ""
    score_order: str = ""  # for scores that a spreadsheet turned into dates
    year: str = ""  # of the first date, where no date has one
    blank_dates: str = ""
    near_repeats: str = ""
    fixtures_from: str = ""
    columns: dict[str, str] = field(default_factory=dict)  # a heading: what it holds, or "" to pass it over
    names: dict[str, str] = field(default_factory=dict)  # a name: "guest", "me", "@" and a member, or another name
    mended: dict[str, dict[str, str]] = field(default_factory=dict)  # a problem's `place`: its cells, typed again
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
    sheet: str = ""


class Ambiguous(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(frozen=True)
class Note:
    row: int
    message: str
    sheet: str = ""  # its worksheet, where the file has several
    cells: dict[str, str] = field(default_factory=dict)  # those that may be typed again

    @property
    def place(self) -> str:
        return place_of(self.sheet, self.row)


def place_of(sheet: str, row: int) -> str:
    return f"{sheet}!{row}" if sheet else str(row)


@dataclass(frozen=True)
class Column:
    heading: str
    holds: str  # "" if it is not read
    example: str


@dataclass(frozen=True)
class NameReading:
    name: str
    read_as: str  # "you", "member", "guest", "new guest" or "nobody"
    gm: str


@dataclass
class Line:
    row: int
    date: date
    gms: tuple[str, str]
    score: tuple[int, int]
    format: str
    new: bool
    sheet: str = ""
    confirms: bool = False
    resembles: str = ""  # a logged result that is nearly this one
    fixture: str = ""


@dataclass(frozen=True)
class Undone:
    removed: int
    proposed: int

    @property
    def summary(self) -> str:
        waiting = (
            f" Another GM stands behind {self.proposed:,} more, which stay{pluralize(self.proposed, 's,')} "
            "until they agree."
        )
        return f"Undone: {self.removed:,} Series removed.{waiting if self.proposed else ''}"


@dataclass
class Report:
    saved: bool = False
    new: int = 0
    already_logged: int = 0
    confirmed: int = 0
    unconfirmed: int = 0
    fixtures: int = 0
    columns: list[Column] = field(default_factory=list)
    needs_columns: bool = False
    names: list[NameReading] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)
    ignored: list[Note] = field(default_factory=list)
    remarks: list[Note] = field(default_factory=list)
    results: list[Line] = field(default_factory=list)
    refusal: str = ""
    undone: Undone | None = None

    def ask(self, question: Question, row: int, sheet: str) -> None:
        """Each question is put once for the whole file."""
        if all(asked.option != question.option for asked in self.questions):
            self.questions.append(replace(question, row=row, sheet=sheet))

    @property
    def unread(self) -> list[str]:
        return [column.heading for column in self.columns if not column.holds]

    @property
    def summary(self) -> str:
        parts = [f"{self.new:,} Series {'added' if self.saved else 'to add'}"]
        counted = (
            (self.already_logged, "logged before"),
            (self.confirmed, f"of them {'now confirmed' if self.saved else 'to be confirmed'} by this sheet"),
            (self.unconfirmed, "for an opponent to confirm"),
            (self.fixtures, f"fixture{pluralize(self.fixtures)} {'settled' if self.saved else 'to settle'}"),
            (len(self.problems), f"row{pluralize(len(self.problems))} with a problem"),
        )
        return ", ".join(parts + [f"{count:,} {words}" for count, words in counted if count]) + "."
