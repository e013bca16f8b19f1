from typing import Any

from django import forms
from django.db.models import Case, When

from accounts.models import GM
from decks.models import Deck
from matches.forms import DeckField
from matches.lab.services import USUAL_BALANCE_SERIES, USUAL_ODDS_SERIES
from rules.legends.lab.experiment import effort

DECKS_OFFERED = 200
_BOTS = [("quick", "quick"), ("strong", f"strong ({effort(['strong'] * 2)} times as slow)")]


def _sizes(*sizes: int, usual: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label="Series", coerce=int, choices=[(it, f"{it:,}") for it in sizes], initial=usual)


class RivalField(DeckField):
    def label_from_instance(self, deck: Any) -> str:
        return f"{deck.name} · {'starter' if deck.owner.is_house else deck.owner}"


class OddsForm(forms.Form):
    against = RivalField("Against", empty_label="The field of public decks")
    series = _sizes(200, USUAL_ODDS_SERIES, 10_000, 50_000, usual=USUAL_ODDS_SERIES)
    bot = forms.ChoiceField(label="Bots", choices=_BOTS)

    def __init__(self, data: Any, *, gm: GM, deck: Deck) -> None:
        super().__init__(data, auto_id="odds-%s")
        rivals = Deck.objects.visible_to(gm).filter(game=deck.game, format=deck.format, legal=True).exclude(pk=deck.pk)
        nearest_first = Case(When(owner=gm, then=0), When(owner__kind=GM.Kind.HOUSE, then=1), default=2), "-updated"
        offered = list(rivals.order_by(*nearest_first).values_list("pk", flat=True)[:DECKS_OFFERED])
        decks = rivals.filter(pk__in=offered).select_related("owner").order_by(*nearest_first)
        self.fields["against"].queryset = decks  # type: ignore[attr-defined]


class ImproveForm(forms.Form):
    source = forms.ChoiceField(label="With cards from")

    def __init__(self, data: Any, *, deck: Deck) -> None:
        super().__init__(data, auto_id="improve-%s", initial={"source": "owned" if deck.owned_only else "all"})
        self.fields["source"].choices = [("all", deck.pool_name), ("owned", "My collection")]  # type: ignore[attr-defined]


class BalanceForm(forms.Form):
    series = _sizes(2000, USUAL_BALANCE_SERIES, 50_000, usual=USUAL_BALANCE_SERIES)
    bot = forms.ChoiceField(label="Bots", choices=_BOTS)
