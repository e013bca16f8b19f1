"""The search for a better deck.

Two rounds of tryouts rate the cards, the best legal deck of them holds a play-off for its star, and last the changes
that lead to it are measured one after another against the deck as it began. Every round has seeds of its own.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from rules.chance import Seeded
from rules.engine import simulate
from rules.legends.game import LEGENDS
from rules.legends.lab.experiment import Counts, Estimate, cut_up, first_seat_wins, paired_gain, share
from rules.legends.lab.scouting import Change, Picks, Scouting, changed
from rules.legends.state import Deck, Setup


class Round(StrEnum):
    TRYOUTS = "tryouts"
    CALLBACKS = "callbacks"
    STARS = "stars"
    PROOF = "proof"


# Each round's share of the Series; and for a tryout, how many decks' worth of cards are called to it.
_SHARES = {Round.TRYOUTS: 0.15, Round.CALLBACKS: 0.2, Round.STARS: 0.1, Round.PROOF: 0.55}
_DEPTHS = {Round.TRYOUTS: 3, Round.CALLBACKS: 2}
STARS_TRIED = 3
MOST_PROOFS = 2000
USUAL_SERIES = 12_000


@dataclass(frozen=True, slots=True)
class Named:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Proposal:
    """A swap, or else a new star. The gain and the win rate are with every proposal before it made too."""

    remove: Named | None
    add: Named | None
    star: Named | None
    gain: Estimate
    win_rate: Estimate


@dataclass(frozen=True, slots=True)
class ImproveFindings:
    round: Round
    proposals: list[Proposal]
    win_rate: Estimate | None  # with them all, against the deck as it began


@dataclass(frozen=True, slots=True)
class Improve:
    setup: Setup  # its decks are not used
    scouting: Scouting
    start: Picks
    series: int
    seed: int
    bots: tuple[str, str] = ("quick", "quick")
    round: Round = Round.TRYOUTS
    changes: tuple[Change, ...] = ()

    @property
    def pieces(self) -> int:
        return len(self._pieces())

    def seeds(self) -> range:
        """One for each trial of this round. No two rounds share any."""
        first = self.seed + list(Round).index(self.round) * self.series
        return range(first, first + max(min(self._allowance // self._decks_a_trial, self._most_trials), 1))

    @property
    def _allowance(self) -> int:
        return int(self.series * _SHARES[self.round])

    @property
    def _most_trials(self) -> int:
        return MOST_PROOFS if self.round is Round.PROOF else self.series

    @property
    def _decks_a_trial(self) -> int:
        return {Round.STARS: STARS_TRIED, Round.PROOF: len(self.changes) + 1}.get(self.round, 1)

    def _pieces(self) -> list[range]:
        return cut_up(len(self.seeds()), self._decks_a_trial)

    def play(self, piece: int) -> Counts:
        seeds = [self.seeds()[trial] for trial in self._pieces()[piece]]
        counts = {Round.STARS: self._try_stars, Round.PROOF: self._prove}.get(self.round, self._try_out)(seeds)
        counts["series"] = len(seeds) * self._decks_a_trial
        return counts

    def _table(self, one: Picks, other: Picks) -> Setup:
        def deck(picks: Picks) -> Deck:
            star = None if picks.star is None else picks.cards.index(picks.star)
            return Deck(tuple(self.scouting.cards[card] for card in picks.cards), star)

        return replace(self.setup, decks=(deck(one), deck(other)))

    def _try_out(self, seeds: Sequence[int]) -> Counts:
        """Two decks drawn at random from the shortlist. The margin is credited to the cards of each opening team."""
        counts: Counts = Counter()
        shortlist = self.scouting.shortlist(self.start, _DEPTHS[self.round])
        for seed in seeds:
            stream = Seeded(seed).stream("tryout")
            sides = [tuple(stream.shuffled(shortlist)[: len(self.start.cards)]) for _ in range(2)]
            events = simulate(LEGENDS, self._table(*(Picks(side, side[0]) for side in sides)), seed, self.bots).events
            games = [data["points"] for kind, data, _ in events if kind == "game_won"]
            # In sixtieths of a point a Game, which is whole for a Series of any length.
            margin = 60 * sum(first - second for first, second in games) // len(games)
            for draft in (data for kind, data, _ in events if kind == "draft"):
                for player in draft["roster"]:
                    card = sides[draft["seat"]][player]
                    counts[f"tried/{card}"] += 1
                    counts[f"margin/{card}"] += -margin if draft["seat"] else margin
        return counts

    def _try_stars(self, seeds: Sequence[int]) -> Counts:
        deck = self.scouting.best_deck(self.start)
        stars = self.scouting.best_of(deck, STARS_TRIED)
        tables = {star: self._table(Picks(deck, star), Picks(deck, stars[0])) for star in stars}
        return Counter(
            f"star/{star}"
            for star, table in tables.items()
            for seed in seeds
            if first_seat_wins(table, seed, self.bots)
        )

    def _prove(self, seeds: Sequence[int]) -> Counts:
        steps = range(len(self.changes) + 1)
        tables = [self._table(changed(self.start, self.changes[:made]), self.start) for made in steps]
        counts: Counts = Counter()
        for seed in seeds:
            wins = [first_seat_wins(table, seed, self.bots) for table in tables]
            counts["trials"] += 1
            for made in steps[1:]:
                counts[f"won/{made}"] += wins[made]
                counts[f"better/{made}"] += wins[made] > wins[made - 1]
                counts[f"worse/{made}"] += wins[made] < wins[made - 1]
        return counts

    def next_round(self, counts: Counts) -> Self | None:
        if self.round is Round.PROOF:
            return None
        if self.round is not Round.STARS:
            tried = {card: counts[f"tried/{card}"] for card in range(len(self.scouting.cards))}
            margins = {card: counts[f"margin/{card}"] / times / 60 for card, times in tried.items() if times}
            following = Round.CALLBACKS if self.round is Round.TRYOUTS else Round.STARS
            return replace(self, round=following, scouting=self.scouting.revised(margins, tried))
        deck = self.scouting.best_deck(self.start)
        # The present star stays unless another is clearly better.
        lead = len(self.seeds()) // 50
        star = max(
            self.scouting.best_of(deck, STARS_TRIED),
            key=lambda star: counts[f"star/{star}"] + lead * (star == self.start.star),
        )
        changes = self.scouting.changes(self.start, Picks(deck, star))
        return replace(self, round=Round.PROOF, changes=changes) if changes else None

    def findings(self, counts: Counts) -> ImproveFindings:
        def named(card: int | None) -> Named | None:
            return None if card is None else Named(self.scouting.cards[card].key, self.scouting.cards[card].name)

        trials = counts["trials"]
        proposals = [
            Proposal(
                named(change.remove),
                named(change.add),
                named(change.star),
                paired_gain(counts[f"better/{made}"], counts[f"worse/{made}"], trials),
                share(counts[f"won/{made}"], trials),
            )
            for made, change in enumerate(self.changes if trials else (), 1)
        ]
        return ImproveFindings(self.round, proposals, proposals[-1].win_rate if proposals else None)
