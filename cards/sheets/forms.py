from dataclasses import fields
from typing import Any

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile

from accounts.models import GM
from cards.models import Import
from cards.seasons import ABA, COLLEGE, NBA, WNBA
from cards.sheets.meaning.roles import IGNORED, LABELS
from cards.sheets.options import CAREER_PAGE, END, KINDS, SEASON_SHEET, START, Options
from rules.errors import Refusal

_WHOLE = {SEASON_SHEET: "the whole league", CAREER_PAGE: "his whole career"}


def sheet_of(file: UploadedFile | None, text: str) -> UploadedFile:
    if bool(file) == bool(text.strip()):
        raise Refusal("Choose a file or paste a table, but not both." if file else "Choose a file, or paste a table.")
    return file or SimpleUploadedFile("Pasted table", text.encode())


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Sheet",
        max_length=255,
        required=False,
        help_text="Or drop it here: CSV, Excel, ODS or JSON, up to 50 MB.",
    )
    text = forms.CharField(
        label="Or paste a table",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
        help_text="With its header, up to 2 MB.",
    )
    shared = forms.BooleanField(required=False, initial=True, label="Into the shared catalogue")

    def __init__(self, *args: Any, gm: GM) -> None:
        super().__init__(*args)
        if not gm.is_staff:
            del self.fields["shared"]


class OptionsForm(forms.Form):
    """Each control starts at what was found in the sheet, and only what a person changes is kept as an option."""

    def __init__(self, data: Any, upload: Import, gm: GM) -> None:
        given, report = upload.options, upload.report
        self._reading, self._question = report["reading"], report["question"]
        initial = given | {"shared": upload.shared, "complete": {True: "yes", False: "no"}.get(given["complete"], "")}
        if self._question in ("season", "set") and not given[self._question]:
            initial[self._question] = self._reading["suggestion"]
        super().__init__(data, initial=initial)
        self._add_reading(given)
        ticks = {
            "replace_cards": "Replace cards whose number now names someone else, in decks too",
            "copy_shared": "Start my set as a copy of the shared one",
        }
        ticks = {name: label for name, label in ticks.items() if name in report["offers"] or given[name]}
        for name, label in (ticks | ({"shared": "Into the shared catalogue"} if gm.is_staff else {})).items():
            self.fields[name] = forms.BooleanField(label=label, required=False)
        self._settings = list(self.fields)
        told = {column["letter"]: column["role"] or IGNORED for column in self._reading["columns"] if column["told"]}
        for column in self._reading["columns"]:
            name, found = f"column_{column['letter']}", LABELS.get(column["role"], "Not read")
            label = column["header"] or f"Column {column['letter']}"
            self._choose(name, label, "" if column["told"] else found, [(IGNORED, "Not read"), *LABELS.items()])
            self.initial[name] = told.get(column["letter"], "")

    def _add_reading(self, given: dict[str, Any]) -> None:
        reading, asked = self._reading, self._question
        kind = reading["kind"]
        self._choose("kind", "Kind of sheet", kind.capitalize(), [(one, one.capitalize()) for one in KINDS])
        if kind == CAREER_PAGE or given["player"]:
            self._type("player", "Whose career", "", 100)
        if kind in (SEASON_SHEET, "") or given["season"]:
            self._type("season", "Season", reading["season"] or ("2003-04" if asked else "As each row says"), 20)
        if kind not in _WHOLE or asked == "season":
            self._type("set", "Set", "2003-04 Bowman" if asked else "As each row says", 115)
        if reading["bare_year"]:
            ends = [(START, "Its start: 2004 is 2004-05"), (END, "Its end: 2004 is 2003-04")]
            self._choose("bare_year", "A bare year is a season's", reading["bare_year"].capitalize(), ends)
        leagues = dict.fromkeys(filter(None, (NBA, WNBA, ABA, COLLEGE, "OTHER", given["league"])))
        self._choose("league", "League", reading["league"], [(league, league) for league in leagues])
        found = "" if asked else "Yes" if reading["complete"] else "No"
        self._choose("complete", f"Covers {_WHOLE.get(kind, 'the whole set')}", found, [("yes", "Yes"), ("no", "No")])
        for name, found in (("worksheet", reading["worksheet"]), ("subset", "The base set")):
            if reading[f"{name}s"]:
                self._choose(name, name.title(), found, [(one, one) for one in reading[f"{name}s"]])

    def _choose(self, name: str, label: str, found: str, choices: list[tuple[str, str]]) -> None:
        first = f"{found} (found)" if found and not self.initial.get(name) else "Find it out"
        self.fields[name] = forms.ChoiceField(label=label, choices=[("", first), *choices], required=False)

    def _type(self, name: str, label: str, hint: str, most: int) -> None:
        box = forms.TextInput({"placeholder": hint, "autofocus": name == self._question})
        self.fields[name] = forms.CharField(label=label, max_length=most, required=False, widget=box)

    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in self._settings]

    def columns(self) -> list[dict[str, Any]]:
        return [column | {"field": self[f"column_{column['letter']}"]} for column in self._reading["columns"]]

    def options(self) -> Options:
        given = self.cleaned_data
        said = {field.name: given[field.name] for field in fields(Options) if field.name in given}
        told = {
            name.replace("column_", "@"): role for name, role in given.items() if name.startswith("column_") and role
        }
        said |= {"complete": {"yes": True, "no": False}.get(given["complete"])}
        return Options(**said, columns={} if "worksheet" in self.changed_data else told)
