from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from accounts.models import GM
from cards.models import CardSet, Ruleset, TeamName
from cards.own_sets import set_called
from cards.search.filters import id_in
from cards.seasons import FIRST_SEASON, season_name
from cards.sheets.reader import decode
from decks.lists import LONGEST_LIST
from decks.lists.drafts import pinned
from decks.models import LONGEST_NOTES, Deck
from decks.own_cards import FIGURES
from decks.plans import Plan, empty_plan
from rules.errors import Refusal

_FORMATS = [
    ("tier", "Tier Mode: 20 cards of one set, within scoring tiers"),
    ("set", "Set Mode: any 20 cards of one set"),
    ("team", "Team Mode: 8 cards of one team and year"),
]
_VISIBILITIES = [
    (Deck.Visibility.PRIVATE, "Private: only you"),
    (Deck.Visibility.UNLISTED, "Unlisted: anyone who has its link"),
    (Deck.Visibility.PUBLIC, "Public: anyone can find it"),
]


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line end as one character, and sends it as two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PoolForm(forms.Form):
    format = forms.ChoiceField(choices=_FORMATS, initial="tier", widget=forms.RadioSelect)
    set = forms.ModelChoiceField(CardSet.objects.none(), required=False, empty_label=None)
    team = forms.ChoiceField(required=False, initial="Boston Celtics")
    year = forms.ChoiceField(required=False)

    def __init__(self, *args: Any, gm: GM, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sets = CardSet.objects.visible_to(gm)
        teams = TeamName.objects.order_by("name").values_list("name", flat=True).distinct()
        stocked = set(sets.values_list("year", flat=True))
        fields: Any = self.fields
        fields["set"].queryset = sets.select_related("owner")
        fields["set"].label_from_instance = lambda one: f"{one} ({one.owner})" if one.owner else one.name
        fields["team"].choices = [(name, name) for name in teams]
        fields["year"].choices = [
            (group, [(season_name(year),) * 2 for year in sorted(years, reverse=True)])
            for group, years in (("With cards here", stocked), ("For cards that you will add", every_year() - stocked))
        ]


def every_year() -> set[int]:
    return set(range(FIRST_SEASON, timezone.now().year + 1))


class NewDeckForm(PoolForm):
    name = forms.CharField(required=False, max_length=80, help_text="Optional. You can change it later.")
    new_set = forms.CharField(
        label="A set of your own", required=False, max_length=120, help_text="Such as 1990-91 Hoops. You add its cards."
    )
    ruleset = forms.ModelChoiceField(Ruleset.objects.none(), required=False, empty_label=None)
    owned_only = forms.BooleanField(label="Offer only cards that I own", required=False)

    def __init__(self, *args: Any, gm: GM, key: str = "", **kwargs: Any) -> None:
        super().__init__(*args, gm=gm, **kwargs)
        self.fields["ruleset"].queryset = Ruleset.objects.usable_by(gm, key)  # type: ignore[attr-defined]

    def plan(self, gm: GM) -> Plan:
        given = self.cleaned_data
        if given["new_set"] and given["format"] != "team":
            given["set"] = set_called(gm=gm, name=given["new_set"])
        pool = {"card_set": given["set"], "team": given["team"], "season": given["year"]}
        return empty_plan(name=given["name"], format=given["format"], ruleset=given["ruleset"], **pool)


class ListForm(PoolForm):
    """The pool's fields stand in for headings that the list lacks."""

    list = NotesField(
        label="Deck list",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 14, "placeholder": "1. Tracy McGrady\n2. O’Neal, Shaquille\n#26\n…"}),
    )
    file = forms.FileField(label="Or a file", required=False, help_text="Text, CSV or JSON.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["format"].required = False

    def text(self) -> str:
        """A file's text goes into the box, where it stays while doubts are settled."""
        file: UploadedFile | None = self.cleaned_data["file"]
        if file is None:
            if not self.cleaned_data["list"].strip():
                raise Refusal("Paste a list, or choose a file.")
            return self.cleaned_data["list"]
        if (file.size or 0) > 4 * LONGEST_LIST:
            raise Refusal(f"A deck list may be up to {LONGEST_LIST:,} characters long.")
        text = decode(file.read())
        self.data = {**self.data.dict(), "list": text}  # type: ignore[attr-defined]
        return text

    def defaults(self) -> dict[str, str]:
        given = self.cleaned_data
        named = pinned(given["set"]) if given["set"] else ""
        return {"format": given["format"], "set": named, "team": given["team"], "year": given["year"]}

    def choices(self) -> dict[int, int | None]:
        answers = {name.removeprefix("line-"): self.data[name] for name in self.data if name.startswith("line-")}
        return {id_in(line): None if answer == "out" else id_in(answer) for line, answer in answers.items()}


class OwnCardForm(forms.Form):
    name = forms.CharField(label="Player", max_length=100)
    set_name = forms.CharField(label="Set", required=False, max_length=120, help_text="The brand will do: Hoops.")
    number = forms.CharField(label="Card number", required=False, max_length=20, help_text="Optional.")
    rookie = forms.BooleanField(label="It is a rookie card", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs |= {"list": "players", "autofocus": True, "autocomplete": "off"}
        self.fields["set_name"].widget.attrs |= {"list": "sets", "autocomplete": "off"}
        for field, (label, most, places) in FIGURES.items():
            limits: Any = {"min_value": 0, "max_value": most, "decimal_places": places}
            self.fields[field] = forms.DecimalField(label=label, required=False, **limits)

    def figure_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in FIGURES]

    def card(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        figures = {field: given.pop(field) for field in FIGURES}
        return given | {"figures": figures}


class DetailsForm(forms.Form):
    name = forms.CharField(max_length=80)
    notes = NotesField(required=False, max_length=LONGEST_NOTES, widget=forms.Textarea({"rows": 7}))
    visibility = forms.ChoiceField(label="Who may see it", choices=_VISIBILITIES, widget=forms.RadioSelect)
    ruleset = forms.ModelChoiceField(Ruleset.objects.none(), required=False, empty_label=None)
    version = forms.IntegerField(required=False, min_value=0, max_value=10**9, widget=forms.HiddenInput)

    def __init__(self, data: Any, *, deck: Deck) -> None:
        super().__init__(data, initial={name: getattr(deck, name) for name in self.base_fields})
        self.fields["ruleset"].queryset = Ruleset.objects.usable_by(deck.owner, deck.ruleset.key)  # type: ignore[attr-defined]
