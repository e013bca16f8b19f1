"""How a seat's prospects look from its view: soft estimates, since hidden events can turn a close matchup."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rules.figures import Figure
from rules.legends.abilities import DEFENSIVE_GURU
from rules.legends.cards import FIVE_STATS, STARTERS, PlayerCard, Stat
from rules.legends.matchup import Side, compare
from rules.legends.player_events import PlayerEvent
from rules.legends.view import TeamView, View

SHARPNESS = 5


def edge(own: Figure, other: Figure) -> float:
    """A rough chance that `own` beats `other` once the events are in."""
    mine, theirs = float(max(own, 1)) ** SHARPNESS, float(max(other, 1)) ** SHARPNESS
    return mine / (mine + theirs)


def blocks_bonus(team: TeamView) -> Figure:
    return team.ability.amount if team.ability and team.ability.key == DEFENSIVE_GURU.key else 0


def bench(team: TeamView) -> list[PlayerCard]:
    return [team.cards[player] for player in team.roster if player not in team.lineup and player != team.injured]


class Outlook:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seat = view.seat
        self.own, self.other = view.teams[view.seat], view.teams[1 - view.seat]

    @cached_property
    def unseen_stats(self) -> list[dict[Stat, float]]:
        """For each position, the chance of each stat among the Win Conditions still in the deck."""
        conditions = self.view.ruleset.win_conditions
        left = [card.copies - self.view.turned.count(place) for place, card in enumerate(conditions)]
        total = sum(left) or 1
        chances: list[dict[Stat, float]] = [{} for _ in range(STARTERS)]
        for card, copies in zip(conditions, left, strict=True):
            for chance, stat in zip(chances, card.stats, strict=True):
                chance[stat] = chance.get(stat, 0.0) + copies / total
        return chances

    @cached_property
    def likely_stats(self) -> list[dict[Stat, float]]:
        known = self.view.win_condition
        return [{stat: 1.0} for stat in known.stats] if known else self.unseen_stats

    @cached_property
    def _par(self) -> dict[Stat, Figure]:
        """What to expect from a starter who has not been named: the mean of the best five on their team."""
        cards = [self.other.cards[player] for player in self.other.roster] or list(self.own.cards.values())
        return {stat: sum(sorted(card.back[stat] for card in cards)[-STARTERS:]) // STARTERS for stat in FIVE_STATS}

    def worth(self, player: int, position: int) -> float:
        """The chance that one of our players wins a position in this Game."""
        back = self.own.cards[player].back
        rival = self.other.cards[self.other.lineup[position]].back if self.other.lineup else self._par
        bonus = blocks_bonus(self.own) - blocks_bonus(self.other)
        chance = 0.0
        for stat, likelihood in self.likely_stats[position].items():
            chance += likelihood * edge(back[stat] + (bonus if stat is Stat.BLOCKS else 0), rival[stat])
        stars_meet = player == self.own.star and self.other.lineup and self.other.lineup[position] == self.other.star
        return 2 * chance - 0.5 if stars_meet else chance

    def lineup_worth(self, lineup: Iterable[int]) -> float:
        return sum(self.worth(player, position) for position, player in enumerate(lineup))

    def strength(self, card: PlayerCard) -> float:
        """A card's worth in Games to come: rotation moves him about, so his best three positions count."""
        edges = {stat: edge(card.back[stat], self._par[stat]) for stat in FIVE_STATS}
        by_position = [sum(edges[stat] * chance for stat, chance in stats.items()) for stats in self.unseen_stats]
        return sum(sorted(by_position)[-3:]) / 3

    @cached_property
    def starters(self) -> tuple[list[PlayerCard], list[PlayerCard]]:
        own, other = ([team.cards[player] for player in team.lineup] for team in (self.own, self.other))
        return own, other

    def matchup_worth(self, position: int, ours: Sequence[PlayerEvent], theirs: Sequence[PlayerEvent]) -> float:
        """The worth of a position with these events on it. Markers that we cannot see keep it in doubt."""
        assert self.view.win_condition is not None
        own, other = self.starters
        comparison = compare(
            position,
            self.view.win_condition.stats[position],
            Side(own, ours, blocks_bonus(self.own)),
            Side(other, theirs, blocks_bonus(self.other)),
        )
        outright = {0: 1.0, 1: 0.0, None: 0.5}[comparison.winner]
        chance = outright if comparison.decided_by else 0.6 * outright + 0.4 * edge(*comparison.values)
        stars_meet = all(team.lineup[position] == team.star for team in self.view.teams)
        return 2 * chance if stars_meet else chance
