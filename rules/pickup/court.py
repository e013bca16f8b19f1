"""The court, and what a shot does to it. These are pure functions, which the flow, the bots and the board share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rules.pickup.abilities import Ability
from rules.pickup.cards import Card
from rules.pickup.zones import DIMER_ZONES, ROLLS, SEVEN, ways

# Named as the board draws them, which is alike for both seats. A card faces the one in the lane of the same name.
LANES = ("left", "middle", "right")
SHARPSHOOTER_BONUS = 2

# A side has a place in the deck for each lane, or None where the lane is empty.
Side: TypeAlias = tuple[int | None, ...]
Court: TypeAlias = tuple[Side, Side]
EMPTY: Court = ((None,) * len(LANES),) * 2


@dataclass(frozen=True, slots=True)
class Shot:
    """A shot before the dice are rolled, with every passive ability counted in."""

    zones: tuple[int, ...]
    offense: int
    defense: int | None  # None in an empty lane
    sharpshooter: bool
    ankle_breaker: bool

    def contest(self, total: int) -> tuple[int, int | None]:
        """The Offense and Defense that meet on this roll."""
        if total != SEVEN:
            return self.offense, self.defense
        offense = self.offense + SHARPSHOOTER_BONUS * self.sharpshooter
        return offense, 0 if self.ankle_breaker and self.defense is not None else self.defense

    def points(self, total: int) -> int:
        """What this roll scores, which is 0 only for a miss."""
        if total not in self.zones:
            return 0
        offense, defense = self.contest(total)
        return max(1, offense - (defense or 0))

    @property
    def usual_points(self) -> int:
        return max(1, self.offense - (self.defense or 0))

    @property
    def chance(self) -> float:
        return ways(self.zones) / ROLLS

    @property
    def expected_points(self) -> float:
        extra = self.points(SEVEN) - self.usual_points if SEVEN in self.zones else 0
        return (ways(self.zones) * self.usual_points + ways([SEVEN]) * extra) / ROLLS


def lanes_of(side: Side) -> list[int]:
    return [lane for lane, card in enumerate(side) if card is not None]


def lanes_with(cards: Sequence[Card], side: Side, ability: Ability) -> list[int]:
    return [lane for lane, card in enumerate(side) if card is not None and ability in cards[card].abilities]


def card_at(cards: Sequence[Card], side: Side, lane: int) -> Card:
    card = side[lane]
    assert card is not None
    return cards[card]


def _teammates_with(cards: Sequence[Card], side: Side, lane: int, ability: Ability) -> int:
    return sum(other != lane for other in lanes_with(cards, side, ability))


def defense_of(cards: Sequence[Card], side: Side, lane: int) -> int:
    return card_at(cards, side, lane).defense + _teammates_with(cards, side, lane, Ability.DEFENSIVE_ANCHOR)


def shot_from(cards: Sequence[Card], court: Court, seat: int, lane: int) -> Shot:
    own, other = court[seat], court[1 - seat]
    shooter, guarded = card_at(cards, own, lane), other[lane] is not None
    zones = set(shooter.zones)
    if _teammates_with(cards, own, lane, Ability.DIMER):
        zones |= DIMER_ZONES
    if guarded and Ability.LOCKDOWN_DEFENDER in card_at(cards, other, lane).abilities:
        zones.discard(SEVEN)
    return Shot(
        zones=tuple(sorted(zones)),
        offense=shooter.offense + _teammates_with(cards, own, lane, Ability.FLOOR_GENERAL),
        defense=defense_of(cards, other, lane) if guarded else None,
        sharpshooter=Ability.SHARPSHOOTER in shooter.abilities,
        ankle_breaker=Ability.ANKLE_BREAKER in shooter.abilities,
    )


def placed(court: Court, seat: int, lane: int, card: int | None) -> Court:
    side = (*court[seat][:lane], card, *court[seat][lane + 1 :])
    return (court[0], side) if seat else (side, court[1])


def after_make(court: Court, seat: int, lane: int) -> Court:
    return placed(court, 1 - seat, lane, None)


def after_miss(cards: Sequence[Card], court: Court, seat: int, lane: int) -> Court:
    if Ability.MIND_GAMES in card_at(cards, court[seat], lane).abilities:
        court = placed(court, 1 - seat, lane, None)
    return placed(court, seat, lane, None)


def swaps(cards: Sequence[Card], side: Side) -> list[tuple[int, int]]:
    """The pairs of lanes that a Pick and Roll Specialist could exchange."""
    specialists, filled = lanes_with(cards, side, Ability.PICK_AND_ROLL), lanes_of(side)
    return [(one, two) for one in filled for two in filled if one < two and (one in specialists or two in specialists)]


def swapped(court: Court, seat: int, one: int, other: int) -> Court:
    return placed(placed(court, seat, one, court[seat][other]), seat, other, court[seat][one])


def next_to_shoot(court: Court, seat: int) -> int | None:
    """The other seat if it still has a card, or else this one. None ends the Game."""
    return next((one for one in (1 - seat, seat) if lanes_of(court[one])), None)
