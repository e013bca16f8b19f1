"""A Series' fixed setup and its changing state. A player is named by his place in his GM's deck."""

from dataclasses import dataclass, field

from rules.legends.abilities import Ability
from rules.legends.cards import STARTERS, PlayerCard
from rules.legends.formats import Format
from rules.legends.ruleset import Ruleset
from rules.legends.win_conditions import WinCondition


@dataclass(frozen=True, slots=True)
class Deck:
    cards: tuple[PlayerCard, ...]
    star: int | None = None  # if the deck names none, its GM is asked


@dataclass(frozen=True, slots=True)
class Setup:
    format: Format
    decks: tuple[Deck, Deck]
    ruleset: Ruleset
    abilities: bool = True
    real_cards: bool = False  # the GMs shuffle their own Markets, and say what they drew

    @property
    def has_decks(self) -> bool:
        return bool(self.decks[0].cards)


@dataclass(slots=True)
class Team:
    roster: list[int] = field(default_factory=list)
    star: int | None = None
    market: list[int] = field(default_factory=list)  # the top card is last, as in every pile
    discards: list[int] = field(default_factory=list)
    lineup: list[int] = field(default_factory=list)
    last_lineup: list[int] = field(default_factory=list)
    benched: list[int] = field(default_factory=list)  # may not start in this Game
    injured: int | None = None
    back_in_game: int = 0
    ankles_broken: int = 0
    ability: Ability | None = None
    ability_uses: int = 0
    previewed: bool = False  # has looked at the coming Win Condition
    timeouts: int = 0
    hand: list[str] = field(default_factory=list)
    markers: list[tuple[int, str]] = field(default_factory=list)  # (spot, Player Event), face down
    points: int = 0
    wins: int = 0

    @property
    def eligible(self) -> list[int]:
        if self.injured is None and not self.benched:
            return self.roster.copy()
        return [player for player in self.roster if player != self.injured and player not in self.benched]

    @property
    def substitutes(self) -> list[int]:
        return [player for player in self.eligible if player not in self.lineup]

    @property
    def bench(self) -> list[int]:
        """Who may be picked for a bench contest."""
        return [player for player in self.roster if player != self.injured and player not in self.lineup]

    @property
    def can_spare_a_player(self) -> bool:
        return len(self.eligible) > STARTERS

    def has(self, ability: Ability) -> bool:
        return self.ability is not None and self.ability.key == ability.key

    def amount_of(self, ability: Ability) -> int:
        return self.ability.amount if self.ability is not None and self.ability.key == ability.key else 0

    def can_use(self, ability: Ability) -> bool:
        return self.ability_uses < self.amount_of(ability)

    def sign(self, free_agent: int, traded: int) -> None:
        self.roster[self.roster.index(traded)] = free_agent
        self.lineup[self.lineup.index(traded)] = free_agent
        self.discards.append(traded)
        if self.star == traded:
            self.star = None


@dataclass(slots=True)
class State:
    teams: tuple[Team, Team] = field(default_factory=lambda: (Team(), Team()))
    game: int = 0  # 0 until the teams are drafted
    home: int = 0
    win_condition: WinCondition | None = None
    win_conditions: list[int] = field(default_factory=list)  # places in the ruleset's list
    turned: list[int] = field(default_factory=list)
    team_events: list[str] = field(default_factory=list)
    player_events: list[str] = field(default_factory=list)


def market_top(setup: Setup, team: Team) -> int | None:
    """Nobody has told us the order of a real Market."""
    return team.market[-1] if team.market and not setup.real_cards else None
