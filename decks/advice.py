"""What the builder works out for a GM: coverage, a sample team, and the cards that complete a deck."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q

from accounts.models import GM
from cards.models import Card, CardFace, CardSet
from cards.models.base import AVERAGES
from cards.search import IN_SET_ORDER
from decks.legality import Judge, entry_of
from decks.plans import Plan
from rules.chance import Seeded
from rules.errors import Refusal
from rules.figures import SCALE, figure, rounded
from rules.legends.building import Candidate, complete
from rules.legends.cards import TEAM_SIZE
from rules.legends.strength import Back, Yardstick, position_cover, stat_cover


@dataclass(frozen=True)
class PositionRow:
    position: str
    rating: int
    asked: dict[str, int]
    best: list[Card]


@dataclass(frozen=True)
class StatRow:
    stat: str
    rating: int
    weight: int
    average: Decimal


@dataclass(frozen=True)
class Coverage:
    """Ratings and weights are percentages."""

    field: str
    positions: list[PositionRow]
    stats: list[StatRow]


@dataclass(frozen=True)
class Deal:
    seed: int
    team: list[Card]  # the star first
    market: list[Card]


def back_of(card: Card) -> Back:
    return {stat: figure(getattr(card.face, field)) for stat, field in AVERAGES.items()}


def yardstick_for(plan: Plan, judge: Judge, gm: GM | None) -> Yardstick:
    """A card is measured against its set, or in Team Mode against every card of its year."""
    faces = CardFace.objects.filter(Q(set=plan.set) if plan.set else Q(year=plan.year), unplayable="")
    if plan.set is None:
        faces = faces.exclude(set__in=CardSet.objects.hidden_from(gm))
    lines = faces.values_list(*AVERAGES.values()).distinct()
    field = (dict(zip(AVERAGES, map(figure, line), strict=True)) for line in lines)
    return Yardstick(field, judge.rules(plan).win_conditions)


def _playable(cards: list[Card]) -> list[Card]:
    return [card for card in cards if not card.face.unplayable]


def _percent(share: float) -> int:
    return round(100 * share)


def coverage(plan: Plan, judge: Judge, gm: GM | None) -> Coverage:
    cards, field = _playable(plan.cards), plan.set.name if plan.set else f"all {plan.season} sets"
    if not cards:
        return Coverage(field, [], [])
    backs, yardstick = [back_of(card) for card in cards], yardstick_for(plan, judge, gm)
    positions = [
        PositionRow(
            cover.position,
            _percent(cover.rating),
            {stat.value: _percent(share) for stat, share in cover.asked.items()},
            [cards[place] for place in cover.best],
        )
        for cover in position_cover(backs, yardstick)
    ]
    stats = [
        StatRow(it.stat.value, _percent(it.rating), _percent(it.weight), rounded(Decimal(it.average) / SCALE, 1))
        for it in stat_cover(backs, yardstick)
    ]
    return Coverage(field, positions, stats)


def completion(plan: Plan, judge: Judge, gm: GM | None, *, owned_only: bool) -> tuple[list[Card], Card | None]:
    """The cards to add, and the strongest card of the deck that they make."""
    pool = plan.pool(gm).filter(face__unplayable="").with_ownership(gm).order_by("-owned", *IN_SET_ORDER)
    offered, yardstick = list(pool.owned_by(gm) if owned_only else pool), yardstick_for(plan, judge, gm)

    def strength(card: Card) -> float:
        return yardstick.strength(back_of(card))

    candidates = [Candidate(entry_of(card), strength(card)) for card in offered]
    cards = [offered[place] for place in complete(judge.build(plan), candidates)]
    return cards, max(_playable(plan.cards) + cards, key=strength, default=None)


def deal(plan: Plan, seed: int) -> Deal:
    """As a Series opens: the star, and seven more off the top of the shuffled deck."""
    if len(plan.cards) < TEAM_SIZE:
        raise Refusal(f"A team is {TEAM_SIZE} cards, and the deck has {len(plan.cards)}. Add more, then deal.")
    others = Seeded(seed).stream("sample").shuffled(card for card in plan.cards if card != plan.star)
    cards = [plan.star, *others] if plan.star else others
    return Deal(seed, cards[:TEAM_SIZE], cards[TEAM_SIZE:])
