"""A control for each of Legends' prompts, in words that teach the rule as it comes up."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from matches.games.art import Asked, Control, Group, Option
from matches.games.legends.tiles import SHORT, show_figure, surname_of
from rules.legends.cards import BENCH_SPOT, POSITIONS, Stat
from rules.legends.court import Court
from rules.legends.narration import SPOTS
from rules.legends.player_events import FREE_THROWS, HOT_HAND, PLAYER_EVENTS, VETERAN_EXPERIENCE
from rules.legends.team_events import SIXTH_MAN, TEAM_EVENTS


@dataclass(frozen=True)
class ShownCard:
    """The `art` of an option that is a card."""

    seat: int
    player: int


class Asking:
    def __init__(self, court: Court, prompt: Asked, names: Sequence[str]) -> None:
        self.court, self.prompt, self.names = court, prompt, names
        self.seat: int = prompt["seat"]
        self.own, self.other = court.teams[self.seat], court.teams[1 - self.seat]
        self.opponent = names[1 - self.seat]
        self.about: Any = prompt.get("about")

    def cards(self, players: Iterable[int], seat: int | None = None, **options: Any) -> Group:
        """Cards that are on the court are chosen where they stand; the others are laid out with the question."""
        seat = self.seat if seat is None else seat
        team = self.court.teams[seat]
        choices = [
            Option(one, team.cards[one].name, art=ShownCard(seat, one), on_board=one in team.roster) for one in players
        ]
        return Group(choices, look="cards", **options)

    def pick(self, question: str, help: str, seat: int | None = None) -> Control:
        return Control(question, help, [self.cards(self.prompt["options"], seat)])

    def figure(self, player: int, stat: str) -> str:
        back = self.own.cards[player].back or {}
        return f"{show_figure(stat, back.get(Stat(stat)))} {SHORT[stat]}"

    def stat_at(self, position: int) -> str:
        assert self.court.win_condition is not None
        return self.court.win_condition.stats[position]

    def loss(self) -> str:
        """Whom the Team Event in play has just cost this GM."""
        drawn, name = self.court.team_events[-1], self.own.cards[self.own.lineup[self.about]].name
        return f"The die shows {drawn.roll}, and {TEAM_EVENTS[drawn.event].name} takes {name}."

    def spot(self, position: int) -> str:
        return f"{POSITIONS[position]}, where {Stat(self.stat_at(position)).label} are compared"


def _ability(asking: Asking) -> Control:
    abilities = asking.court.abilities
    options = [Option(key, abilities[key].name, abilities[key].text) for key in asking.prompt["options"]]
    help = (
        "In a Game your five starters each meet one of theirs. A Win Condition card names the stat that each pair "
        "compares, and the higher figure scores. Three Games win the Series, and you keep this ability throughout."
    )
    return Control("Keep one GM ability", help, [Group(options, look="wide")], confirm="Keep it")


def _draw(asking: Asking) -> Control:
    count = asking.prompt["count"]
    help = "Take them from the top of your Market, and tap them here."
    if not asking.own.roster:
        help = f"Set your star aside, and shuffle the rest: that is your Market. {help}"
    by_name = sorted(asking.prompt["market"], key=lambda player: surname_of(asking.own.cards[player].name))
    return Control(f"Draw {count} cards", help, [asking.cards(by_name, take=count)], listed=True)


def _lineup(asking: Asking) -> Control:
    prompt, condition = asking.prompt, asking.court.win_condition
    if prompt["kind"] == "rearrange":
        question, help = (
            "All-Star Break: reset your lineup",
            "Your two best scorers sit out. Fill the gaps, in any order.",
        )
    elif condition:
        question, help = (
            "Set your lineup",
            f"You have seen that {condition.name} is coming. Tap a card, then a position.",
        )
    else:
        question = "Set your lineup"
        help = "Tap a card, then a position. Each will compare one stat; the likeliest are marked at half court."
    # A group for each position, whose inputs the script sets as the cards are moved.
    groups = [Group([Option(one, "", on_board=True) for one in prompt["eligible"]], name) for name in POSITIONS]
    template = "matches/legends/lineup.html"
    return Control(question, help, groups, listed=True, confirm="Start these five", template=template, details=prompt)


def _swap(question: str, help: str, decline: str = "") -> Callable[[Asking], Control]:
    def control(asking: Asking) -> Control:
        prompt = asking.prompt
        group = asking.cards([*prompt["starters"], *prompt["substitutes"]], prompt["owner"], take=2)
        buttons = [Option(None, decline)] if prompt["optional"] else []
        return Control(question, help, [group], listed=True, confirm="Swap them", buttons=buttons)

    return control


def _free_agency(asking: Asking) -> Control:
    groups = [asking.cards(asking.prompt["free_agents"]), asking.cards(asking.prompt["starters"])]
    help = "Tap one, and the starter who leaves for good. Those you do not sign are discarded."
    buttons = [Option(None, "No trade")]
    return Control("Sign a Free Agent?", help, groups, listed=True, confirm="Trade", buttons=buttons)


def _name_stat(asking: Asking) -> Control:
    own, other = asking.about[asking.seat], asking.about[1 - asking.seat]
    options = [Option(stat, Stat(stat).label, asking.figure(own, stat)) for stat in asking.prompt["options"]]
    help = f"Your {asking.own.cards[own].name} meets {asking.other.cards[other].name}. The higher figure wins."
    return Control("Name the stat", help, [Group(options, look="five")])


def _spot_option(asking: Asking, key: str, spot: int) -> Option:
    if spot == BENCH_SPOT:
        return Option(spot, "Bench", "a shootout")
    stat = {HOT_HAND.key: Stat.POINTS, FREE_THROWS.key: Stat.FREE_THROWS}.get(key, asking.stat_at(spot))
    if not asking.own.lineup:
        return Option(spot, POSITIONS[spot], SHORT[stat])
    player = asking.own.lineup[spot]
    if key == VETERAN_EXPERIENCE.key:
        total = (asking.own.cards[player].career or {}).get(Stat(stat))
        return Option(spot, POSITIONS[spot], "no total" if total is None else f"{total:,}")
    return Option(spot, POSITIONS[spot], asking.figure(player, stat))


def _place_events(asking: Asking) -> Control:
    groups = []
    for key, spots in zip(asking.prompt["hand"], asking.prompt["targets"], strict=True):
        options = [_spot_option(asking, key, spot) for spot in spots] or [Option(None, "It fits nobody: discard it")]
        options[0].chosen = len(options) == 1
        groups.append(Group(options, PLAYER_EVENTS[key].name, PLAYER_EVENTS[key].text, look="five"))
    help = f"Good or bad, they go on your own starters. {asking.opponent} sees where, but not what."
    if asking.other.ability and asking.other.ability.key == "advance_scout":
        help = f"Good or bad, they go on your own starters. {asking.opponent}'s Advance Scout will see them."
    return Control("Place your Player Events", help, groups, listed=True, confirm="Place them")


def _analyst(asking: Asking) -> Control:
    hand = [PLAYER_EVENTS[key] for key in asking.own.hand]
    options = [Option(place, event.name, event.text) for place, event in enumerate(hand)]
    return Control(
        "Analyst: redraw a Player Event?",
        "These must go on your own starters, even if they hurt.",
        [Group(options, look="wide")],
        confirm="Redraw it",
        buttons=[Option(None, "Keep both")],
    )


def _cancel_team_event(asking: Asking) -> Control:
    drawer, event = asking.names[asking.about[0]], TEAM_EVENTS[asking.about[1]]
    buttons = [Option(True, "Call a Timeout"), Option(False, "Let it happen")]
    return Control(f"Cancel {event.name}?", f"{drawer} drew it: “{event.text}”", buttons=buttons)


def _cancel_player_event(asking: Asking) -> Control:
    spot, shown = asking.about
    options = [
        Option(place, f"{PLAYER_EVENTS[key].name} ({asking.names[owner]})", PLAYER_EVENTS[key].text)
        for place, (owner, key) in enumerate(shown)
    ]
    return Control(
        f"Cancel a card at {SPOTS[spot]}?",
        "A Timeout cancels one of them, and is then spent.",
        [Group(options, look="wide")],
        confirm="Call a Timeout",
        buttons=[Option(None, "Let it happen")],
    )


def _lineup_set(asking: Asking) -> Control:
    help = "Stand five cards at the five positions, with their backs to you."
    if asking.court.game > 1:
        help = (
            "First draw two Free Agents if you have a Market, and trade if you like. "
            "Then rotate: two of your bench start, and nobody keeps his position."
        )
    return Control("Set your lineup on the table", help, buttons=[Option(True, "It is set")])


def _resolved(asking: Asking) -> Control:
    event, face = TEAM_EVENTS[asking.about[0]], asking.about[1]
    rolled = "" if face is None else f" The die shows {face}{f': the {POSITIONS[face - 1]}' if face < 6 else ''}."
    return Control(event.name, event.text + rolled, buttons=[Option(True, "Done")])


def _score(asking: Asking) -> Control:
    (name, position), (first, second) = asking.about, asking.names
    labels = {"first": first, "second": second, "nobody": "Nobody"}
    labels |= {"first_star": f"{first}, 2 points", "second_star": f"{second}, 2 points"}
    buttons = [Option(outcome, labels[outcome]) for outcome in asking.prompt["options"]]
    if position is None:
        card = SIXTH_MAN if name == SIXTH_MAN.name else FREE_THROWS
        return Control(f"{name}: who scores?", card.text, buttons=buttons, for_both=True)
    here = [
        f"{asking.names[seat]}'s {PLAYER_EVENTS[marker.event].name}: {PLAYER_EVENTS[marker.event].text}"
        for seat, team in enumerate(asking.court.teams)
        for marker in team.markers
        if marker.spot == position and marker.event and not marker.cancelled
    ]
    help = " ".join([*here, "It is worth 1 point, or 2 where the two stars meet."])
    return Control(f"Who wins at {asking.spot(position)}?", help, buttons=buttons, for_both=True)


_OVERTIME = "Each GM sends out a bench player. Home then names the stat, and wins a tie."
_CONTROLS: dict[str, Callable[[Asking], Control]] = {
    "ability": _ability,
    "star": lambda it: it.pick("Choose your star", "Where the two stars meet, the matchup is worth two points."),
    "draw": _draw,
    "film_room": lambda _it: Control(
        "Use the Film Room?",
        "You would see this Game's Win Condition before you set your lineup.",
        buttons=[Option(True, "Look at it"), Option(False, "Not now")],
    ),
    "lineup": _lineup,
    "rearrange": _lineup,
    "cancel_team_event": _cancel_team_event,
    "force_trade": lambda it: it.pick(
        "Trade Request: who leaves?", f"The die shows 6, so tap the starter whom {it.opponent} must trade.", 1 - it.seat
    ),
    "force_rest": lambda it: it.pick(
        "Load Management: who rests?",
        f"The die shows 6, so tap the starter whom {it.opponent} must bench.",
        1 - it.seat,
    ),
    "injure": lambda it: it.pick(
        "Injury: who is hurt?", "The die shows 6, so tap a starter of yours. He misses this Game and the next."
    ),
    "all_star": lambda it: it.pick("All-Star Break: who goes?", "These score alike. Tap the one who sits out."),
    "sit": lambda it: it.pick("Ankle-Breaker: who sits?", "Tap a starter of yours to miss the next Game."),
    "promote": lambda it: it.pick("Who steps in?", f"{it.loss()} Tap a bench player for {it.spot(it.about)}."),
    "sign": lambda it: it.pick(
        "Trade Request: sign a Free Agent", f"{it.loss()} His replacement starts at {it.spot(it.about)}."
    ),
    "substitution": _swap("Make a Substitution?", "Tap two starters, or a starter and a bench player.", "No change"),
    "tactician": _swap("Use your Tactician?", "Tap two of your starters to change places.", "Not now"),
    "pick_and_roll": _swap("Pick and Roll", "Tap two of your opponent's starters. They must change places."),
    "sixth_man": lambda it: it.pick(
        "Sixth Man: who goes out?",
        f"Tap a bench player. {it.opponent} answers, you name the stat, and may gain a point.",
    ),
    "sixth_man_reply": lambda it: it.pick(
        f"Sixth Man: who meets {it.other.cards[it.about].name}?",
        f"Tap a bench player. {it.opponent} then names the stat, and gains a point by winning it.",
    ),
    "overtime_player": lambda it: it.pick("Overtime: who goes out?", _OVERTIME),
    "name_stat": _name_stat,
    "free_throw_shooter": lambda it: it.pick("Free Throws: who shoots?", "Tap a bench player. The higher FT% scores."),
    "analyst": _analyst,
    "place_events": _place_events,
    "cancel_player_event": _cancel_player_event,
    "free_agency": _free_agency,
    "lineup_set": _lineup_set,
    "resolved": _resolved,
    "score": _score,
    "overtime_winner": lambda it: Control(
        "Overtime: who wins?",
        _OVERTIME,
        buttons=[Option(seat, name) for seat, name in enumerate(it.names)],
        for_both=True,
    ),
}
KINDS = frozenset(_CONTROLS)


def control(court: Court, prompt: Asked, names: Sequence[str]) -> Control:
    return _CONTROLS[prompt["kind"]](Asking(court, prompt, names))
