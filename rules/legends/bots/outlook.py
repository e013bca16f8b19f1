"""How a seat's prospects look to `quick`: soft estimates, since hidden events can turn a close matchup."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules.figures import Figure
from rules.legends.bots.sizing_up import STAT_PLACE, blocks_bonus, five_figures, unseen_shares
from rules.legends.cards import STARTERS, PlayerCard
from rules.legends.view import View

SHARPNESS = 5


@lru_cache(maxsize=8192)
def _clout(value: Figure) -> float:
    # Raised as an integer, because the last digit of a float's power depends on the machine.
    return float(max(value, 1) ** SHARPNESS)


@lru_cache(maxsize=4096)
def _clouts(figures: tuple[Figure, ...], bonus: Figure = 0) -> tuple[float, ...]:
    *others, blocks = figures
    return (*map(_clout, others), _clout(blocks + bonus))


def edge(own: Figure, other: Figure) -> float:
    """A rough chance that `own` beats `other` once the events are in."""
    mine = _clout(own)
    return mine / (mine + _clout(other))


class Outlook:
    """One seat's, for one Series. It keeps what it has worked out for as long as the view bears it out."""

    def __init__(self) -> None:
        self._shares: tuple[object, list[list[float]]] = None, []
        self._par: tuple[object, tuple[float, ...]] = None, ()

    def look_at(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.own, self.other = view.teams[view.seat], view.teams[1 - view.seat]

    def unseen_shares(self) -> list[list[float]]:
        if self._shares[0] != self.view.turned:
            self._shares = self.view.turned, unseen_shares(self.view)
        return self._shares[1]

    def par(self) -> tuple[float, ...]:
        """What to expect from a starter who has not been named: the mean of the best five on their team."""
        other = self.other
        if self._par[0] != other.roster:
            cards = [other.cards[player] for player in other.roster] or self.own.cards.values()
            columns = zip(*[five_figures(card.back) for card in cards], strict=True)
            self._par = other.roster, tuple([_clout(sum(sorted(stat)[-STARTERS:]) // STARTERS) for stat in columns])
        return self._par[1]

    def worth(self, players: Sequence[int], positions: Iterable[int] = range(STARTERS)) -> list[list[float]]:
        """For each position, the chance that each of these players of ours wins it in this Game."""
        rivals = self.other.lineup
        return self.worth_against(players, [(at, rivals[at] if rivals else None) for at in positions])

    def worth_against(self, players: Sequence[int], rivals: Iterable[tuple[int, int | None]]) -> list[list[float]]:
        """As `worth`, for each (position, rival). A rival who has not been named is None."""
        own, other, known = self.own, self.other, self.view.win_condition
        bonus, cards = blocks_bonus(own) - blocks_bonus(other), own.cards
        ours = [_clouts(five_figures(cards[player].back), bonus) for player in players]
        rows = []
        for position, rival in rivals:
            theirs = self.par() if rival is None else _clouts(five_figures(other.cards[rival].back))
            if known:
                stat = STAT_PLACE[known.stats[position]]
                against = theirs[stat]
                row = [mine[stat] / (mine[stat] + against) for mine in ours]
            else:
                row = _blend(self.unseen_shares()[position], ours, theirs)
            if rival is not None and rival == other.star and own.star in players:
                star = players.index(own.star)
                row[star] = 2 * row[star] - 0.5
            rows.append(row)
        return rows

    def strength(self, card: PlayerCard) -> float:
        """A card's worth in Games to come: rotation moves him about, so his best three positions count."""
        p, a, r, s, b = _clouts(five_figures(card.back))
        par_p, par_a, par_r, par_s, par_b = self.par()
        p, a, r, s, b = p / (p + par_p), a / (a + par_a), r / (r + par_r), s / (s + par_s), b / (b + par_b)
        *_, third, second, best = sorted(
            [pts * p + ast * a + reb * r + stl * s + blk * b for pts, ast, reb, stl, blk in self.unseen_shares()]
        )
        return (third + second + best) / 3


def _blend(shares: Sequence[float], ours: Iterable[Sequence[float]], theirs: Sequence[float]) -> list[float]:
    """Each player's edge over one rival, across the five stats by their shares."""
    pts, ast, reb, stl, blk = shares
    their_p, their_a, their_r, their_s, their_b = theirs
    return [
        pts * (p / (p + their_p))
        + ast * (a / (a + their_a))
        + reb * (r / (r + their_r))
        + stl * (s / (s + their_s))
        + blk * (b / (b + their_b))
        for p, a, r, s, b in ours
    ]
