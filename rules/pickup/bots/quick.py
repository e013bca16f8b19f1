"""A bot with one rule of thumb for each prompt."""

from statistics import median

from rules.chance import Stream
from rules.pickup.abilities import Ability
from rules.pickup.bots.outlook import outlook, outlook_with, urgency, worth
from rules.pickup.court import LANES, Court, card_at, lanes_of, lanes_with, shot_from, swapped
from rules.pickup.prompts import LOOK, shoot
from rules.pickup.view import View
from rules.prompts import Answer, Choose, Prompt

# A swap must promise this many points, so that rounding never makes one.
WORTH_A_SWAP = 0.05


def lane_named(name: str | None) -> int | None:
    return None if name is None else LANES.index(name)


def court_after(swap: Answer, court: Court, seat: int) -> Court:
    one, other = map(LANES.index, swap["lanes"])
    return swapped(court, seat, one, other)


class QuickBot:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def __call__(self, prompt: Prompt, view: View, /) -> Answer:
        if not isinstance(prompt, Choose):
            # The lanes are alike, so against hidden cards nothing beats placing one's own at random.
            return prompt.random_answer(self._stream)
        match prompt.kind:
            case "pick":
                return self.pick(prompt, view)
            case "turn":
                return LOOK if LOOK in prompt.options and _will_draw(view, 1 - prompt.seat) else self.turn(prompt, view)
            case "substitute":
                return self.substitute(prompt, view)
            case "microwave" | "hustle_points":
                return self.extra_shot(prompt, view)
            case "top_card":
                return _top_card(prompt, view)
            case "spark_plug":
                # The weaker is the likelier to be replaced, and its draw would be lost with it.
                side = view.court[prompt.seat]
                return min(prompt.options, key=lambda name: worth(card_at(view.cards, side, LANES.index(name))))
            case _:
                return True

    def pick(self, prompt: Choose, view: View) -> Answer:
        return max(prompt.options, key=lambda card: worth(view.cards[card]))

    def turn(self, prompt: Choose, view: View) -> Answer:
        cards, court, seat = view.cards, view.court, prompt.seat
        if swaps := [option for option in prompt.options if option["action"] == "swap"]:
            best = max(swaps, key=lambda swap: outlook(cards, court_after(swap, court, seat), seat))
            if outlook(cards, court_after(best, court, seat), seat) > outlook(cards, court, seat) + WORTH_A_SWAP:
                return best
        return shoot(max(lanes_of(court[seat]), key=lambda lane: urgency(cards, court, seat, lane)))

    def substitute(self, prompt: Choose, view: View) -> Answer:
        drawn = prompt.about["card"]
        return max(
            prompt.options, key=lambda name: outlook_with(view.cards, view.court, prompt.seat, lane_named(name), drawn)
        )

    def extra_shot(self, prompt: Choose, view: View) -> Answer:
        return max(
            prompt.options,
            key=lambda name: 0 if name is None else urgency(view.cards, view.court, prompt.seat, LANES.index(name)),
        )

    def explain(self, prompt: Prompt, view: View, answer: Answer, /) -> str:
        if prompt.kind == "turn" and answer["action"] == "shoot":
            lane = LANES.index(answer["lane"])
            shot = shot_from(view.cards, view.court, prompt.seat, lane)
            name = card_at(view.cards, view.court[prompt.seat], lane).name
            why = "No guarded shot is worth hurrying" if shot.defense is None else "Strike first in this lane"
            return f"{why}: {name} scores {shot.chance:.0%} of the time."
        return _REASONS.get(answer["action"] if prompt.kind == "turn" else prompt.kind, "")


_REASONS = {
    "pick": "It should score the most against an ordinary defender.",
    "place": "Against hidden cards, any order is as good as another.",
    "swap": "The matchups are better that way round.",
    "look": "Your opponent's Spark Plug is about to draw.",
    "look_first": "Looking costs nothing.",
    "top_card": "Keep a good card for your own Spark Plug, and leave a poor one for your opponent's.",
    "spark_plug": "Use the weaker card's draw while it is still on the court.",
    "substitute": "That leaves the team that should score the most.",
    "microwave": "The lane is empty, so the shot is the same now as later.",
    "hustle_points": "An extra shot is worth taking unless that card would rather be shot at.",
}


def _will_draw(view: View, seat: int) -> bool:
    side = view.court[seat]
    return any(side[lane] not in view.sparked for lane in lanes_with(view.cards, side, Ability.SPARK_PLUG))


def _top_card(prompt: Choose, view: View) -> Answer:
    gone = {*view.discards, *view.court[0], *view.court[1]}
    usual = median(worth(card) for place, card in enumerate(view.cards) if place not in gone)
    is_good = worth(view.cards[prompt.about["card"]]) >= usual
    return "top" if is_good == prompt.about["draws_next"] else "bottom"
