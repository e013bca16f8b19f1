"""The cards that a search may use, what each seems to be worth, and the legal decks and swaps that follow."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import linear_regression
from typing import Self

from rules.legends.building import Build, Candidate, complete
from rules.legends.cards import PlayerCard
from rules.legends.formats import Entry, Format, Pool
from rules.legends.ruleset import Ruleset
from rules.legends.strength import Yardstick

# Ratings are in thousandths of a point of margin a Game.
RATING_UNIT = 1000
# A newcomer must seem this much better than a card in the deck, or the search would propose its own noise.
LOYALTY = 20
# After this many tryouts, half of a card's surprise is believed. The rest is taken for luck.
HALF_TRUSTED = 500


@dataclass(frozen=True, slots=True)
class Picks:
    """A deck, as places among the scouted cards."""

    cards: tuple[int, ...]
    star: int | None


@dataclass(frozen=True, slots=True)
class Change:
    """A swap, a new star, or both: a star who leaves hands over to the newcomer."""

    remove: int | None = None
    add: int | None = None
    star: int | None = None


def changed(picks: Picks, changes: Iterable[Change]) -> Picks:
    """A newcomer takes the place of the card that he replaces, so that a seed deals both decks alike."""
    cards, star = list(picks.cards), picks.star
    for change in changes:
        if change.remove is not None and change.add is not None:
            cards[cards.index(change.remove)] = change.add
        star = change.star if change.star is not None else None if star == change.remove else star
    return Picks(tuple(cards), star)


@dataclass(frozen=True, slots=True)
class Scouting:
    format: Format
    pool: Pool
    ruleset: Ruleset
    cards: tuple[PlayerCard, ...]
    entries: tuple[Entry, ...]
    ratings: tuple[int, ...]

    @classmethod
    def of(cls, empty: Build, offered: Sequence[tuple[PlayerCard, Entry]]) -> Self:
        """A first opinion, from the backs alone."""
        cards, entries = zip(*offered, strict=True)
        yardstick = Yardstick((card.back for card in cards), empty.ruleset.win_conditions)
        ratings = tuple(round(RATING_UNIT * yardstick.strength(card.back)) for card in cards)
        return cls(empty.format, empty.pool, empty.ruleset, cards, entries, ratings)

    def revised(self, margins: Mapping[int, float], tryouts: Mapping[int, int]) -> Self:
        """Puts every rating on the scale of the margins, and moves those tried toward what they did."""
        before = [self.ratings[card] for card in margins]
        if len(set(before)) < 2:
            return self
        slope, offset = linear_regression(before, [RATING_UNIT * margin for margin in margins.values()])
        if slope <= 0:
            return self
        ratings = [slope * rating + offset for rating in self.ratings]
        for card, margin in margins.items():
            trust = tryouts[card] / (tryouts[card] + HALF_TRUSTED)
            ratings[card] += trust * (RATING_UNIT * margin - ratings[card])
        return replace(self, ratings=tuple(map(round, ratings)))

    def _build(self, cards: Iterable[int] = ()) -> Build:
        return Build(self.format, self.pool, self.ruleset, [self.entries[card] for card in cards])

    def _fill(self, offered: Sequence[int], held: Collection[int]) -> list[int]:
        candidates = [Candidate(self.entries[card], self.ratings[card] + LOYALTY * (card in held)) for card in offered]
        return [offered[place] for place in complete(self._build(), candidates)]

    def best_deck(self, start: Picks) -> tuple[int, ...]:
        best = self._fill(range(len(self.cards)), start.cards)
        return tuple(best) if len(best) == len(start.cards) else start.cards

    def shortlist(self, start: Picks, depth: int) -> list[int]:
        """The best legal deck, then the best of the cards that are left, and so on: every tier has its contenders."""
        chosen = list(self.best_deck(start))
        for _ in range(depth - 1):
            chosen += self._fill([card for card in range(len(self.cards)) if card not in chosen], start.cards)
        return chosen

    def best_of(self, cards: Iterable[int], count: int) -> list[int]:
        return sorted(cards, key=lambda card: -self.ratings[card])[:count]

    def changes(self, start: Picks, goal: Picks) -> tuple[Change, ...]:
        """From one deck to the other, the greatest gain first, with the deck legal after each."""
        held = list(start.cards)
        changes = [Change(star=goal.star)] if goal.star != start.star and goal.star in held else []
        while swap := self._best_swap(held, goal):
            remove, add = swap
            held[held.index(remove)] = add
            if add != goal.star:
                changes.append(Change(remove, add))
            elif remove == start.star:
                changes.append(Change(remove, add, star=add))
            else:
                changes += Change(remove, add), Change(star=add)
        return tuple(changes)

    def worth_making(self, start: Picks, changes: Sequence[Change], gains: Sequence[float]) -> list[int]:
        """The places of the changes that gain, and of any that loses less than it makes room for."""
        kept = list(range(len(changes)))
        for loser in reversed([place for place in kept if gains[place] <= 0]):
            without = self._possible(start, {place: changes[place] for place in kept if place != loser})
            if sum(gains[place] for place in kept if place not in without) <= 0:
                kept = without
        return kept

    def _possible(self, picks: Picks, changes: Mapping[int, Change]) -> list[int]:
        """The places of those that can be made in turn, with the deck legal and its star not lost."""
        made = []
        for place, change in changes.items():
            after = changed(picks, [change])
            led = after.star in after.cards or after.star is picks.star is None
            if led and (change.add is None or self._has_room(picks.cards, change.remove, change.add)):
                picks = after
                made.append(place)
        return made

    def _has_room(self, held: Iterable[int], old: int | None, new: int) -> bool:
        return self._build(card for card in held if card != old).obstacle(self.entries[new]) is None

    def _best_swap(self, held: Sequence[int], goal: Picks) -> tuple[int, int] | None:
        swaps = [(old, new) for old in held if old not in goal.cards for new in goal.cards if new not in held]
        swaps.sort(key=lambda swap: (swap[1] != goal.star, self.ratings[swap[0]] - self.ratings[swap[1]]))
        return next((swap for swap in swaps if self._has_room(held, *swap)), None)
