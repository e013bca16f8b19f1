"""What two GMs agree on, and what each may know of the other's deck before agreeing."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.template.defaultfilters import pluralize

from cards.models import Ruleset
from decks.plans import Plan, plan_of
from matches.games import DEFAULT_GAME, hosted
from matches.models import Challenge, Pace, Series
from matches.provenance import cards_with_own_figures
from rules.errors import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400
# The shortest, the usual and the longest turn.
TURNS = {Pace.LIVE.value: (15, 2 * MINUTE, 10 * MINUTE), Pace.CORRESPONDENCE.value: (HOUR, 3 * DAY, 14 * DAY)}


@dataclass(frozen=True)
class Terms:
    kind: str = Series.Kind.SIMULATED
    pace: str = Pace.UNTIMED
    turn_seconds: int | None = None
    abilities: bool = True
    suggestions: bool = True
    shared_only: bool = False
    ruleset: Ruleset | None = None  # the challenger's deck's, unless one is given
    format: str = ""  # likewise
    game: str = DEFAULT_GAME  # counts only where there is no deck
    options: Mapping[str, str] = field(default_factory=dict)  # the game's own

    def checked(self) -> "Terms":
        if self.kind not in (Series.Kind.PLAYED, Series.Kind.SIMULATED):
            raise Refusal("A challenge is to a played or a simulated Series.")
        if self.kind == Series.Kind.SIMULATED:
            return replace(self, pace="", turn_seconds=None)
        if self.pace not in TURNS:
            return replace(self, pace=Pace.UNTIMED, turn_seconds=None)
        shortest, usual, longest = TURNS[self.pace]
        if not shortest <= (self.turn_seconds or usual) <= longest:
            raise Refusal(f"A {self.pace} turn lasts from {duration(shortest)} to {duration(longest)}.")
        return replace(self, turn_seconds=self.turn_seconds or usual)

    @classmethod
    def of(cls, agreed: Challenge) -> "Terms":
        return cls(**{name: getattr(agreed, name) for name in cls.__dataclass_fields__})


def duration(seconds: int) -> str:
    units = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))
    size, unit = next((size, unit) for size, unit in units if seconds % size == 0)
    return f"{seconds // size} {unit}{pluralize(seconds // size)}"


def describe_pace(pace: str, turn_seconds: int | None) -> str:
    if not pace:
        return "Simulated"
    return f"{Pace(pace).label}, {duration(turn_seconds)} a turn" if turn_seconds else "Untimed"


def format_name(game: str, key: str) -> str:
    """Or the game's name, where it has no formats."""
    return hosted(game).formats.get(key) or hosted(game).rules.name


def describe_options(challenge: Challenge) -> list[tuple[str, str]]:
    """Each option's label, and its choice's. In a rematch, a choice may be one that only the opponent has."""
    game = hosted(challenge.game)
    return [
        (own.label, {**other.choices, **own.choices_with(value)}.get(value, "No longer available"))
        for own, other in zip(game.options(challenge.challenger), game.options(challenge.opponent), strict=True)
        if (value := challenge.options.get(own.key))
    ]


@dataclass(frozen=True)
class SetInPlay:
    name: str
    owner: str | None  # the GM who made it; None for the shared catalogue


@dataclass(frozen=True)
class Disclosure:
    sets: list[SetInPlay]
    own_figures: int  # cards whose figures a GM typed in or imported

    @property
    def digest(self) -> str:
        """Sent back with an acceptance, to hold the challenger to what was shown."""
        shown = sorted((one.name, one.owner or "") for one in self.sets), self.own_figures
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]

    @classmethod
    def of(cls, plan: Plan | None) -> "Disclosure":
        if plan is None:
            return cls([], 0)
        sets = dict.fromkeys(card.set for card in plan.cards)
        named = [SetInPlay(one.name, one.owner.name if one.owner else None) for one in sets]
        return cls(named, len(cards_with_own_figures(plan)))


def disclosure(challenge: Challenge) -> Disclosure:
    return Disclosure.of(plan_of(challenge.deck) if challenge.deck else None)
