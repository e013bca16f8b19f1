"""A sentence for each event, with its arithmetic. Moves and the clock are left to the board."""

from collections.abc import Sequence

from rules.engine import Event
from rules.hexhoops.attempts import BBIQ_TARGET
from rules.hexhoops.events import Data
from rules.hexhoops.players import STATUSES
from rules.hexhoops.state import Kit, Setup

MODIFIERS = {
    "card": "card",
    "difficulty": "Difficulty",
    "range": "range",
    "set_up": "set up",
    "highlights": "Highlights",
}
OUTCOMES = {
    "success": "It comes off.",
    "rebound": "It is off the mark.",
    "loose_ball": "It goes astray.",
    "no_progress": "He gets nowhere.",
    "mistake": "That is a Mistake.",
    "stolen": "It is picked off.",
}
MISTAKES = {
    "foul": "an offensive foul",
    "turnover": "he gives the ball away",
    "loose_ball": "he loses the handle",
    "stumble": "he stumbles",
    "distracted": "he loses his focus",
}
TESTS = {
    "hand_check": ("shrugs off a hand check{}", "is held up by a hand check{}"),
    "screen": ("fights through a screen{}", "is caught on a screen{}, and has half his move"),
    "reaction": ("reacts in time", "is too slow to react"),
}
GAINS = {"pass": "catches the pass", "rebound": "has the rebound", "loose_ball": "has the ball", "steal": "steals it"}


def narrate(setup: Setup, event: Event, gms: Sequence[str]) -> str:
    kit, data = setup.kit, event.data
    gm = gms[data["seat"]] if "seat" in data else ""
    who = "" if data.get("player") is None else kit.players[data["player"]].name
    match event.kind:
        case "game":
            return f"The game is to {data['target']}{', with firm contests' * data['firm_contests']}."
        case "tip_off":
            return f"{gm} wins the tip, {max(data['rolls'])} to {min(data['rolls'])}."
        case "schemes":
            return " ".join(
                f"{name} runs {kit.schemes[keys['offense']].name} and defends in {kit.schemes[keys['defense']].name}."
                for name, keys in zip(gms, data["schemes"], strict=True)
            )
        case "lineup":
            return f"{gm} sends out {', '.join(kit.players[player].name for player in data['players'])}."
        case "drawn":
            return f"{gm} draws {', '.join(kit.cards[key].name for key in data['cards'])}."
        case "reshuffle":
            return f"{gm} shuffles the discards back into the Playbook."
        case "possession":
            return f"Possession {data['number']}: {gm}."
        case "fast_break":
            return f"Fast break! {gms[0]} has {data['actions'][0]} actions, and {gms[1]} has {data['actions'][1]}."
        case "half_court":
            return f"{kit.players[data['handler']].name} sets up in the half court."
        case "play":
            to = f" to {kit.players[data['receiver']].name}" if "receiver" in data else ""
            return f"{gm} plays {kit.cards[data['card']].name}{f': {who}' if who else ''}{to}."
        case "bbiq":
            result = TESTS[data["test"]][not data["passed"]]
            by = f" from {kit.players[data['by']].name}" if "by" in data else ""
            return f"{who} {result.format(by)} (rolled {data['roll']} + {data['bbiq']} BBIQ, needing {BBIQ_TARGET})."
        case "attempt":
            return _attempt(kit, data)
        case "beaten":
            return f"{who} is beaten."
        case "status":
            return f"{who} is {STATUSES[data['status']].name}."
        case "mistake":
            return f"{who} rolls {data['roll']} on the Mistake chart: {MISTAKES[data['result']]}."
        case "loose_ball":
            what = "The ball comes off the rim" if data["rebound"] else "The ball is loose"
            return f"{what} (direction {data['direction']}, distance {data['hexes']})."
        case "bounce":
            return "It is out of bounds." if data["out"] else ""
        case "grab":
            return f"Going for it: {_tries(kit, data)}.{'' if who else ' It gets away.'}"
        case "race":
            return f"First to the ball, on BBIQ: {_tries(kit, data)}."
        case "ball":
            return f"{who} {GAINS[data['by']]}."
        case "basket":
            return f"{'A lucky bounce! ' * data['lucky']}{who} scores {data['points']}."
        case "foul":
            return f"{who} fouls {kit.players[data['on']].name}."
        case "free_throw":
            return f"{who} {'makes' if data['made'] else 'misses'} a free throw ({data['roll']} + {data['bonus']})."
        case "possession_over":
            return "The shot clock runs out." if data["how"] == "shot_clock" else ""
        case "shoot_out":
            return f"Level after {data['possessions']} possessions, the game goes to free throws."
        case "game_won":
            return f"{gm} wins, {max(data['points'])}-{min(data['points'])}."
    return ""


def _attempt(kit: Kit, data: Data) -> str:
    card, contest = kit.cards[data["card"]], data["contest"]
    names = MODIFIERS | {"stat": card.stat.title()}
    # In a fixed order, since a database may not keep the order of an object's keys.
    parts = [(name, data["modifiers"][name]) for name in ("stat", *MODIFIERS) if name in data["modifiers"]]
    working = "".join(f" {'+' if amount > 0 else '−'} {abs(amount)} {names[name]}" for name, amount in parts)
    by = f" ({kit.players[contest['player']].name} rolled {contest['roll']} + {contest['bonus']})" if contest else ""
    return (
        f"{kit.players[data['player']].name}, {card.name}, {data['pressure'].title()}: rolled {data['roll']}{working} "
        f"= {data['target'] + data['margin']} against {data['target']}{by}. {OUTCOMES[data['outcome']]}"
    )


def _tries(kit: Kit, data: Data) -> str:
    return ", ".join(f"{kit.players[it['player']].name} {it['roll']} + {it['bonus']}" for it in data["tries"])
