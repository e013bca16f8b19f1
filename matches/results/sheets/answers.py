"""The preview as a form: what it offers for each column, name and bad row, and what was chosen."""

from dataclasses import dataclass, replace
from difflib import get_close_matches

from django.http import QueryDict

from accounts.models import GM
from matches.results.opponents import usual_opponents
from matches.results.sheets.headings import LABELS
from matches.results.sheets.report import AS_GUEST, AS_ME, Choice, Column, NameReading, Note, Options, Report

MENDED_AT_ONCE, LONGEST_ANSWER = 20, 200
_READ_AS = {"you": "You", "member": "The member {}", "guest": "The guest {}", "nobody": "Nobody on this site"}


@dataclass(frozen=True)
class Menu:
    """Its first choice leaves the reading as it is."""

    field: str
    label: str
    choices: list[Choice]
    help: str = ""


@dataclass(frozen=True)
class Box:
    field: str
    label: str
    value: str


def column_menus(report: Report) -> list[Menu]:
    def choices(column: Column) -> list[Choice]:
        others = {"own_wins": "This GM's wins", "": "Nothing to import"}
        now = (LABELS | others).get(column.holds) or column.holds.replace("_", " ").capitalize()
        offered = ({"none": others[""]} if column.holds else {}) | LABELS
        return [Choice("", now), *(Choice(key, label) for key, label in offered.items() if key != column.holds)]

    return [
        Menu(f"column-{place}", f"“{column.heading}” holds", choices(column), f"Like {column.example}")
        for place, column in enumerate(report.columns)
    ]


def name_menus(report: Report, gm: GM) -> list[Menu]:
    known = list(dict.fromkeys([*(one.gm for one in report.names if one.gm), *usual_opponents(gm)]))

    def choices(one: NameReading) -> list[Choice]:
        new = "A new guest" if one.name == one.gm else "The new guest {}"
        found = [Choice("", _READ_AS.get(one.read_as, new).format(one.gm))]
        found += [Choice(AS_ME, "You")] * (one.read_as != "you")
        found += [Choice(AS_GUEST, "A guest of that name")] * ("guest" not in one.read_as or one.name != one.gm)
        others = [name for name in known if name not in (one.gm, gm.name)]
        likely = get_close_matches(one.name, others, n=12, cutoff=0)
        return found + [Choice(name, f"The same as {name}") for name in likely]

    return [Menu(f"name-{place}", f"“{one.name}” is", choices(one)) for place, one in enumerate(report.names)]


def bad_rows(report: Report) -> list[tuple[Note, list[Box]]]:
    def boxes(place: int, note: Note) -> list[Box]:
        names = [name for name in LABELS if name in note.cells and place < MENDED_AT_ONCE]
        return [Box(f"cell-{place}-{name}", LABELS[name], note.cells[name]) for name in names]

    return [(note, boxes(place, note)) for place, note in enumerate(report.problems[:100])]


def answered(posted: QueryDict, report: Report, options: Options) -> Options:
    def given(field: str, default: str = "") -> str:
        return " ".join(posted.get(field, default).replace("\0", "").split())[:LONGEST_ANSWER]

    columns, names, mended = dict(options.columns), dict(options.names), dict(options.mended)
    for place, column in enumerate(report.columns):
        if (holds := given(f"column-{place}")) in (*LABELS, "none"):
            columns[column.heading] = holds if holds in LABELS else ""
    names |= {one.name: meaning for place, one in enumerate(report.names) if (meaning := given(f"name-{place}"))}
    if given("member") and given("member-for") in [one.name for one in report.names]:
        names[given("member-for")] = "@" + given("member").removeprefix("@")
    for place, note in enumerate(report.problems[:MENDED_AT_ONCE]):
        typed = {name: given(f"cell-{place}-{name}", was) for name, was in note.cells.items()}
        if changed := {name: cell for name, cell in typed.items() if cell != note.cells[name].strip()}:
            mended[note.place] = mended.get(note.place, {}) | changed
    options = replace(options, columns=columns, names=names, mended=mended, skip_bad_rows="skip_bad_rows" in posted)
    for question in report.questions:
        if given(question.option) in [choice.value for choice in question.choices]:
            options = replace(options, **{question.option: given(question.option)})  # type: ignore[arg-type]
    return options
