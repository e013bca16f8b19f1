"""A view, read from one side of the table. Read from the other side, it says what the opponent can be seen to want."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from rules.figures import Figure
from rules.legends.bots.sizing_up import STAT_PLACE, blocks_bonus, five_figures, unseen_shares
from rules.legends.bots.strong import chances
from rules.legends.bots.strong.chances import Matchup, Weights
from rules.legends.bots.strong.forecast import Forecast
from rules.legends.cards import Stat
from rules.legends.prompts import AssignLineup
from rules.legends.ruleset import MOST_GAMES
from rules.legends.series import rotation
from rules.legends.view import TeamView, View
from rules.prompts import Answer


class Advice(NamedTuple):
    answer: Answer
    reason: str  # one sentence, for the GM who asked


class Keepsake(NamedTuple):
    """A Timeout or a use of an ability. With more Games left one can wait for a better moment, so it is worth more."""

    in_one_game: float
    growth: float


# From how much each gained, over some hundreds of its chances in simulated Series.
TIMEOUT, TACTICIAN = Keepsake(0.28, 1.5), Keepsake(0.08, 2.5)
FILM_ROOM, REDRAW = Keepsake(0.11, 0.35), Keepsake(0.08, 1.8)


def percent(chance: float) -> str:
    """Rounded to 5, as befits an estimate."""
    return f"{5 * round(20 * chance)}%" if 0.025 < chance < 0.975 else "under 5%" if chance < 0.5 else "over 95%"


def about(chance: float) -> str:
    return f"about {percent(chance)}" if 0.025 < chance < 0.975 else percent(chance)


class Reading:
    def __init__(self, view: View, seat: int) -> None:
        self.view, self.seat, self.home = view, seat, view.home == seat
        self.own, self.other = view.teams[seat], view.teams[1 - seat]
        self.games_left = MOST_GAMES - view.game
        self._matchups: dict[tuple[int, int, int], Matchup] = {}

    @cached_property
    def opposite(self) -> "Reading":
        return Reading(self.view, 1 - self.seat)

    @cached_property
    def shares(self) -> list[list[float]]:
        return unseen_shares(self.view)

    @cached_property
    def forecast(self) -> Forecast:
        rivals = [_figures(self.other, player) for player in self.other.roster]
        backs = {player: _figures(self.own, player) for player in self.own.cards}
        return Forecast(self.own, backs, rivals or list(backs.values()), self.shares, self.games_left, self.rotation)

    @property
    def stats(self) -> Sequence[Stat]:
        assert self.view.win_condition is not None
        return self.view.win_condition.stats

    @property
    def eligible(self) -> list[int]:
        return [player for player in self.own.roster if player != self.own.injured and player not in self.own.benched]

    @property
    def substitutes(self) -> list[int]:
        return [player for player in self.eligible if player not in self.own.lineup]

    @property
    def out_next_game(self) -> int | None:
        return self.own.injured if self.own.back_in_game > self.view.game + 1 else None

    def name(self, player: int) -> str:
        return self.own.cards[player].name

    def rotation(self, eligible: Sequence[int], previous: Sequence[int]) -> AssignLineup:
        return rotation(self.seat, eligible, previous, self.own.ability)

    def leans(self, player: int, rival: int, weights: Weights) -> list[float]:
        """One of our players against one of theirs, in each of the five stats."""
        ours, theirs, side = _figures(self.own, player), _figures(self.other, rival), 1 if self.home else -1
        leans = chances.leans(ours, theirs, weights, side * chances.TIE_LEAN)
        if self.stars_meet(player, rival):
            return [lean * chances.STAR_FACTOR for lean in leans]
        return leans

    def stars_meet(self, player: int, rival: int) -> bool:
        return player == self.own.star and rival == self.other.star

    def matchup(self, position: int, player: int, rival: int) -> Matchup:
        """Under the Win Condition that has been turned, before any Player Event."""
        key = stat, _, _ = STAT_PLACE[self.stats[position]], player, rival
        if key not in self._matchups:
            ours, theirs = _figures(self.own, player), _figures(self.other, rival)
            lean = chances.leans(ours, theirs, chances.MATCHUP, 0)[stat]
            lean += chances.lean_of_the_back(self.stats[position], self.own.cards[player], self.other.cards[rival])
            points = 2 if self.stars_meet(player, rival) else 1
            self._matchups[key] = chances.matchup_from(lean, level=ours[stat] == theirs[stat], points=points)
        return self._matchups[key]

    def chance(self, ours: Sequence[int] = (), theirs: Sequence[int] = (), extra_points: int = 0) -> float:
        """Of winning this Game, with the lineups as they stand or as given."""
        pairs = zip(ours or self.own.lineup, theirs or self.other.lineup, strict=True)
        matchups = [self.matchup(position, *pair) for position, pair in enumerate(pairs)]
        return self.chance_of(matchups, extra_points)

    def chance_of(self, matchups: Sequence[Matchup], extra_points: int = 0) -> float:
        return chances.game_chance(matchups, self.own.points - self.other.points + extra_points, home=self.home)

    def reserve(self, keepsake: Keepsake, uses: int, rest_of_this_game: float = 0) -> float:
        """What one of so many uses should fetch if it is kept, in Games."""
        games = max(self.games_left + rest_of_this_game - (uses - 1), 0)
        if games < 1:
            return keepsake.in_one_game * games + 0.002
        return keepsake.in_one_game * (1 + keepsake.growth * (games - 1) / (games + 1))

    def ability_reserve(self, keepsake: Keepsake) -> float:
        assert self.own.ability is not None
        return self.reserve(keepsake, self.own.ability.amount - self.own.ability_uses)


def _figures(team: TeamView, player: int) -> tuple[Figure, ...]:
    *others, blocks = five_figures(team.cards[player].back)
    return (*others, blocks + blocks_bonus(team))
