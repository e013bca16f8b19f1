"""The prompt that PICKUP adds to a plain choice, and the answers to a turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.chance import Stream
from rules.errors import IllegalDecision
from rules.pickup.court import LANES
from rules.prompts import Answer, Prompt, is_among

LOOK = {"action": "look"}


def shoot(lane: int) -> Answer:
    return {"action": "shoot", "lane": LANES[lane]}


def swap(one: int, other: int) -> Answer:
    return {"action": "swap", "lanes": [LANES[one], LANES[other]]}


@dataclass(slots=True)
class PlaceCards(Prompt):
    """The three cards in hand, from the left lane to the right."""

    hand: Sequence[int]

    def check(self, answer: Answer) -> None:
        if not (
            isinstance(answer, list)
            and all(is_among(card, self.hand) for card in answer)
            and sorted(answer) == sorted(self.hand)
        ):
            raise IllegalDecision("Put each of your three cards in a lane of its own.")

    def random_answer(self, stream: Stream) -> Answer:
        return stream.shuffled(self.hand)
