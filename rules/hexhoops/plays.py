"""Which cards may be played, by whom, and from where."""

from collections.abc import Iterable, Sequence

from rules.hexhoops.attempts import contests, skill_in_play
from rules.hexhoops.cards import (
    ANYONE,
    DEFENSE,
    EITHER,
    HANDLER,
    HIGHLIGHT,
    OFFENSE,
    PASS,
    REACTION,
    SKILL,
    Card,
)
from rules.hexhoops.court import Pose, distance, sees
from rules.hexhoops.movement import reach
from rules.hexhoops.positioning import GUARDING_RANGE, is_posting_up, posted_up_by
from rules.hexhoops.state import Position


def playable(position: Position, seat: int, hand: Iterable[str], *types: str) -> list[str]:
    """The Fundamentals and the cards in hand that suit the moment, each once."""
    cards, floor = position.kit.cards, position.floor
    sides = (OFFENSE if seat == floor.offense else DEFENSE, EITHER)
    # Sorted, since a database may not keep the order of the setup's cards.
    at_hand = [cards[key] for key in sorted(key for key in cards if cards[key].fundamental) + sorted(set(hand))]
    return [card.key for card in at_hand if card.type in types and card.side in sides and _suits(position, card)]


def _suits(position: Position, card: Card) -> bool:
    floor = position.floor
    if card.type == SKILL:
        return card.seconds <= floor.time_left(floor.offense)
    if card.becomes and why_not_from(position, position.kit.cards[card.becomes], floor.pose(floor.handler)):
        return False
    return card.type not in (REACTION, HIGHLIGHT) or skill_in_play(position).skill in card.skills


def movers(position: Position, seat: int, card: Card, moved: Sequence[int] = ()) -> list[int]:
    """Who may move with a Movement or a Skill."""
    floor = position.floor
    players = [player for player in floor.able(seat) if player not in moved]
    if card.who == ANYONE:
        return players
    with_ball = card.type == SKILL or card.who == HANDLER
    return [player for player in players if (player == floor.handler) == with_ball]


def reactors(position: Position) -> list[int]:
    """Who is near enough for some Reaction. It does not depend on the hand, so being asked gives nothing away."""
    floor = position.floor
    handler = floor.pose(floor.handler)
    longest = max((card for card in position.kit.cards.values() if card.type == REACTION), key=lambda it: it.extra_move)
    return [
        defender
        for defender in floor.defenders
        if distance(floor.pose(defender), handler) <= position.allowance(defender, longest) + GUARDING_RANGE
        and not posted_up_by(floor, defender)
    ]


def receivers(position: Position, card: Card) -> Sequence[int | None]:
    floor = position.floor
    if card.type == SKILL and card.skill == PASS:
        return [player for player in floor.attackers if player != floor.handler]
    return [None]


def why_not_from(position: Position, card: Card, pose: Pose, receiver: int | None = None) -> str:
    """Why the card cannot be played by a player who ends his move like this. Empty if it can."""
    floor = position.floor
    if card.type == REACTION:
        if contests(card, pose, floor.pose(floor.handler)):
            return ""
        return f"{card.name} must leave the ball handler Guarded{' from the next hex' * (card.farthest == 1)}."
    if card.type != SKILL or not card.farthest:
        return ""
    target, name = (floor.hoop, "The hoop") if receiver is None else (floor.at(receiver), position.name(receiver))
    if not card.nearest <= distance(pose, target) <= card.farthest:
        return f"{name} must be {card.nearest} to {card.farthest} hexes away for {card.name}."
    if not card.blind and not sees(pose, target):
        return f"{name} must be in his Field of Vision."
    if card.needs_post and not is_posting_up(floor, pose):
        return f"{card.name} needs him to be Posting Up."
    return ""


def ends(position: Position, card: Card, player: int, receiver: int | None = None) -> list[Pose]:
    """Every way in which the player may end the card's move."""
    poses = reach(position.floor, player, position.allowance(player, card))
    return [pose for pose in poses if not why_not_from(position, card, pose, receiver)]


def could_contest(position: Position, hand: Iterable[str], defenders: Iterable[int]) -> list[int]:
    """The rules let other `reactors` try too, but with this hand they could not get there."""
    cards = [position.kit.cards[key] for key in playable(position, position.floor.defense, hand, REACTION)]
    return [defender for defender in defenders if any(ends(position, card, defender) for card in cards)]
