from typing import Any

from django import forms
from django.db.models import Case, QuerySet, When

from accounts.models import GM
from decks.models import Deck
from matches.games import DEFAULT_GAME, hosted


class DeckField(forms.ModelChoiceField):
    default_error_messages = {"invalid_choice": "That deck is gone, or is no longer legal. Choose another."}

    def __init__(self, label: str) -> None:
        super().__init__(Deck.objects.none(), label=label, empty_label=None)

    def label_from_instance(self, deck: Any) -> str:
        return f"{deck.name} · {deck.get_format_display()}" + (" · starter" if deck.owner.is_house else "")


def playable_decks(gm: GM) -> QuerySet[Deck]:
    """A GM's own legal decks, the latest first, and then the starter decks, which anyone may borrow."""
    decks = (gm.decks.all() | Deck.objects.starters()).filter(legal=True).select_related("owner")
    return decks.order_by(Case(When(owner=gm, then="updated")).desc(nulls_last=True), "id")


class DeckChoiceForm(forms.Form):
    deck = DeckField("Your deck")

    def __init__(self, *args: Any, gm: GM, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("deck", playable_decks(gm))

    def offer(self, field: str, decks: QuerySet[Deck]) -> None:
        self.fields[field].queryset = decks  # type: ignore[attr-defined]


class ExhibitionForm(DeckChoiceForm):
    against = DeckField("The bot's deck")
    bot = forms.ChoiceField(label="Opposing bot", choices=lambda: [(it, it) for it in hosted(DEFAULT_GAME).rules.bots])
    abilities = forms.BooleanField(label="Play with GM abilities", required=False, initial=True)

    def __init__(self, *args: Any, gm: GM, **kwargs: Any) -> None:
        super().__init__(*args, gm=gm, **kwargs)
        decks = playable_decks(gm)
        wanted = {name: str(self.data.get(name) or self.initial.get(name, "")) for name in ("deck", "against")}
        public = Deck.objects.visible_to(gm).filter(legal=True)
        against = public.filter(pk=wanted["against"]).first() if wanted["against"].isdecimal() else None
        self.offer("against", decks | public.filter(pk=against.pk) if against else decks)
        # Opens on two decks that can meet.
        fitting = [deck for deck in decks if against is None or deck.format == against.format]
        own = next((deck for deck in decks if str(deck.pk) == wanted["deck"]), next(iter(fitting), None))
        rivals = (deck for deck in decks if own and deck != own and deck.format == own.format and deck.owner.is_house)
        self.initial = {"deck": own, "against": against or next(rivals, None), "bot": hosted(DEFAULT_GAME).default_bot}
