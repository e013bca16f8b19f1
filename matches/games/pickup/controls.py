"""A control for each of PICKUP's prompts. Whatever concerns one card is offered at that card, on the court."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from matches.games.art import Asked, Control, Group, Option
from rules.pickup.cards import Card
from rules.pickup.court import LANES
from rules.pickup.picture import Picture
from rules.prompts import Answer

SHOOT = "Shoot"


@dataclass(frozen=True)
class Asking:
    picture: Picture
    prompt: Asked
    opponent: str

    def card_in(self, lane: str) -> int:
        card = self.picture.court[self.prompt["seat"]][LANES.index(lane)]
        assert card is not None
        return card

    def name_in(self, lane: str) -> str:
        return self.picture.cards[self.card_in(lane)].name

    def at_lanes(self, label: str, otherwise: str = "") -> list[Option]:
        """An option's `art` is the card at which it is offered."""
        return [
            Option(lane, label, art=self.card_in(lane), on_board=True) if lane else Option(None, otherwise)
            for lane in self.prompt["options"]
        ]

    @property
    def card(self) -> Card:
        return self.picture.cards[self.prompt["about"]["card"]]


def _pick(asking: Asking) -> Control:
    buttons = [Option(card, "Pick", art=card, on_board=True) for card in asking.prompt["options"]]
    return Control("Pick a card", f"You and {asking.opponent} pick by turns, until each has three.", buttons=buttons)


def _place(asking: Asking) -> Control:
    hand, cards = asking.prompt["hand"], asking.picture.cards
    groups = [
        Group(
            [Option(card, cards[card].name, art=cards[card], on_board=True, chosen=card == usual) for card in hand],
            f"{lane.capitalize()} lane",
        )
        for lane, usual in zip(LANES, hand, strict=True)
    ]
    help = f"Tap a name to move that card. Each will face one of {asking.opponent}'s, who cannot see your lanes yet."
    return Control("Choose your lanes", help, groups, listed=True, confirm="Take the court")


def _turn(asking: Asking) -> Control:
    def option(answer: Answer) -> Option:
        if answer["action"] == "shoot":
            return Option(answer, SHOOT, art=asking.card_in(answer["lane"]), on_board=True)
        if answer["action"] == "swap":
            return Option(answer, f"Swap {' and '.join(map(asking.name_in, answer['lanes']))}")
        return Option(answer, "Look at the top card")

    help = "A basket sends the defender off the court, and a miss sends the shooter."
    return Control("Choose your shooter", help, buttons=list(map(option, asking.prompt["options"])))


def _substitute(asking: Asking) -> Control:
    return Control(
        f"Spark Plug: bring on {asking.card.name}?",
        "Whichever card you do not want is discarded.",
        buttons=asking.at_lanes("Replace", f"Discard {asking.card.name}"),
        template="matches/pickup/shown.html",
        details=asking.card,
    )


def _top_card(asking: Asking) -> Control:
    who_next = (
        "Your Spark Plug draws next." if asking.prompt["about"]["draws_next"] else "The next Spark Plug would draw it."
    )
    return Control(
        "High IQ: the top card",
        f"{asking.opponent} cannot see it. {who_next}",
        buttons=[Option("top", "Leave it on top"), Option("bottom", "Put it at the bottom")],
        template="matches/pickup/shown.html",
        details=asking.card,
    )


CONTROLS: dict[str, Callable[[Asking], Control]] = {
    "pick": _pick,
    "place": _place,
    "turn": _turn,
    "substitute": _substitute,
    "top_card": _top_card,
    "look_first": lambda _it: Control(
        "High IQ: look before Spark Plug draws?",
        "If you do not like the top card, you can put it at the bottom.",
        buttons=[Option(True, "Look at the top card"), Option(False, "Just draw")],
    ),
    "spark_plug": lambda it: Control(
        "Which Spark Plug draws?", "The other draws next turn, if it is still here.", buttons=it.at_lanes("Draw")
    ),
    "microwave": lambda it: Control(
        "Microwave: shoot again?", "Its lane is now open.", buttons=it.at_lanes(SHOOT, "End the turn")
    ),
    "hustle_points": lambda it: Control(
        "Hustle Points: follow the miss?", "It is a shot like any other.", buttons=it.at_lanes(SHOOT, "End the turn")
    ),
}


def control(picture: Picture, prompt: Asked, names: Sequence[str]) -> Control:
    return CONTROLS[prompt["kind"]](Asking(picture, prompt, names[1 - prompt["seat"]]))
