"""The picture of the table, laid out for the templates."""

from dataclasses import dataclass
from typing import Any

from cards.hexhoops.drawing import COMPASS, Spot, centre, on_screen, view_box
from matches.games.art import Control
from rules.hexhoops.cards import Card
from rules.hexhoops.court import HALF_LENGTH, along, distance
from rules.hexhoops.picture import Picture
from rules.hexhoops.players import STAT_NAMES, STATUSES, Status, roster_of, seat_of
from rules.hexhoops.state import SHOT_CLOCK, Setup
from rules.hexhoops.teams import PLAYBOOK_SIZE

# On a fast break the court is shown this many half hexes beyond the last player, and as far as anyone may move.
ROOM_BEHIND = 4


@dataclass
class Model:
    """A player, as he stands on the court or sits on the bench."""

    number: int
    name: str
    stats: dict[str, int]
    statuses: list[Status]
    fouls: int
    playing: bool
    has_ball: bool
    spot: Spot | None
    where: str

    @property
    def seat(self) -> int:
        return seat_of(self.number)

    @property
    def initials(self) -> str:
        first, *others = self.name.split() or ["?"]
        return first[0] + (others[0][0] if others else first[1:2])


class Stage:
    def __init__(self, _setup: Setup, picture: Picture, control: Control | None, near: int) -> None:
        self.picture, self.floor, self.near = picture, picture.floor, near
        self._in_reach = control.details["hexes"] if control and control.details else ()
        self.models = [self._model(player) for player in range(len(picture.kit.players))]

    def _model(self, player: int) -> Model:
        picture, floor, pose = self.picture, self.floor, self.floor.poses[player]
        facing = COMPASS[on_screen(pose[2], floor.offense)] if pose else ""
        return Model(
            number=player,
            name=picture.name(player),
            stats={stat: picture.stat(player, stat) for stat in STAT_NAMES},
            statuses=[STATUSES[key] for key in floor.statuses[player]],
            fouls=floor.fouls[player],
            playing=player in floor.lineups[seat_of(player)],
            has_ball=pose is not None and player == floor.handler and floor.loose is None,
            spot=Spot.of(pose, floor.offense) if pose else None,
            where=f"{distance(pose, floor.hoop)} hexes from the hoop, facing {facing}" if pose else "",
        )

    @property
    def on_court(self) -> list[Model]:
        return [model for model in self.models if model.spot]

    @property
    def view_box(self) -> str:
        side = 1 - 2 * self.floor.offense
        last = min((side * along(pose[:2]) for pose in self.floor.poses if pose), default=0)
        lowest = min([0, last - ROOM_BEHIND, *(side * along(at) for at in self._in_reach)])
        return view_box(max(-2 * HALF_LENGTH, lowest) if last < 0 or self.floor.actions else 0)

    @property
    def loose_ball(self) -> tuple[float, float] | None:
        return centre(self.floor.loose, self.floor.offense) if self.floor.loose else None

    @property
    def trails(self) -> list[tuple[str, str]]:
        """Each one's class and points."""
        return [
            (
                "of-ball" if trail.player is None else f"seat-{seat_of(trail.player)}",
                " ".join("{},{}".format(*centre(at, self.floor.offense)) for at in trail.hexes),
            )
            for trail in self.picture.trails
        ]

    @property
    def seconds(self) -> range:
        return range(SHOT_CLOCK, 0, -1)

    @property
    def hands(self) -> list[tuple[int, list[Card]]]:
        cards, hands = self.picture.kit.cards, enumerate(self.picture.hands)
        return [(seat, sorted((cards[key] for key in hand), key=lambda it: it.label)) for seat, hand in hands if hand]

    @property
    def teams(self) -> list[dict[str, Any]]:
        floor = self.floor
        return [
            {
                "seat": seat,
                "scheme": self.picture.scheme(seat) if floor.schemes else None,
                "attacking": seat == floor.offense,
                "actions": floor.actions[seat] if floor.actions else None,
                "fouls": floor.team_fouls(seat),
                "hand": floor.hand_sizes[seat],
                "playbook": PLAYBOOK_SIZE - floor.hand_sizes[seat] - len(floor.discards[seat]),
                "models": sorted((self.models[it] for it in roster_of(seat)), key=lambda it: not it.playing),
            }
            for seat in (self.near, 1 - self.near)
        ]
