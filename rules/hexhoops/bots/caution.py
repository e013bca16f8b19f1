"""What the offense expects of the defense's Reaction, without seeing its hand."""

from typing import NamedTuple

from rules.hexhoops.attempts import Roll, bbiq_chance
from rules.hexhoops.cards import SHOT, Card
from rules.hexhoops.court import Hex, within
from rules.hexhoops.positioning import CONTESTED, GUARDING_RANGE, posted_up_by
from rules.hexhoops.state import Position

# What a Reaction from the hand tends to add to the stat, and how often one that steals is held.
CONTEST_BONUS, STEAL_BONUS, HOLDS_A_STEAL = 2, 4, 0.5


class Closer(NamedTuple):
    """The defender who is likeliest to React."""

    chance: float  # that he passes his rolls
    contest: int
    steal: int

    def reaction_to(self, card: Card, bonus: int, firm: bool) -> tuple[float, Roll]:
        """The chance of the Reaction that is most to be feared, and the roll that it would make."""
        if card.skill == SHOT:
            return self.chance, Roll(bonus, CONTESTED, self.contest + CONTEST_BONUS, firm)
        return self.chance * HOLDS_A_STEAL, Roll(bonus, CONTESTED, self.steal + STEAL_BONUS, firm, steals=True)


def closers(position: Position) -> dict[Hex, Closer]:
    """For each hex on which the ball handler could be Contested."""
    floor, found = position.floor, dict[Hex, Closer]()
    screened = {defender for _, defender in floor.screens}
    for defender in floor.defenders if floor.time_left(floor.defense) else ():
        if posted_up_by(floor, defender):
            continue
        passes, at = bbiq_chance(position.bbiq(defender)), floor.at(defender)
        standing = Closer(passes, position.stat(defender, "contest"), position.stat(defender, "steal"))
        moving = standing._replace(chance=passes * passes) if defender in screened else standing
        beside = within(at, GUARDING_RANGE)
        for there in within(at, GUARDING_RANGE + position.stat(defender, "move") // 2):
            closer = standing if there in beside else moving
            if there not in found or closer > found[there]:
                found[there] = closer
    return found
