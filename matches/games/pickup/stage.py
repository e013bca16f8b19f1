"""The picture, arranged for the templates."""

from dataclasses import dataclass
from typing import Any

from matches.games.art import Control, Option
from matches.games.pickup.controls import SHOOT
from rules.pickup.abilities import Ability
from rules.pickup.cards import Card
from rules.pickup.court import LANES, defense_of
from rules.pickup.picture import Odds, Picture
from rules.pickup.state import Setup


@dataclass
class Tile:
    """A place on the court."""

    card: Card | None = None
    face_down: bool = False
    unplaced: bool = False  # still in hand, and only laid out here
    shot: Odds | None = None
    defense: int | None = None
    button: Option | None = None
    shooting: bool = False
    leaving: bool = False

    @property
    def offense(self) -> int | None:
        return self.shot.offense if self.shot else None

    @property
    def shows_odds(self) -> bool:
        return self.shot is not None and (self.button is None or self.button.label == SHOOT)


class Stage:
    def __init__(self, setup: Setup, picture: Picture, control: Control | None, near: int) -> None:
        self.setup, self.picture = setup, picture
        self._buttons = {button.art: button for button in control.buttons if button.on_board} if control else {}
        self.lane_choices = control.groups if control else []
        self.pool = [Tile(picture.cards[card], button=self._buttons.get(card)) for card in picture.pool]
        self.near, self.far = self._side(near), self._side(1 - near)

    def _side(self, seat: int) -> dict[str, Any]:
        tiles = [self._tile(seat, lane) for lane in range(len(LANES))]
        return {"seat": seat, "points": self.picture.points[seat], "tiles": tiles, "up": self.picture.turn == seat}

    def _tile(self, seat: int, lane: int) -> Tile:
        picture, last = self.picture, self.picture.last_shot
        if hand := picture.hands[seat][lane : lane + 1]:
            return Tile(face_down=True) if hand[0] is None else Tile(picture.cards[hand[0]], unplaced=True)
        card = picture.court[seat][lane]
        if card is not None:
            defense = defense_of(self.setup.cards, picture.court[seat], lane)
            shooting = last is not None and last["card"] == card
            shot, button = picture.shots[seat][lane], self._buttons.get(card)
            return Tile(picture.cards[card], shot=shot, defense=defense, button=button, shooting=shooting)
        if last and last["lane"] == LANES[lane]:
            gone = last["card" if last["seat"] == seat else "defender"]
            if gone in last["discarded"]:
                return Tile(self.setup.cards[gone], shooting=last["seat"] == seat, leaving=True)
        return Tile()

    @property
    def shot(self) -> dict[str, Any] | None:
        """The last shot, with its cards and abilities in place of their keys."""
        if (last := self.picture.last_shot) is None:
            return None
        return last | {
            "total": sum(last["dice"]),
            "card": self.setup.cards[last["card"]],
            "discarded": [self.setup.cards[card].name for card in last["discarded"]],
            "abilities": list(map(Ability, filter(None, [last["through"], *last["abilities"]]))),
            "at_least_one": last["defense"] is not None and last["offense"] <= last["defense"],
        }

    @property
    def abilities(self) -> list[Ability]:
        """Those of the cards that are in sight and still in the Game."""
        cards = [card for key, card in self.picture.cards.items() if key not in self.picture.discards]
        return [ability for ability in Ability if any(ability in card.abilities for card in cards)]
