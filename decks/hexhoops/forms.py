from collections import Counter
from typing import Any

from django import forms

from accounts.models import GM
from cards.hexhoops.store import action_cards, schemes
from decks.hexhoops.teams import book_from, rosters_for
from decks.models import Deck
from rules.hexhoops.cards import SIDES, TYPES
from rules.hexhoops.teams import MOST_COPIES, Book


class RosterField(forms.ModelChoiceField):
    default_error_messages = {"invalid_choice": "That deck is gone. Choose another."}

    def label_from_instance(self, deck: Any) -> str:
        return f"{deck.name} · {deck.pool_name}{'' if deck.legal else ' · not legal'}"


class TeamForm(forms.Form):
    name = forms.CharField(max_length=80, required=False)
    roster = RosterField(Deck.objects.none(), empty_label=None, help_text="Any Team Mode deck. The team keeps a copy.")
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    schemes = forms.MultipleChoiceField(required=False)

    def __init__(
        self, data: Any, *, gm: GM, book: Book, team: Deck | None, wanted: Deck | None, **initial: Any
    ) -> None:
        self.cards = [card for card in action_cards().values() if not card.fundamental]
        self.all_schemes, copies = schemes().values(), Counter(book.playbook)
        initial |= {card.key: copies[card.key] for card in self.cards}
        super().__init__(data, initial=initial | {"schemes": book.schemes})
        roster: Any = self.fields["roster"]
        roster.queryset = rosters_for(gm, wanted)
        if team:
            roster.required, roster.empty_label = False, f"Keep this roster · {team.pool_name}"
        self.fields["schemes"].choices = [(it.key, it.name) for it in self.all_schemes]  # type: ignore[attr-defined]
        for card in self.cards:
            # The API saves an illegal Playbook too, and a count that was not offered here would be saved as none.
            counts = [(count, str(count)) for count in sorted({*range(MOST_COPIES + 1), copies[card.key]})]
            self.fields[card.key] = forms.TypedChoiceField(choices=counts, coerce=int, required=False)

    def book(self) -> Book:
        return book_from(
            {card.key: self.cleaned_data[card.key] or 0 for card in self.cards}, self.cleaned_data["schemes"]
        )

    def piles(self) -> dict[str, list[Any]]:
        return {f"{kind.title()}s": [(it, self[it.key]) for it in self.cards if it.type == kind] for kind in TYPES}

    def schemes_by_side(self) -> dict[str, list[Any]]:
        ticked = self["schemes"].value() or ()
        return {side: [(it, it.key in ticked) for it in self.all_schemes if it.side == side] for side in SIDES}
