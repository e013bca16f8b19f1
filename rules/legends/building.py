"""Building a deck: why a card cannot join it, and how to complete it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.legends.formats import Entry, Format, Pool, backfill, check_deck
from rules.legends.ruleset import Ruleset
from rules.problems import Problem

FULL = "deck_size"
_OF_A_WHOLE_DECK = (FULL, "set_too_small", "tier_limit")


@dataclass(frozen=True, slots=True)
class Candidate:
    entry: Entry
    strength: float


class Build:
    """A deck as it stands, which need not be legal."""

    def __init__(self, deck_format: Format, pool: Pool, ruleset: Ruleset, held: Sequence[Entry] = ()) -> None:
        self.format, self.pool, self.ruleset, self.held = deck_format, pool, ruleset, tuple(held)
        uses = backfill(ruleset, pool.supply, held) if deck_format is Format.TIER else ()
        self._full_tiers = {use.name: use for use in uses if use.limit is not None and use.used >= use.limit}

    @property
    def vacancies(self) -> int:
        return max(0, self.format.size - len(self.held))

    def with_card(self, entry: Entry) -> "Build":
        return Build(self.format, self.pool, self.ruleset, (*self.held, entry))

    def obstacle(self, entry: Entry) -> Problem | None:
        """Why this card cannot be added, the most lasting reason first."""
        for problem in check_deck(self.format, self.pool, [entry], self.ruleset).problems:
            if problem.code not in _OF_A_WHOLE_DECK:
                return problem
        if any(held.person == entry.person for held in self.held):
            return Problem("duplicate_player", f"The deck already has a card of {entry.name}.")
        if entry.tier_ppg is not None and (use := self._full_tiers.get(self.ruleset.tier_of(entry.tier_ppg).name)):
            return Problem("tier_limit", f"Tier {use.name} is full, at {use.used} of {use.limit}.")
        if not self.vacancies:
            return Problem(FULL, f"The deck is full, at {self.format.size} cards. Take one out first.")
        return None


def complete(build: Build, candidates: Sequence[Candidate]) -> list[int]:
    """Which candidates fill the empty slots, the strongest first. Fewer than are needed, if no more may be added.

    Taking the strongest card that fits gives the greatest total strength, so long as each player has one tier.
    """
    chosen = []
    for place in sorted(range(len(candidates)), key=lambda place: -candidates[place].strength):
        if not build.vacancies:
            break
        if build.obstacle(candidates[place].entry) is None:
            build = build.with_card(candidates[place].entry)
            chosen.append(place)
    return chosen
