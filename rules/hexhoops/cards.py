"""Action cards and Schemes. Both are only data, and a card's text is written from its numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.hexhoops.court import Pose
from rules.hexhoops.players import STATUSES

MOVEMENT, SKILL, REACTION, HIGHLIGHT = TYPES = ("movement", "skill", "reaction", "highlight")
SHOT, PASS, DRIBBLE, DRIVE = SKILLS = ("shot", "pass", "dribble", "drive")
OFFENSE, DEFENSE = SIDES = ("offense", "defense")
EITHER = "either"
OFF_BALL, HANDLER, ANYONE, SHIFT = "off_ball", "handler", "anyone", "shift"
SHIFT_HEXES = 2


@dataclass(frozen=True, slots=True)
class Card:
    key: str
    name: str
    type: str
    side: str
    tier: int = 1
    fundamental: bool = False
    # Moving
    who: str = ""  # whom a Movement moves
    movers: int = 1
    full_move: bool = False
    extra_move: int = 0
    # Rolling
    skills: tuple[str, ...] = ()  # a Skill's own kind, or the kinds on which a Reaction or Highlight is played
    stat: str = ""
    bonus: int = 0
    nearest: int = 1  # hexes to the hoop, the receiver or, for a Reaction, the ball handler
    farthest: int = 0  # 0 for a Skill with no target
    seconds: int = 1
    blind: bool = False  # its target need not be in the Field of Vision
    needs_post: bool = False
    # What follows
    burst: int = 0  # Move gained by a Dribble or Drive that succeeds
    sets_up: int = 0  # added to a Shot in the next second
    steals: bool = False
    becomes: str = ""  # the Skill card that a Highlight turns the attempt into
    status: str = ""
    status_for: str = ""  # the offense's ball handler, or the defense's player on the ball
    status_on: str = ""  # "success" or "failure" of the attempt; empty for both

    @property
    def skill(self) -> str:
        return self.skills[0]

    def allowance(self, move: int) -> int:
        """The Move that this card gives to a player with this Move stat."""
        return (move if self.full_move else move // 2) + self.extra_move

    @property
    def label(self) -> str:
        kind = self.skill.title() if self.type == SKILL else self.type.title()
        return f"{kind} · Tier {self.tier}" if self.type in (SKILL, REACTION) else kind

    @property
    def text(self) -> str:
        write = {MOVEMENT: _movement, SKILL: _skill, REACTION: _reaction, HIGHLIGHT: _highlight}[self.type]
        return " ".join(write(self))


@dataclass(frozen=True, slots=True)
class Scheme:
    key: str
    name: str
    side: str
    pace: int
    spots: tuple[Pose, ...]  # in the order of the lineup, at the hoop that seat 0 attacks
    text: str = ""
    handler: int = 0  # on offense, the spot that starts with the ball


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _kinds(card: Card) -> str:
    return "any Skill" if card.skills == SKILLS else f"a {' or '.join(skill.title() for skill in card.skills)}"


def _rolls(card: Card) -> str:
    return f"Roll {card.stat.title()}{f' {_signed(card.bonus)}' if card.bonus else ''}"


def _movement(card: Card) -> Iterator[str]:
    if card.who == SHIFT:
        yield f"Every defender slides up to {SHIFT_HEXES} hexes, all one way."
        return
    move = f"a {'Full Move' if card.full_move else 'Half-Move'}{f' +{card.extra_move}' if card.extra_move else ''}"
    players = "One player" if card.movers == 1 else f"Up to {card.movers} players"
    if card.who == HANDLER:
        players = "The ball handler"
    elif card.who == ANYONE:
        players += ", with or without the ball,"
    elif card.side != DEFENSE:
        players += " without the ball"
    yield f"{players} {'makes' if card.movers == 1 else 'each make'} {move}."


def _skill(card: Card) -> Iterator[str]:
    if card.needs_post:
        yield "Only while Posting Up."
    span = f"within {card.farthest}" if card.nearest == 1 else f"{card.nearest} to {card.farthest}"
    where = f"{span} {'hex' if card.farthest == 1 else 'hexes'} {'of' if card.nearest == 1 else 'from'}"
    if card.skill == PASS:
        yield f"{_rolls(card)} to a teammate within {card.farthest} hexes{', seen or not' if card.blind else ''}."
    elif card.farthest:
        yield f"{_rolls(card)}, {where} the hoop."
    else:
        yield f"{_rolls(card)}."
    if card.burst:
        yield f"Beat your man and spend {card.burst} more Move."
    if card.extra_move:
        yield f"Half-Move +{card.extra_move}."
    if card.sets_up:
        yield f"A Shot next second has +{card.sets_up}."
    if card.seconds > 1:
        yield f"Takes {card.seconds} seconds."


def _reaction(card: Card) -> Iterator[str]:
    yield f"{_rolls(card)} against {_kinds(card)}{', from the next hex' if card.farthest == 1 else ''}."
    if card.extra_move:
        yield f"Half-Move +{card.extra_move}."
    if card.steals:
        yield "If it fails, take the ball."


def _highlight(card: Card) -> Iterator[str]:
    whose = "On" if card.side == OFFENSE else "Against"
    change = f"it becomes a Fundamental {card.becomes.title()} at" if card.becomes else "the attempt has"
    yield f"{whose} {_kinds(card)}: {change} {_signed(card.bonus)}."
    if card.status:
        who = "the ball handler" if card.status_for == OFFENSE else "his defender"
        when = {"success": "If it succeeds, ", "failure": "If it fails, ", "": "Afterwards "}[card.status_on]
        yield f"{when}{who} is {STATUSES[card.status].name}."
