"""What a team is worth in the Games to come: under the next rotation, and with what the Market may bring."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from math import fsum
from operator import mul

from rules.figures import Figure
from rules.legends.bots.lineups import Lineup, Worth, best_total, good_lineups
from rules.legends.bots.strong import chances
from rules.legends.prompts import AssignLineup
from rules.legends.view import TeamView

# How often each of a team's eight starts under rotation, from the best down.
MINUTES = (0.95, 0.9, 0.8, 0.65, 0.55, 0.5, 0.4, 0.25)
# Of their players, how many are likely to be met at a position.
LIKELY_RIVALS = 4
# Team Events and later trades undo some of any plan.
PLAN_HOLDS = 0.7
LATER = PLAN_HOLDS * chances.CHANCE_PER_LEAN
FAVOURITES, FAVOURITES_WITHIN = 60, 0.3


class Forecast:
    """Its values are in Games won, and only their differences mean anything."""

    def __init__(
        self,
        team: TeamView,
        backs: Mapping[int, Sequence[Figure]],
        rivals: Sequence[Sequence[Figure]],
        shares: Sequence[Sequence[float]],
        games_left: int,
        rotation: Callable[[Sequence[int], Sequence[int]], AssignLineup],
    ) -> None:
        self._team, self._backs, self._rivals, self._shares = team, backs, rivals, shares
        self._games_left, self._rotation = games_left, rotation
        self._leans: dict[int, list[list[float]]] = {}
        self._worth: dict[int, list[float]] = {}
        self._strengths: dict[int, float] = {}
        self._hopes: dict[int, float] = {}

    def _against_each(self, player: int) -> list[list[float]]:
        """His lean at each position, against each rival."""
        if player not in self._leans:
            duels = [chances.leans(self._backs[player], rival, chances.ASSIGNED, 0) for rival in self._rivals]
            self._leans[player] = [[fsum(map(mul, shares, duel)) for duel in duels] for shares in self._shares]
        return self._leans[player]

    @cached_property
    def _likely(self) -> list[list[int]]:
        """At each position, the rivals who do best against our team."""
        tables = [self._against_each(player) for player in self._team.roster or self._backs]
        totals = [list(map(fsum, zip(*rows, strict=True))) for rows in zip(*tables, strict=True)]
        return [sorted(range(len(row)), key=row.__getitem__)[:LIKELY_RIVALS] for row in totals]

    def worth(self, player: int) -> list[float]:
        """His lean at each position in a Game to come."""
        if player not in self._worth:
            rows = zip(self._against_each(player), self._likely, strict=True)
            self._worth[player] = [fsum([row[rival] for rival in likely]) / len(likely) for row, likely in rows]
        return self._worth[player]

    def strength(self, player: int) -> float:
        """Nobody keeps a position, so his best two count."""
        if player not in self._strengths:
            *_, second, best = sorted(self.worth(player))
            self._strengths[player] = (best + second) / 2
        return self._strengths[player]

    def next_game(self, eligible: Sequence[int], lineup: Sequence[int]) -> float:
        """The best lineup that rotation allows after this one."""
        if not self._games_left:
            return 0
        return LATER * best_total(self._rotation(eligible, lineup), self._table(eligible))[0]

    def depth(self, roster: Sequence[int]) -> float:
        """In any one later Game."""
        strengths = sorted(map(self.strength, roster), reverse=True)
        return LATER * fsum(map(mul, MINUTES, strengths))

    def after(self, lineup: Sequence[int], out: int | None = None) -> float:
        """Ending this Game with a lineup, and with one player who must miss the next."""
        return self._rotated(lineup, out) + self.hope_of_a_trade(lineup)

    def _rotated(self, lineup: Sequence[int], out: int | None) -> float:
        """As `next_game`, for the present team. Rotation nearly always allows one of its very best lineups."""
        if not self._games_left:
            return 0
        eligible = [player for player in self._team.roster if player != out]
        fault = self._rotation(eligible, lineup).fault
        for lean, following in self._favourites:
            if out not in following and not fault(following):
                return LATER * lean
        return self.next_game(eligible, lineup)

    def at_best(self, lineup: Sequence[int]) -> float:
        """Never less than `after`, and much cheaper."""
        return (LATER * self._favourites[0][0] if self._games_left else 0) + self.hope_of_a_trade(lineup)

    @cached_property
    def _favourites(self) -> list[tuple[float, Lineup]]:
        roster = self._team.roster
        return good_lineups(self._rotation(roster, ()), self._table(roster), FAVOURITES_WITHIN, FAVOURITES)

    def _table(self, players: Sequence[int]) -> Worth:
        return list(zip(*map(self.worth, players), strict=True))

    def hope_of_a_trade(self, lineup: Sequence[int]) -> float:
        """Only a starter can be traded, so a weak one who starts may be made good."""
        if not (self._games_left and self._team.market_size):
            return 0
        weakest = min(lineup, key=self.strength)
        if weakest not in self._hopes:
            roster = self._team.roster
            others, now = [player for player in roster if player != weakest], self.depth(roster)
            gains = [max(self.depth([*others, signing]) - now, 0) for signing in self._signings]
            self._hopes[weakest] = self._games_left * fsum(gains) / len(gains) if gains else 0
        return self._hopes[weakest]

    @cached_property
    def _signings(self) -> list[int]:
        """The better of the next two Free Agents, for each card that may lie under the one on top."""
        team = self._team
        unseen = [player for player in self._backs if player not in (*team.roster, *team.discards)]
        top = team.market_top
        if top is None:
            return unseen
        return [max(top, player, key=self.strength) for player in unseen if player != top] or [top]
