"""The search for a better deck.

Two rounds of tryouts rate the cards, and the best legal deck of them holds a play-off for its star. Each change on the
way to it then plays the deck before it, and last those worth making play the deck as it began. Every round has seeds of
its own.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
from typing import Self

from rules.chance import Seeded
from rules.engine import simulate
from rules.legends.game import LEGENDS
from rules.legends.lab.estimates import Estimate, edge, share_if_tried
from rules.legends.lab.experiment import Counts, cut_up, first_seat_wins
from rules.legends.lab.scouting import Change, Picks, Scouting, changed
from rules.legends.state import Deck, Setup


class Round(StrEnum):
    TRYOUTS = "tryouts"
    CALLBACKS = "callbacks"
    STARS = "stars"
    PROOF = "proof"
    FINAL = "final"


# Each round's share of the Series; and for a tryout, how many decks' worth of cards are called to it.
_SHARES = {Round.TRYOUTS: 0.11, Round.CALLBACKS: 0.15, Round.STARS: 0.08, Round.PROOF: 0.6, Round.FINAL: 0.06}
_DEPTHS = {Round.TRYOUTS: 3, Round.CALLBACKS: 2}
STARS_TRIED = 3
MOST_PROOFS = 1500
USUAL_SERIES = 16_000


@dataclass(frozen=True, slots=True)
class Named:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Proposal:
    """A swap, a new star, or both. Its gain is how far above 50% it wins against the deck just before it."""

    remove: Named | None
    add: Named | None
    star: Named | None
    gain: Estimate
    recommended: bool


@dataclass(frozen=True, slots=True)
class ImproveFindings:
    round: Round
    proposals: list[Proposal]
    win_rate: Estimate | None  # with those recommended, against the deck as it began


@dataclass(frozen=True, slots=True)
class Improve:
    setup: Setup  # its decks are not used
    scouting: Scouting
    start: Picks
    series: int
    seed: int
    bots: tuple[str, str] = ("quick", "quick")
    round: Round = Round.TRYOUTS
    # What the earlier rounds have settled.
    stars: tuple[int, ...] = ()
    changes: tuple[Change, ...] = ()
    proposals: tuple[Proposal, ...] = ()

    @property
    def pieces(self) -> int:
        return len(self._pieces())

    def seeds(self) -> range:
        """One for each trial of this round. No two rounds share any."""
        first = self.seed + list(Round).index(self.round) * self.series
        return range(first, first + max(min(self._allowance // self._series_a_trial, self._most_trials), 1))

    @property
    def _allowance(self) -> int:
        return int(self.series * _SHARES[self.round])

    @property
    def _most_trials(self) -> int:
        return MOST_PROOFS if self.round is Round.PROOF else self.series

    @property
    def _series_a_trial(self) -> int:
        return {Round.STARS: len(self.stars), Round.PROOF: 2 * len(self.changes), Round.FINAL: 2}.get(self.round, 1)

    def _pieces(self) -> list[range]:
        return cut_up(len(self.seeds()), self._series_a_trial)

    def play(self, piece: int) -> Counts:
        seeds = [self.seeds()[trial] for trial in self._pieces()[piece]]
        trials = {Round.STARS: self._try_stars, Round.PROOF: self._prove, Round.FINAL: self._play_final}
        counts = trials.get(self.round, self._try_out)(seeds)
        counts["series"] = len(seeds) * self._series_a_trial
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
        tables = {star: self._table(Picks(deck, star), Picks(deck, self.stars[0])) for star in self.stars}
        return Counter(
            f"star/{star}"
            for star, table in tables.items()
            for seed in seeds
            if first_seat_wins(table, seed, self.bots)
        )

    def _wins(self, one: Picks, other: Picks, seeds: Sequence[int]) -> list[int]:
        """Out of two for each seed: from both seats, so that the luck of the deal cancels."""
        there, back = self._table(one, other), self._table(other, one)
        return [first_seat_wins(there, seed, self.bots) + 1 - first_seat_wins(back, seed, self.bots) for seed in seeds]

    def _prove(self, seeds: Sequence[int]) -> Counts:
        """Against its neighbour, because once the original is well beaten no further change shows against it."""
        decks = [changed(self.start, self.changes[:made]) for made in range(len(self.changes) + 1)]
        counts = Counter(seeds=len(seeds))
        for place, (before, after) in enumerate(pairwise(decks)):
            counts.update(f"change/{place}/won/{wins}" for wins in self._wins(after, before, seeds))
        return counts

    def _play_final(self, seeds: Sequence[int]) -> Counts:
        made = [change for change, proposal in zip(self.changes, self.proposals, strict=True) if proposal.recommended]
        return Counter(won=sum(self._wins(changed(self.start, made), self.start, seeds)))

    def next_round(self, counts: Counts) -> Self | None:
        match self.round:
            case Round.TRYOUTS:
                return replace(self, round=Round.CALLBACKS, scouting=self._revised(counts))
            case Round.CALLBACKS:
                scouting = self._revised(counts)
                deck = scouting.best_deck(self.start)
                stars = scouting.best_of(deck, STARS_TRIED)
                stars += [card for card in deck if card == self.start.star and card not in stars]
                return replace(self, round=Round.STARS, scouting=scouting, stars=tuple(stars))
            case Round.STARS:
                # The present star stays unless another is clearly better.
                lead = len(self.seeds()) // 50
                star = max(self.stars, key=lambda star: counts[f"star/{star}"] + lead * (star == self.start.star))
                changes = self.scouting.changes(self.start, Picks(self.scouting.best_deck(self.start), star))
                return replace(self, round=Round.PROOF, changes=changes) if changes else None
            case Round.PROOF if any(proposal.recommended for proposal in self._proposals(counts)):
                return replace(self, round=Round.FINAL, proposals=tuple(self._proposals(counts)))
        return None

    def _revised(self, counts: Counts) -> Scouting:
        tried = {card: counts[f"tried/{card}"] for card in range(len(self.scouting.cards))}
        margins = {card: counts[f"margin/{card}"] / times / 60 for card, times in tried.items() if times}
        return self.scouting.revised(margins, tried)

    def _proposals(self, counts: Counts) -> list[Proposal]:
        def named(card: int | None) -> Named | None:
            return None if card is None else Named(self.scouting.cards[card].key, self.scouting.cards[card].name)

        gains = [
            edge(counts[f"change/{place}/won/2"], counts[f"change/{place}/won/0"], counts["seeds"])
            for place in range(len(self.changes))
        ]
        kept = self.scouting.worth_making(self.start, self.changes, [gain.value for gain in gains])
        return [
            Proposal(named(change.remove), named(change.add), named(change.star), gains[place], place in kept)
            for place, change in enumerate(self.changes)
        ]

    def findings(self, counts: Counts) -> ImproveFindings:
        if self.round is Round.FINAL:
            return ImproveFindings(self.round, list(self.proposals), share_if_tried(counts["won"], counts["series"]))
        return ImproveFindings(self.round, self._proposals(counts) if counts["seeds"] else [], None)
