"""Whose figures a deck plays with: the shared catalogue's, or some that a GM typed in or imported."""

from cards.models import Card, SeasonLine
from cards.models.base import BACK_FIELDS
from decks.plans import Plan

OWN_FIGURES = "A card has a GM's own figures."


def cards_with_own_figures(plan: Plan) -> list[Card]:
    private = [card for card in plan.cards if card.set.owner_id is not None]
    if not private:
        return []
    lines = SeasonLine.objects.filter(
        owner__in={card.set.owner_id for card in private}, player__in=[card.player_id for card in private]
    )
    imported = set(lines.values_list("owner", "player"))
    return [
        card
        for card in private
        if (card.set.owner_id, card.player_id) in imported
        or any(getattr(card, field) is not None for field in BACK_FIELDS)
    ]
