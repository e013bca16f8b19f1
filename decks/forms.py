from typing import Any

from django import forms

from accounts.models import GM
from cards.models import CardSet, TeamName
from cards.seasons import season_name
from decks.lists import LONGEST_LIST
from decks.models import Deck
from decks.plans import Plan, empty_plan

_FORMATS = [
    ("tier", "Tier Mode: 20 cards of one set, within scoring tiers"),
    ("set", "Set Mode: any 20 cards of one set"),
    ("team", "Team Mode: 8 cards of one team and year"),
]


class NewDeckForm(forms.Form):
    format = forms.ChoiceField(choices=_FORMATS, initial="tier", widget=forms.RadioSelect)
    set = forms.ModelChoiceField(CardSet.objects.none(), required=False, empty_label=None)
    team = forms.ChoiceField(required=False)
    year = forms.ChoiceField(required=False)
    name = forms.CharField(required=False, max_length=80, help_text="Optional. You can change it later.")

    def __init__(self, *args: Any, gm: GM, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sets = CardSet.objects.visible_to(gm)
        teams = TeamName.objects.order_by("name").values_list("name", flat=True).distinct()
        years = sets.order_by("-year").values_list("year", flat=True).distinct()
        fields: Any = self.fields
        fields["set"].queryset = sets
        fields["team"].choices = [(name, name) for name in teams]
        fields["team"].initial = "Boston Celtics"
        fields["year"].choices = [(season_name(year),) * 2 for year in years]

    def plan(self) -> Plan:
        given = self.cleaned_data
        return empty_plan(
            name=given["name"], format=given["format"], card_set=given["set"], team=given["team"], season=given["year"]
        )


class ListForm(forms.Form):
    list = forms.CharField(
        label="Deck list",
        max_length=LONGEST_LIST,
        widget=forms.Textarea({"rows": 12, "placeholder": "Format: tier\nSet: 2003-04 Starter\n\nTracy McGrady"}),
    )


class DetailsForm(forms.Form):
    name = forms.CharField(max_length=80)
    visibility = forms.ChoiceField(choices=Deck.Visibility.choices)
