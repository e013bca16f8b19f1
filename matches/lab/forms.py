from typing import Any

from django import forms
from django.db.models import Case, When

from accounts.models import GM
from decks.models import Deck
from matches.forms import DeckField
from matches.lab.quota import most_in_a_day
from matches.lab.services import USUAL_BALANCE_SERIES, USUAL_ODDS_SERIES

DECKS_OFFERED = 200


class SizeField(forms.TypedChoiceField):
    """So many Series and their bots, as one choice, so that none is offered which the quota could never allow."""

    def __init__(self, *sizes: int, usual: int) -> None:
        def choices() -> list[tuple[str, str]]:
            offered = [(bot, size) for bot in ("quick", "strong") for size in sizes if size <= most_in_a_day([bot] * 2)]
            return [(f"{size} {bot}", f"{size:,} by {bot} bots") for bot, size in offered]

        super().__init__(label="Series", choices=choices, coerce=_size, initial=f"{usual} quick")


def _size(choice: str) -> dict[str, Any]:
    series, bot = choice.split()
    return {"series": int(series), "bots": [bot] * 2}


class RivalField(DeckField):
    def label_from_instance(self, deck: Any) -> str:
        return f"{deck.name} · {'starter' if deck.owner.is_house else deck.owner}"


class OddsForm(forms.Form):
    against = RivalField("Against", empty_label="The field of public decks")
    size = SizeField(200, USUAL_ODDS_SERIES, 10_000, 50_000, usual=USUAL_ODDS_SERIES)

    def __init__(self, data: Any, *, gm: GM, deck: Deck, initial: dict[str, Any]) -> None:
        super().__init__(data, auto_id="odds-%s", initial=initial)
        rivals = Deck.objects.visible_to(gm).filter(game=deck.game, format=deck.format, legal=True).exclude(pk=deck.pk)
        nearest_first = Case(When(owner=gm, then=0), When(owner__kind=GM.Kind.HOUSE, then=1), default=2), "-updated"
        offered = list(rivals.order_by(*nearest_first).values_list("pk", flat=True)[:DECKS_OFFERED])
        decks = rivals.filter(pk__in=offered).select_related("owner").order_by(*nearest_first)
        self.fields["against"].queryset = decks  # type: ignore[attr-defined]


class ImproveForm(forms.Form):
    source = forms.ChoiceField(label="With cards from")

    def __init__(self, data: Any, *, deck: Deck, initial: dict[str, Any]) -> None:
        super().__init__(
            data, auto_id="improve-%s", initial={"source": "owned" if deck.owned_only else "all"} | initial
        )
        self.fields["source"].choices = [("all", deck.pool_name), ("owned", "My collection")]  # type: ignore[attr-defined]


class BalanceForm(forms.Form):
    size = SizeField(2000, 5000, USUAL_BALANCE_SERIES, 50_000, usual=USUAL_BALANCE_SERIES)
