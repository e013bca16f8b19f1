from typing import Any

from django import forms

from accounts.models import GM
from cards.models import Ruleset
from matches.forms import DeckField
from matches.games import hosted
from matches.leagues.decks import decks_for
from matches.leagues.seasons import MOST_LEGS, usual_playoff_places
from matches.leagues.terms import format_labels, other_options
from matches.models import League

KINDS = [("played", "We play it at the board"), ("simulated", "Bots coach both decks")]
PACES = [("untimed", "Untimed"), ("live", "Live, with a turn clock"), ("correspondence", "By correspondence")]


class LeagueForm(forms.Form):
    name = forms.CharField(label="League name", max_length=60)
    format = forms.ChoiceField()
    ruleset = forms.ModelChoiceField(Ruleset.objects.none(), empty_label=None, required=False)
    abilities = forms.BooleanField(required=False, initial=True)
    public = forms.BooleanField(
        label="Anyone may see it", required=False, help_text="Either way, joining takes your invitation link."
    )

    def __init__(self, *args: Any, gm: GM, game: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        formats, rulesets = format_labels(game, gm), Ruleset.objects.usable_by(gm).filter(game=game)
        if present := self.initial.get("ruleset"):  # Its owner may have retired it since.
            rulesets |= Ruleset.objects.filter(pk=present.pk)
        self.fields["format"].choices = list(formats.items())  # type: ignore[attr-defined]
        self.fields["ruleset"].queryset = rulesets  # type: ignore[attr-defined]
        abilities = hosted(game).about.abilities_name
        self.fields["abilities"].label = f"Play with {abilities}"
        for name, offered in (("format", formats), ("ruleset", rulesets), ("abilities", abilities)):
            if not offered:
                del self.fields[name]
        chosen = self.initial.get("options", {})
        self._options = other_options(game, gm, chosen)
        for option in self._options:
            choices = list(option.choices.items())
            self.fields[option.key] = forms.ChoiceField(
                label=option.label, choices=choices, initial=chosen.get(option.key), required=False
            )
        self.fields["public"] = self.fields.pop("public")

    def terms(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        options = {option.key: given.pop(option.key) for option in self._options}
        return {"format": "", "ruleset": None, "abilities": True, "options": options, **given}


class SeasonForm(forms.Form):
    legs = forms.TypedChoiceField(
        label="Each pair meets",
        coerce=int,
        choices=list(enumerate(("once", "twice", "three times", "four times")[:MOST_LEGS], 1)),
    )
    playoff_places = forms.IntegerField(label="GMs in the playoffs", min_value=2, required=False)

    def __init__(self, *args: Any, members: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["playoff_places"].initial = usual_playoff_places(members)


class LeagueDeckField(DeckField):
    """It offers a deck that is not legal under its own ruleset, which may be under the league's."""

    def label_from_instance(self, deck: Any) -> str:
        return super().label_from_instance(deck) + ("" if deck.legal else " · Not legal")


class EntryForm(forms.Form):
    deck = LeagueDeckField("Deck for simulated fixtures")

    def __init__(self, *args: Any, league: League, gm: GM, optional: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["deck"]
        field.required, field.empty_label = not optional, "Borrow a starter deck" if optional else None
        field.queryset = decks_for(league, gm)
        if not hosted(league.game).uses_decks:
            del self.fields["deck"]


class FixtureChallengeForm(EntryForm):
    deck = LeagueDeckField("Your deck")
    kind = forms.ChoiceField(label="Who decides", choices=KINDS)
    pace = forms.ChoiceField(choices=PACES)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, optional=False, **kwargs)
