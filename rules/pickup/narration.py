"""The play-by-play: a sentence for each event."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.engine import Event
from rules.pickup.abilities import Ability
from rules.pickup.state import Setup


def narrate(setup: Setup, event: Event, gms: Sequence[str]) -> str:
    data = event.data
    gm = gms[data["seat"]] if "seat" in data else ""

    def names(cards: Iterable[int]) -> str:
        return _listed([setup.cards[card].name for card in cards])

    card = names([data["card"]]) if "card" in data else ""
    match event.kind:
        case "restart":
            return f"Game {data['number']} starts again, with new cards."
        case "shuffled":
            return f"{data['pile']} cards are shuffled to make the Draw Pile."
        case "hand":
            return f"{gm} is dealt {names(data['cards'])}."
        case "draft":
            return f"Up for the draft: {names(data['cards'])}."
        case "first_pick" | "tip_off":
            low, high = sorted(map(sum, data["rolls"][-1]))
            return f"{gm} wins the roll, {high} to {low}, and {'shoots' if event.kind == 'tip_off' else 'picks'} first."
        case "pick":
            return f"{gm} picks {card}."
        case "lineups":
            pairs = [f"{names([one])} meets {names([other])}" for one, other in zip(*data["cards"], strict=True)]
            return f"The cards are turned over: {_listed(pairs)}."
        case "seen":
            return f"High IQ: {gm} sees {card}."
        case "top_card":
            moved = "leaves it there" if data["place"] == "top" else "puts it at the bottom"
            return f"High IQ: {gm} has looked at the top card, and {moved}."
        case "spark_plug":
            return f"Spark Plug: {card} draws {names([data['drawn']])} for {gm}."
        case "substitution" if data["lane"]:
            return f"{card} comes on for {names([data['discarded']])}."
        case "substitution":
            return f"{gm} discards {card}."
        case "swap":
            return f"Pick and Roll: {names(data['cards'])} change lanes."
        case "shot":
            lead = f"{Ability(data['through']).label}: " if data["through"] else ""
            sent_off = data["discarded"]
            leaving = f" {names(sent_off)} {'leave' if sent_off[1:] else 'leaves'} the court." if sent_off else ""
            return f"{lead}{card} rolls {sum(data['dice'])} and {_outcome(data, gm)}.{leaving}"
        case "tie":
            return f"A tie at {data['points'][0]}, which does not count."
        case "game_won":
            return f"{gm} wins the Game, {max(data['points'])}–{min(data['points'])}."
        case "series_won":
            return f"{gm} wins the Series, {max(data['score'])}–{min(data['score'])}."
    return ""


def _outcome(shot: dict[str, Any], gm: str) -> str:
    called = _listed([Ability(key).label for key in shot["abilities"]])
    outcome = f"scores {shot['points']} for {gm}" if shot["points"] else "misses"
    return f"{outcome}, with {called}" if called else outcome


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
