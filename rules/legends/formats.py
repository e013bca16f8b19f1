"""Deck legality in Set, Tier and Team Mode: a pure function that reports every problem at once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.figures import Figure
from rules.legends.cards import TEAM_SIZE
from rules.legends.ruleset import Ruleset
from rules.problems import Problem


class Format(StrEnum):
    SET = "set"
    TIER = "tier"
    TEAM = "team"

    @property
    def label(self) -> str:
        return f"{self.title()} Mode"

    @property
    def size(self) -> int:
        return TEAM_SIZE if self is Format.TEAM else 20


@dataclass(frozen=True, slots=True)
class Entry:
    """What legality needs to know of one card."""

    name: str
    person: int | None
    set_key: int
    set_name: str
    year: str
    teams: frozenset[str]
    tier_ppg: Figure | None
    unplayable: str = ""  # why, if it is
    tier_bar: str = ""  # why Tier Mode does not take it, if it does not


@dataclass(frozen=True, slots=True)
class Pool:
    """Where a deck's cards must come from. What is not known of a set is None."""

    name: str
    set_key: int | None = None
    team: str = ""
    year: str = ""
    players: int | None = None
    supply: Mapping[str, int] | None = None  # distinct eligible players, by tier


@dataclass(frozen=True, slots=True)
class TierUse:
    name: str
    base: int | None
    carried: int
    carried_from: str
    used: int

    @property
    def limit(self) -> int | None:
        return None if self.base is None else self.base + self.carried

    @property
    def over(self) -> bool:
        return self.limit is not None and self.used > self.limit


@dataclass(frozen=True, slots=True)
class Verdict:
    problems: tuple[Problem, ...]
    tiers: tuple[TierUse, ...]

    @property
    def legal(self) -> bool:
        return not self.problems


@dataclass(frozen=True, slots=True)
class _Deck:
    format: Format
    pool: Pool
    entries: Sequence[Entry]
    tiers: tuple[TierUse, ...]


def backfill(ruleset: Ruleset, supply: Mapping[str, int] | None, entries: Sequence[Entry] = ()) -> tuple[TierUse, ...]:
    """Each tier's limit: slots that the set cannot fill roll down. Without a known supply none do."""
    used = Counter(
        ruleset.tier_of(entry.tier_ppg).name for entry in entries if entry.tier_ppg is not None and not entry.tier_bar
    )
    uses = []
    carried, above = 0, ""
    for tier in ruleset.tiers:
        use = TierUse(tier.name, tier.limit, carried, above, used[tier.name])
        uses.append(use)
        carried = 0 if supply is None or use.limit is None else max(0, use.limit - supply.get(tier.name, 0))
        above = tier.name
    return tuple(uses)


def check_deck(deck_format: Format, pool: Pool, entries: Sequence[Entry], ruleset: Ruleset) -> Verdict:
    tiers = backfill(ruleset, pool.supply, entries) if deck_format is Format.TIER else ()
    deck = _Deck(deck_format, pool, entries, tiers)
    return Verdict(tuple(problem for rule in _RULES[deck_format] for problem in rule(deck)), tiers)


def _right_size(deck: _Deck) -> Iterator[Problem]:
    size, held = deck.format.size, len(deck.entries)
    if held != size:
        remedy = f"Add {size - held} more." if held < size else f"Remove {held - size}."
        yield Problem("deck_size", f"A {deck.format.label} deck holds {size} cards; you have {held}. {remedy}")


def _one_card_a_person(deck: _Deck) -> Iterator[Problem]:
    names = defaultdict(list)
    for entry in deck.entries:
        if entry.person is not None:
            names[entry.person].append(entry.name)
    for copies in names.values():
        if len(copies) > 1:
            yield Problem("duplicate_player", f"{copies[0]} is in the deck {len(copies)} times. Keep one card.")


def _all_playable(deck: _Deck) -> Iterator[Problem]:
    for entry in deck.entries:
        if entry.unplayable:
            yield Problem("unplayable", f"{entry.name} cannot be played. {entry.unplayable}")


def _one_set(deck: _Deck) -> Iterator[Problem]:
    for entry in deck.entries:
        if entry.set_key != deck.pool.set_key:
            yield Problem("wrong_set", f"{entry.name} is from {entry.set_name}; every card must be {deck.pool.name}.")


def _set_is_large_enough(deck: _Deck) -> Iterator[Problem]:
    most, supply = deck.pool.players, deck.pool.supply
    if most is None:
        return
    why = f"it has {most} playable players"
    if deck.tiers and supply is not None:
        shares = {use.name: supply.get(use.name, 0) for use in deck.tiers}
        shares |= {use.name: min(use.limit, shares[use.name]) for use in deck.tiers if use.limit is not None}
        most = sum(shares.values())
        why = "its eligible players fill " + ", ".join(f"{share} of Tier {name}" for name, share in shares.items())
    if most < deck.format.size:
        yield Problem("set_too_small", f"{deck.pool.name} cannot yield {deck.format.size} cards: {why}.")


def _all_tier_eligible(deck: _Deck) -> Iterator[Problem]:
    for entry in deck.entries:
        if entry.tier_bar:
            yield Problem("tier_ineligible", f"{entry.name} is not eligible for Tier Mode. {entry.tier_bar}")


def _within_tier_limits(deck: _Deck) -> Iterator[Problem]:
    for use in deck.tiers:
        if use.over:
            cards = "1 card" if use.limit == 1 else f"{use.limit} cards"
            made_of = f", {use.base} plus {use.carried} from Tier {use.carried_from}" if use.carried else ""
            yield Problem("tier_limit", f"Tier {use.name} allows {cards} here{made_of}; you have {use.used}.")


def _one_team_and_year(deck: _Deck) -> Iterator[Problem]:
    for entry in deck.entries:
        if entry.year != deck.pool.year:
            yield Problem("wrong_year", f"{entry.name} is a {entry.year} card; every card must be {deck.pool.year}.")
        elif deck.pool.team not in entry.teams:
            yield Problem("wrong_team", f"{entry.name} ({entry.set_name}) is not a card of the {deck.pool.name}.")


_EVERY_FORMAT = (_right_size, _one_card_a_person, _all_playable)
_RULES: dict[Format, tuple[Callable[[_Deck], Iterator[Problem]], ...]] = {
    Format.SET: (*_EVERY_FORMAT, _one_set, _set_is_large_enough),
    Format.TIER: (*_EVERY_FORMAT, _one_set, _set_is_large_enough, _all_tier_eligible, _within_tier_limits),
    Format.TEAM: (*_EVERY_FORMAT, _one_team_and_year),
}
