from typing import Any

from django import forms

from accounts.guests import LONGEST_NAME
from accounts.models import GM
from cards.models import Ruleset
from decks.lists import LONGEST_LIST
from matches.forms import DeckChoiceForm, DeckField, offer_rulesets, playable_decks
from matches.games import HostedGame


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
    ruleset = forms.ModelChoiceField(
        Ruleset.objects.none(), empty_label="My deck's, or else the standard one", required=False
    )
    abilities = forms.BooleanField(label="Play with GM abilities", required=False, initial=True)
    field_order = ["opponent", "registered", "deck"]

    def __init__(self, *args: Any, gm: GM, game: HostedGame, **kwargs: Any) -> None:
        super().__init__(*args, gm=gm, game=game, **kwargs)
        offer_rulesets(self.fields["ruleset"], gm, game)
        self.offer("borrowed", playable_decks(gm, game))
        self.fields["format"].choices = list(game.formats.items())  # type: ignore[attr-defined]
