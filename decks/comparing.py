"""Two decks side by side."""

from dataclasses import dataclass
from decimal import Decimal

from cards.models import Card
from cards.models.base import AVERAGES
from decks.plans import Plan
from rules.figures import rounded


@dataclass(frozen=True)
class Comparison:
    only_first: list[Card]
    only_second: list[Card]
    shared: list[Card]
    shared_players: set[int]  # in both decks, whether or not on the same card
    averages: dict[str, list[Decimal | None]]  # of each deck's playable cards


def compare(first: Plan, second: Plan) -> Comparison:
    return Comparison(
        [card for card in first.cards if card not in second.cards],
        [card for card in second.cards if card not in first.cards],
        [card for card in first.cards if card in second.cards],
        {card.player_id for card in first.cards if card.player_id} & {card.player_id or 0 for card in second.cards},
        {field: [_average(first, field), _average(second, field)] for field in AVERAGES.values()},
    )


def _average(plan: Plan, field: str) -> Decimal | None:
    values = [getattr(card.face, field) for card in plan.cards if not card.face.unplayable]
    return rounded(sum(values) / len(values), 1) if values else None
