"""Action cards and Schemes. Both are only data."""

from dataclasses import dataclass

from rules.hexhoops.court import Pose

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


@dataclass(frozen=True, slots=True)
class Scheme:
    key: str
    name: str
    side: str
    pace: int
    spots: tuple[Pose, ...]  # in the order of the lineup, at the hoop that seat 0 attacks
    text: str = ""
    handler: int = 0  # on offense, the spot that starts with the ball
