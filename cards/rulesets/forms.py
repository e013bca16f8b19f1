"""The house rules editor: one form, and two tables of rows."""

from typing import Any

from django import forms

from cards.models import GMAbility, Ruleset
from cards.models.rulesets import STAT_CHOICES
from cards.rulesets.house import MOST_COPIES, MOST_TIERS, MOST_WIN_CONDITIONS, ConditionRow, TierRow
from cards.rulesets.store import POSITION_FIELDS, ability_of
from rules.legends.formats import Format


class RowForm(forms.Form):
    """A table's row, whose column headings stand in for labels. Clearing its name removes it."""

    noun = ""
    needed: tuple[str, ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        number = str(self.prefix).rpartition("-")[2]
        for field in self.fields.values():
            field.required = False
            field.widget.attrs["aria-label"] = f"{self.noun} {int(number) + 1}: {field.label}"

    def clean(self) -> None:
        if self.cleaned_data.get("name"):
            for name in self.needed:
                if name not in self.errors and self.cleaned_data.get(name) in (None, ""):
                    self.add_error(name, "Fill this in.")
        elif self.empty_permitted and "name" not in self.errors:
            self.add_error("name", "Give it a name.")


class TierForm(RowForm):
    noun, needed = "Tier", ("floor",)
    name = forms.CharField(label="name", max_length=10)
    floor = forms.DecimalField(label="lowest PPG", min_value=0, max_digits=3, decimal_places=1)
    limit = forms.IntegerField(label="limit", min_value=0, max_value=Format.TIER.size)


class ConditionForm(RowForm):
    noun, needed = "Win Condition", (*POSITION_FIELDS, "copies")
    name = forms.CharField(label="name", max_length=40)
    pg, sg, sf, pf, c = (
        forms.ChoiceField(label=position.upper(), choices=[("", "–"), *STAT_CHOICES]) for position in POSITION_FIELDS
    )
    copies = forms.IntegerField(label="copies", min_value=0, max_value=MOST_COPIES)


class RulesetForm(forms.Form):
    version = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)
    name = forms.CharField(max_length=60)
    abilities = forms.MultipleChoiceField(
        label="Abilities in play", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, *, ruleset: Ruleset) -> None:
        initial = {"name": ruleset.name, "abilities": [ability.key for ability in ruleset.abilities.all()]}
        super().__init__(data, initial=initial | {"version": ruleset.version})
        abilities = map(ability_of, GMAbility.objects.all())
        self.fields["abilities"].choices = [(one.key, f"{one.name}: {one.text}") for one in abilities]  # type: ignore[attr-defined]
        self._events = list(ruleset.events.select_related("card"))
        for count in self._events:
            self.fields[count.card.key] = forms.IntegerField(
                label=count.card.name, initial=count.copies, min_value=0, max_value=MOST_COPIES
            )
        conditions = [
            {
                "name": count.card.name,
                "copies": count.copies,
                **dict(zip(POSITION_FIELDS, count.card.stats, strict=True)),
            }
            for count in ruleset.win_conditions.select_related("card")
        ]
        tiers = list(ruleset.tiers.values("name", "floor", "limit"))
        if self.is_bound:
            # The rows that were sent stand alone: the stored ones may have changed since the page was made.
            tiers, conditions = [], []
        self.tiers = _table(TierForm, MOST_TIERS)(data, prefix="tiers", initial=tiers)
        self.conditions = _table(ConditionForm, MOST_WIN_CONDITIONS)(data, prefix="conditions", initial=conditions)

    def piles(self) -> dict[str, list[forms.BoundField]]:
        piles: dict[str, list[forms.BoundField]] = {}
        for count in self._events:
            piles.setdefault(count.card.get_pile_display(), []).append(self[count.card.key])
        return piles

    def clean(self) -> None:
        if not (self.tiers.is_valid() and self.conditions.is_valid()) or self.errors:
            raise forms.ValidationError("Nothing was saved. Mend what is marked below.")

    def changes(self) -> dict[str, Any]:
        return {
            "version": self.cleaned_data["version"],
            "name": self.cleaned_data["name"],
            "abilities": self.cleaned_data["abilities"],
            "events": {count.card.key: self.cleaned_data[count.card.key] for count in self._events},
            "tiers": [TierRow(**row) for row in self.tiers.cleaned_data if row.get("name")],
            "win_conditions": [
                ConditionRow(row["name"], [row[position] for position in POSITION_FIELDS], row["copies"])
                for row in self.conditions.cleaned_data
                if row.get("name")
            ],
        }


def _table(row: type[RowForm], most: int) -> Any:
    return forms.formset_factory(row, extra=2, max_num=most, absolute_max=most)
