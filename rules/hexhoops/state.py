"""A game's setup and state. The Floor is everything that both coaches can see."""

from dataclasses import dataclass, field, replace

from rules.hexhoops.cards import Card, Scheme
from rules.hexhoops.court import COURT, HALVES, HOOPS, Hex, Pose
from rules.hexhoops.players import ON_COURT, ROSTER, STATUSES, Player, roster_of, seat_of
from rules.hexhoops.teams import Book

SHOT_CLOCK = 10
HAND = 8
USUAL_TARGET = 21
# How the next possession starts.
DEAD_BALL, INBOUND, LIVE_BALL = "dead_ball", "inbound", "live_ball"


@dataclass(frozen=True, slots=True)
class Kit:
    """The components, as they stood when the game began. None is secret."""

    players: tuple[Player, ...]
    cards: dict[str, Card]
    schemes: dict[str, Scheme]


@dataclass(frozen=True, slots=True)
class Setup:
    kit: Kit
    books: tuple[Book, Book]
    target: int = USUAL_TARGET
    firm_contests: bool = False  # the house option: a Contested attempt needs at least what a Guarded one does


@dataclass(frozen=True, slots=True)
class Attempt:
    """A Skill that has been played and not yet rolled."""

    card: str
    receiver: int | None = None
    reaction: str | None = None
    defender: int | None = None  # who played it


@dataclass(slots=True)
class Floor:
    """Changed only by `events.apply`, so the events always suffice to draw it."""

    target: int = USUAL_TARGET
    firm_contests: bool = False
    winner: int | None = None
    points: list[int] = field(default_factory=lambda: [0, 0])
    schemes: tuple[dict[str, str], ...] = ()  # each seat's, by side
    lineups: list[tuple[int, ...]] = field(default_factory=lambda: [(*roster_of(seat)[:ON_COURT],) for seat in (0, 1)])
    poses: list[Pose | None] = field(default_factory=lambda: [None for _ in range(2 * ROSTER)])
    statuses: list[tuple[str, ...]] = field(default_factory=lambda: [() for _ in range(2 * ROSTER)])
    fouls: list[int] = field(default_factory=lambda: [0] * 2 * ROSTER)
    hand_sizes: list[int] = field(default_factory=lambda: [0, 0])
    discards: list[tuple[str, ...]] = field(default_factory=lambda: [(), ()])
    # The possession
    possession: int = 0
    restart: str = DEAD_BALL
    offense: int = 0
    next_offense: int = 0
    handler: int = 0  # who has the ball, or had it last
    loose: Hex | None = None  # where the ball is when he does not have it
    clock: int = SHOT_CLOCK
    actions: tuple[int, ...] = ()  # what each seat has left of a fast break; empty in the half court
    screens: tuple[tuple[int, int], ...] = ()  # who has screened whom
    # The second
    attempt: Attempt | None = None
    set_up: int = 0
    tested: tuple[int, ...] = ()  # by a screen or a hand check
    stopped: tuple[int, ...] = ()

    def copy(self) -> "Floor":
        return replace(
            self,
            points=self.points[:],
            lineups=self.lineups[:],
            poses=self.poses[:],
            statuses=self.statuses[:],
            fouls=self.fouls[:],
            hand_sizes=self.hand_sizes[:],
            discards=self.discards[:],
        )

    @property
    def defense(self) -> int:
        return 1 - self.offense

    @property
    def hoop(self) -> Hex:
        return HOOPS[self.offense]

    @property
    def in_bounds(self) -> frozenset[Hex]:
        return COURT if self.actions else HALVES[self.offense]

    @property
    def attackers(self) -> tuple[int, ...]:
        return self.lineups[self.offense]

    @property
    def defenders(self) -> tuple[int, ...]:
        return self.lineups[1 - self.offense]

    def able(self, seat: int) -> list[int]:
        """Those on the court who may still act in this second."""
        return [player for player in self.lineups[seat] if player not in self.stopped]

    def pose(self, player: int) -> Pose:
        pose = self.poses[player]
        assert pose is not None
        return pose

    def at(self, player: int) -> Hex:
        return self.pose(player)[:2]

    def time_left(self, seat: int) -> int:
        """Seconds, or a fast break's actions, counting the present one."""
        return self.actions[seat] if self.actions else self.clock

    def team_fouls(self, seat: int) -> int:
        return sum(self.fouls[player] for player in roster_of(seat))


@dataclass(slots=True)
class State:
    floor: Floor = field(default_factory=Floor)
    begun: bool = False
    hands: list[list[str]] = field(default_factory=lambda: [[], []])
    playbooks: list[list[str]] = field(default_factory=lambda: [[], []])  # the top card is last


@dataclass(slots=True)
class Position:
    """The Floor with its components: all that it takes to judge a play."""

    kit: Kit
    floor: Floor

    def stat(self, player: int, stat: str) -> int:
        value = self.kit.players[player].stats[stat]
        for key in self.floor.statuses[player]:
            if stat in STATUSES[key].stats:
                value += STATUSES[key].change
        return value

    def bbiq(self, player: int) -> int:
        return self.stat(player, "offensive_bbiq" if seat_of(player) == self.floor.offense else "defensive_bbiq")

    def allowance(self, player: int, card: Card) -> int:
        return card.allowance(self.stat(player, "move"))

    def name(self, player: int) -> str:
        return self.kit.players[player].name

    def scheme(self, seat: int) -> Scheme:
        return self.kit.schemes[self.floor.schemes[seat]["offense" if seat == self.floor.offense else "defense"]]
