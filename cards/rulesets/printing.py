"""A ruleset's cards, to print and cut out."""

from dataclasses import dataclass

from cards.models import Ruleset
from cards.rulesets.store import rules_of
from rules.legends.cards import POSITIONS

CARDS_A_SHEET = 9


@dataclass(frozen=True)
class PrintedCard:
    pile: str
    name: str
    text: str = ""
    matchups: tuple[tuple[str, str], ...] = ()


def printed_cards(row: Ruleset) -> list[PrintedCard]:
    """Every copy of every card."""
    rules, cards = rules_of(row), []
    for condition in rules.win_conditions:
        matchups = tuple(zip(POSITIONS, (stat.label for stat in condition.stats), strict=True))
        cards += [PrintedCard("Win Condition", condition.name, matchups=matchups)] * condition.copies
    for count in row.events.select_related("card"):
        cards += [
            PrintedCard(f"{count.card.get_pile_display()} Event", count.card.name, count.card.text)
        ] * count.copies
    return cards + [PrintedCard("GM Ability", ability.name, ability.text) for ability in rules.abilities]


def sheets_of(cards: list[PrintedCard]) -> list[list[PrintedCard]]:
    return [cards[start : start + CARDS_A_SHEET] for start in range(0, len(cards), CARDS_A_SHEET)]
