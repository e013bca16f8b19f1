"""Rules of thumb, in points. Each lane is judged as a duel whose survivor then shoots until it misses."""

from collections.abc import Container, Sequence
from functools import lru_cache

from rules.pickup.abilities import Ability
from rules.pickup.cards import Card
from rules.pickup.court import LANES, Court, after_make, card_at, placed, shot_from

# Stands opposite a card that is judged before its opponent is known.
_PLAIN = Card("", None, 6, 5, (5, 6, 7, 8))
# Roughly what the abilities that no duel shows are worth, in points.
_HELP = {
    Ability.FLOOR_GENERAL: 1.0,
    Ability.DIMER: 1.0,
    Ability.DEFENSIVE_ANCHOR: 0.4,
    Ability.SPARK_PLUG: 2.0,
    Ability.PICK_AND_ROLL: 1.0,
}


def _run(cards: Sequence[Card], court: Court, seat: int, lane: int) -> float:
    """What a card would score into an empty lane before it missed."""
    shot = shot_from(cards, after_make(court, seat, lane), seat, lane)
    return shot.expected_points / (1 - shot.chance)


def _if_first(cards: Sequence[Card], court: Court, seat: int, lane: int) -> float:
    """A guarded lane's worth to the seat that shoots in it first."""
    shot = shot_from(cards, court, seat, lane)
    takes_him_along = Ability.MIND_GAMES in card_at(cards, court[seat], lane).abilities
    lost = 0 if takes_him_along else _run(cards, court, 1 - seat, lane)
    return shot.expected_points + shot.chance * _run(cards, court, seat, lane) - (1 - shot.chance) * lost


def urgency(cards: Sequence[Card], court: Court, seat: int, lane: int) -> float:
    """What is gained by shooting here before the opponent does. An open shot can always wait."""
    if court[1 - seat][lane] is None:
        return 0
    return _if_first(cards, court, seat, lane) + _if_first(cards, court, 1 - seat, lane)


def outlook(cards: Sequence[Card], court: Court, seat: int) -> float:
    """By how much this seat should outscore the other from here."""
    total = 0.0
    for lane in range(len(LANES)):
        present = [one for one in (seat, 1 - seat) if court[one][lane] is not None]
        for one in present:
            worth = _if_first(cards, court, one, lane) / 2 if present[1:] else _run(cards, court, one, lane)
            total += worth if one == seat else -worth
    return total


def outlook_with(cards: Sequence[Card], court: Court, seat: int, lane: int | None, card: int) -> float:
    """The outlook if this card came on in this lane, or in none."""
    return outlook(cards, court if lane is None else placed(court, seat, lane, card), seat)


@lru_cache(maxsize=1024)
def worth(card: Card) -> float:
    duel: Court = ((0, None, None), (1, None, None))
    return outlook((card, _PLAIN), duel, 0) + unseen_help(card, _HELP)


def unseen_help(card: Card, among: Container[Ability]) -> float:
    return sum(_HELP[ability] for ability in card.abilities if ability in among)
