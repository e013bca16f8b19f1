"""What Hex Hoops asks of a coach. A move is answered with where it ends, and the game finds the route."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from typing import Any

from rules.chance import Stream
from rules.errors import IllegalDecision
from rules.hexhoops.cards import SHIFT, SHIFT_HEXES, SIDES
from rules.hexhoops.court import FACINGS, Pose
from rules.hexhoops.movement import reach
from rules.hexhoops.players import ON_COURT
from rules.hexhoops.plays import ends, movers, receivers, why_not_from
from rules.hexhoops.state import Position
from rules.prompts import Answer, Prompt, is_among


def move_answer(player: int, pose: Pose) -> dict[str, Any]:
    return {"player": player, "to": [pose[0], pose[1]], "facing": pose[2]}


def play_answer(card: str, player: int, pose: Pose, receiver: int | None = None) -> dict[str, Any]:
    return {"card": card, **move_answer(player, pose), **({} if receiver is None else {"receiver": receiver})}


def pose_in(answer: Answer) -> Pose:
    return answer["to"][0], answer["to"][1], answer["facing"]


def named_in(answer: Answer) -> dict[str, int]:
    """The players whom a play names."""
    return {role: answer[role] for role in ("player", "receiver") if role in answer}


def _require_fields(answer: Answer, *names: str) -> None:
    if not isinstance(answer, dict) or answer.keys() != {*names}:
        raise IllegalDecision(f"The answer must give {', '.join(names)}, and nothing else.")


def _check_move(position: Position, answer: Answer, players: Sequence[int], move: dict[int, int]) -> Pose:
    player, to = answer["player"], answer["to"]
    if not is_among(player, players):
        raise IllegalDecision("That player cannot make this move.")
    if not (isinstance(to, list) and [*map(type, to)] == [int, int] and is_among(answer["facing"], FACINGS)):
        raise IllegalDecision("A move ends on a hex, [q, r], with a facing from 0 to 5.")
    if pose_in(answer) not in reach(position.floor, player, move[player]):
        raise IllegalDecision(f"{position.name(player)} cannot get there, facing that way, with {move[player]} Move.")
    return pose_in(answer)


@dataclass
class Schemes(Prompt):
    """One for offense and then one for defense."""

    offense: Sequence[str]
    defense: Sequence[str]

    def check(self, answer: Answer) -> None:
        if not (isinstance(answer, list) and len(answer) == len(SIDES)) or not (
            is_among(answer[0], self.offense) and is_among(answer[1], self.defense)
        ):
            raise IllegalDecision("Choose one of your Schemes for offense, and one for defense.")

    def random_answer(self, stream: Stream) -> Answer:
        return [stream.choice(self.offense), stream.choice(self.defense)]


@dataclass
class Lineup(Prompt):
    """Five players, in the order of the Schemes' spots; or None, to keep the five who are on."""

    players: Sequence[int]

    def check(self, answer: Answer) -> None:
        if answer is None:
            return
        if not (isinstance(answer, list) and len(answer) == ON_COURT) or not all(
            is_among(player, self.players) for player in answer
        ):
            raise IllegalDecision(f"Choose {ON_COURT} players from your roster.")
        if len(set(answer)) < ON_COURT:
            raise IllegalDecision("A player can take only one spot.")

    def random_answer(self, stream: Stream) -> Answer:
        return stream.choice([None, stream.shuffled(self.players)[:ON_COURT]])


@dataclass
class OnCourt(Prompt):
    """Judged against the live position, which is not one of its fields and so is never stored or sent."""

    position: InitVar[Position]

    def __post_init__(self, position: Position) -> None:
        self._position = position


@dataclass
class Move(OnCourt):
    """One of the players moves, with the Move that is listed for him. None declines."""

    players: Sequence[int]
    move: Sequence[int]
    card: str

    def check(self, answer: Answer) -> None:
        if answer is not None:
            _require_fields(answer, "player", "to", "facing")
            _check_move(self._position, answer, self.players, dict(zip(self.players, self.move, strict=True)))

    def random_answer(self, stream: Stream) -> Answer:
        index = stream.below(len(self.players))
        player = self.players[index]
        return move_answer(player, stream.choice([*reach(self._position.floor, player, self.move[index])]))


@dataclass
class Play(OnCourt):
    """A card, with its first move. None plays nothing. For a Reaction, `player` is the defender who passed his roll."""

    cards: Sequence[str]
    player: int | None = None

    def players_for(self, key: str) -> list[int]:
        card = self._position.kit.cards[key]
        return movers(self._position, self.seat, card) if self.player is None else [self.player]

    def check(self, answer: Answer) -> None:
        if answer is None:
            return
        if not isinstance(answer, dict) or not is_among(answer.get("card"), self.cards):
            raise IllegalDecision("That is not a card that you can play now.")
        position, card = self._position, self._position.kit.cards[answer["card"]]
        if card.who == SHIFT:
            _require_fields(answer, "card", "direction", "hexes")
            if not (is_among(answer["direction"], FACINGS) and is_among(answer["hexes"], range(1, SHIFT_HEXES + 1))):
                raise IllegalDecision(f"A shift has a direction from 0 to 5, and goes 1 or {SHIFT_HEXES} hexes.")
            return
        targets, players = receivers(position, card), self.players_for(card.key)
        _require_fields(answer, "card", "player", "to", "facing", *(() if None in targets else ("receiver",)))
        if not is_among(answer.get("receiver"), targets):
            raise IllegalDecision("A Pass goes to a teammate on the court.")
        pose = _check_move(position, answer, players, {it: position.allowance(it, card) for it in players})
        if why := why_not_from(position, card, pose, answer.get("receiver")):
            raise IllegalDecision(why)

    def random_answer(self, stream: Stream) -> Answer:
        for key in stream.shuffled(self.cards):
            card = self._position.kit.cards[key]
            if card.who == SHIFT:
                return {"card": key, "direction": stream.choice(FACINGS), "hexes": stream.roll(SHIFT_HEXES)}
            player, receiver = stream.choice(self.players_for(key)), stream.choice(receivers(self._position, card))
            if poses := ends(self._position, card, player, receiver):
                return play_answer(key, player, stream.choice(poses), receiver)
        return None
