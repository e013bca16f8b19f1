from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import Case, Q, QuerySet, When

from accounts.models import GM
from cards.models import Ruleset
from decks.models import Deck
from matches.challenges.terms import format_name
from matches.games import HostedGame


class DeckField(forms.ModelChoiceField):
    default_error_messages = {"invalid_choice": "That deck is gone, or is no longer legal. Choose another."}

    def __init__(self, label: str, empty_label: str | None = None) -> None:
        super().__init__(Deck.objects.none(), label=label, empty_label=empty_label, required=empty_label is None)

    def label_from_instance(self, deck: Any) -> str:
        return f"{deck.name} · {format_name(deck.game, deck.format)}" + (" · starter" if deck.owner.is_house else "")


def playable_decks(gm: GM | None, game: HostedGame | None = None, also: Collection[int] = ()) -> QuerySet[Deck]:
    """A GM's own legal decks, the latest first, and then the starter decks, which anyone may borrow.

    `also` names decks that are not legal under their own rules, but are under those of the Series.
    """
    decks = (Deck.objects.filter(owner=gm) | Deck.objects.starters()).select_related("owner")
    decks = decks.filter(Q(legal=True) | Q(pk__in=also))
    if game:
        decks = decks.filter(game=game.rules.key)
    return decks.order_by(Case(When(owner=gm, then="updated")).desc(nulls_last=True), "id")


def offer_rulesets(field: forms.Field, gm: GM, game: HostedGame) -> None:
    """The field shows only where there is a choice."""
    field.queryset = rulesets = Ruleset.objects.usable_by(gm).filter(game=game.rules.key)  # type: ignore[attr-defined]
    if rulesets.count() < 2:
        field.widget = forms.HiddenInput()


class DeckChoiceForm(forms.Form):
    deck = DeckField("Your deck")

    def __init__(self, *args: Any, gm: GM | None, game: HostedGame | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("deck", playable_decks(gm, game))
        for field in self.fields.values():
            if isinstance(field, DeckField) and game:
                field.label = str(field.label).replace("deck", game.about.deck_name)
                if not game.uses_decks:
                    field.required, field.widget = False, forms.HiddenInput()

    def offer(self, field: str, decks: QuerySet[Deck]) -> None:
        self.fields[field].queryset = decks  # type: ignore[attr-defined]


class TermsForm(DeckChoiceForm):
    """Ends with the game's own options, and whether its abilities are in."""

    def __init__(self, *args: Any, gm: GM | None, game: HostedGame, **kwargs: Any) -> None:
        super().__init__(*args, gm=gm, game=game, **kwargs)
        self._options, name = game.options(gm), game.about.abilities_name
        for option in self._options:
            wanted = str(self.data.get(option.key) or self.initial.get(option.key, ""))
            choices = list(option.choices_with(wanted).items())
            self.fields[option.key] = forms.ChoiceField(label=option.label, choices=choices, required=False)
        if name:
            self.fields["abilities"] = forms.BooleanField(label=f"Play with {name}", required=False, initial=True)

    def take_options(self) -> dict[str, Any]:
        """Takes them out of the cleaned data, as arguments of `Terms`."""
        options = {option.key: self.cleaned_data.pop(option.key) for option in self._options}
        return {"options": options, "abilities": self.cleaned_data.pop("abilities", True)}


class BotForm(TermsForm):
    against = DeckField("The bot's deck")
    bot = forms.ChoiceField(label="Opposing bot")

    def __init__(self, *args: Any, gm: GM | None, game: HostedGame, **kwargs: Any) -> None:
        super().__init__(*args, gm=gm, game=game, **kwargs)
        self.fields["bot"].choices = [(name, name) for name in game.rules.bots]  # type: ignore[attr-defined]
        decks = playable_decks(gm, game)
        wanted = {name: str(self.data.get(name) or self.initial.get(name, "")) for name in ("deck", "against")}
        public = Deck.objects.visible_to(gm).filter(legal=True)
        against = public.filter(pk=wanted["against"]).first() if wanted["against"].isdecimal() else None
        self.offer("against", decks | public.filter(pk=against.pk) if against else decks)
        # Opens on two decks that can meet.
        fitting = [deck for deck in decks if against is None or deck.format == against.format]
        own = next((deck for deck in decks if str(deck.pk) == wanted["deck"]), next(iter(fitting), None))
        rivals = (deck for deck in decks if own and deck != own and deck.format == own.format and deck.owner.is_house)
        self.initial.update(deck=own, against=against or next(rivals, None), bot=game.default_bot)
