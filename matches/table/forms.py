from typing import Any

from django import forms

from accounts.gms import find_member
from accounts.guests import LONGEST_NAME, guest_of
from accounts.models import GM
from decks.lists import LONGEST_LIST, read_list
from decks.plans import Plan, plan_of
from matches.forms import DeckChoiceForm, DeckField, playable_decks
from matches.games import HostedGame
from rules.errors import Refusal


class TableForm(DeckChoiceForm):
    opponent = forms.CharField(label="The other GM's name", max_length=LONGEST_NAME, help_text="They need no account.")
    registered = forms.BooleanField(
        label="They have an account under that name",
        required=False,
        help_text="The result then counts once they confirm it.",
    )
    deck = DeckField("Your deck", "None: only keep score")
    borrowed = DeckField("Their deck", "None, or pasted below")
    pasted = forms.CharField(
        label="Or their deck list",
        max_length=LONGEST_LIST,
        required=False,
        widget=forms.Textarea(
            attrs={"rows": 4, "placeholder": "Format: tier\nSet: 2003-04 Bowman\n\nTracy McGrady\n…"}
        ),
    )
    format = forms.ChoiceField(required=False)
    abilities = forms.BooleanField(label="Play with GM abilities", required=False, initial=True)
    field_order = ["opponent", "registered", "deck"]

    def __init__(self, *args: Any, gm: GM, game: HostedGame, **kwargs: Any) -> None:
        super().__init__(*args, gm=gm, game=game, **kwargs)
        self.gm, self.game = gm, game
        self.offer("borrowed", playable_decks(gm, game))
        self.fields["format"].choices = list(game.formats.items())  # type: ignore[attr-defined]

    def table(self) -> dict[str, Any]:
        """The arguments of `sit_down`."""
        given, plans = self.cleaned_data, self._plans()
        name = given["opponent"]
        return {
            "opponent": find_member(name) if given["registered"] else guest_of(host=self.gm, name=name),
            "plans": plans,
            "format": given["format"] or next(iter(self.game.formats), ""),
            "abilities": given["abilities"],
        }

    def _plans(self) -> list[Plan]:
        own, borrowed, pasted = (self.cleaned_data[name] for name in ("deck", "borrowed", "pasted"))
        if borrowed and pasted:
            raise Refusal("The other GM has both a borrowed deck and a pasted one. Keep one of them.")
        if bool(own) != bool(borrowed or pasted):
            raise Refusal("Enter a deck for both GMs, or for neither.")
        if not own:
            return []
        name = f"{self.cleaned_data['opponent']}'s deck"
        return [plan_of(own), plan_of(borrowed) if borrowed else read_list(pasted, gm=self.gm, name=name)]
