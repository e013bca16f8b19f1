"""Lays the court out for the templates: which card stands where, how it looks, and what tapping it does."""

import time
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from cards.models import TeamName
from matches.games.art import Control
from matches.games.legends.controls import ShownCard
from matches.games.legends.tiles import SHORT, Tile
from rules.legends.cards import BENCH_SPOT, POSITIONS, Stat
from rules.legends.court import Club, Compared, Court, Marker
from rules.legends.player_events import FREE_THROWS, PLAYER_EVENTS, VETERAN_EXPERIENCE
from rules.legends.state import Setup
from rules.legends.team_events import TEAM_EVENTS

COLOURS_KEPT_SECONDS = 60


@dataclass
class Side:
    seat: int
    club: Club
    home: bool
    spots: list[dict[str, Any]] = field(default_factory=list)
    bench: list[Tile] = field(default_factory=list)
    bench_markers: list[dict[str, Any]] = field(default_factory=list)
    injured: Tile | None = None
    market_top: Tile | None = None
    undrawn: list[str] = field(default_factory=list)


class Stage:
    def __init__(self, setup: Setup, court: Court, control: Control | None, near: int) -> None:
        self.setup, self.court, self.control = setup, court, control
        self._colours = _team_colours(time.monotonic() // COLOURS_KEPT_SECONDS)
        # The lineup prompt, while cards may be moved about.
        self.arranging = control.details if control else None
        self._picks = {
            option.art: (number, group, option)
            for number, group in enumerate(control.groups if control else ())
            for option in group.options
            if isinstance(option.art, ShownCard) and option.on_board
        }
        self.near, self.far = self._side(near), self._side(1 - near)
        self.sides = self.near, self.far

    @cached_property
    def laid_out(self) -> dict[ShownCard, Tile]:
        """The cards that come with the question, and are not on the court."""
        options = [option for group in self.control.groups for option in group.options] if self.control else []
        return {one.art: self._tile(one.art.seat, one.art.player) for one in options if one.art and not one.on_board}

    def _tile(self, seat: int, player: int, stat: str = "") -> Tile:
        club = self.court.teams[seat]
        face = club.cards[player]
        tile = Tile(player, face, self._colours.get(face.team), stat, star=player == club.star)
        tile.pick = self._picks.get(ShownCard(seat, player))
        tile.out = player in club.benched or player == club.injured
        tile.movable = bool(self.arranging and self.arranging["seat"] == seat and player in self.arranging["eligible"])
        if tile.out:
            tile.tag = "Injured" if player == club.injured else "Sits out"
        elif player in club.sitting_next:
            tile.tag = "Sits next"
        elif not club.lineup and player in club.last_lineup:
            tile.tag = f"was {POSITIONS[club.last_lineup.index(player)]}"
        return tile

    def _side(self, seat: int) -> Side:
        club = self.court.teams[seat]
        side = Side(seat, club, self.court.home == seat)
        lineup: list[int | None] = [*club.lineup] or [None] * len(POSITIONS)
        if self.arranging and self.arranging["seat"] == seat:
            lineup = [None if player in club.benched else player for player in lineup]
        for position, player in enumerate(lineup):
            result = self._result_at(position)
            side.spots.append(
                {
                    "name": POSITIONS[position],
                    "tile": None if player is None else self._tile(seat, player, self._stat_at(position)),
                    "markers": self._markers(club, position),
                    "value": result.values[seat] if result and result.values else "",
                    "points": result.points[seat] if result else 0,
                    "now": result is not None and result is self.court.comparisons[-1],
                }
            )
        side.bench = [self._tile(seat, one) for one in club.roster if one not in lineup and one != club.injured]
        side.bench_markers = self._markers(club, BENCH_SPOT)
        if club.injured is not None and club.injured not in lineup:
            side.injured = self._tile(seat, club.injured)
        if club.market_top is not None:
            side.market_top = self._tile(seat, club.market_top)
        side.undrawn = sorted(face.name for player, face in club.cards.items() if player not in club.drawn)
        return side

    def _result_at(self, position: int) -> Compared | None:
        return next((one for one in self.court.comparisons if one.position == position), None)

    def _stat_at(self, position: int) -> str:
        result, condition = self._result_at(position), self.court.win_condition
        return result.stat if result and result.stat else condition.stats[position] if condition else ""

    @staticmethod
    def _markers(club: Club, spot: int) -> list[dict[str, Any]]:
        return [_marker(marker) for marker in club.markers if marker.spot == spot]

    @property
    def half_court(self) -> list[dict[str, Any]]:
        """Each position's stat; or, until the Win Condition is turned, the two likeliest among the cards left."""
        cards = self.setup.ruleset.win_conditions
        left = {card: card.copies - self.court.turned.count(card.key) for card in cards}
        columns = []
        for position, name in enumerate(POSITIONS):
            chances: Counter[Stat] = Counter()
            for card, copies in left.items():
                chances[card.stats[position]] += copies
            likely = [(SHORT[stat], round(100 * n / chances.total())) for stat, n in chances.most_common(2) if n > 0]
            stat = self._stat_at(position)
            columns.append(
                {"name": name, "stat": Stat(stat).label if stat else "", "likely": likely if self.court.game else []}
            )
        return columns

    @property
    def game_points(self) -> list[int]:
        """For the scoreline, the near seat's first."""
        return [side.club.points for side in self.sides]

    @property
    def team_events(self) -> list[dict[str, Any]]:
        return [{"drawn": drawn, "card": TEAM_EVENTS[drawn.event]} for drawn in self.court.team_events]

    @property
    def hands(self) -> list[dict[str, Any]]:
        """The Player Events in sight: in a hand, or on the court."""
        held = []
        for side in self.sides:
            held += [{"seat": side.seat, "card": PLAYER_EVENTS[key]} for key in side.club.hand]
            held += [{"seat": side.seat, **_marker(marker)} for marker in side.club.markers if marker.event]
        return held

    @property
    def spotlight(self) -> dict[str, Any]:
        """The latest comparison, with each side's arithmetic."""
        compared = self.court.comparisons[-1]
        sides = []
        for seat in (self.near.seat, self.far.seat):
            club = self.court.teams[seat]
            guru = club.ability and club.ability.key == "defensive_guru" and compared.stat == Stat.BLOCKS
            sides.append(
                {
                    "seat": seat,
                    "tile": self._tile(seat, compared.players[seat]),
                    "value": compared.values[seat],
                    "working": compared.workings[seat],
                    "points": compared.points[seat],
                    "won": compared.winner == seat,
                    "markers": [] if compared.position is None else self._markers(club, compared.position),
                    "ability": club.ability if guru and compared.workings[seat] else None,
                }
            )
        # Either of these cards settles a matchup by itself.
        decider = VETERAN_EXPERIENCE if compared.career else FREE_THROWS if compared.stat == Stat.FREE_THROWS else None
        return {"compared": compared, "stat": Stat(compared.stat).label, "sides": sides, "decider": decider}


@lru_cache(maxsize=1)
def _team_colours(_period: float) -> dict[str, tuple[str, str]]:
    return {name: (colour, trim) for name, colour, trim in TeamName.objects.values_list("name", "colour", "trim")}


def _marker(marker: Marker) -> dict[str, Any]:
    where = "the bench" if marker.spot == BENCH_SPOT else POSITIONS[marker.spot]
    return {"marker": marker, "card": PLAYER_EVENTS.get(marker.event or ""), "where": where}
