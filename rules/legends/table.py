from typing import Any

from rules.chance import Chance, Stream
from rules.engine import Event
from rules.legends.abilities import Ability
from rules.legends.cards import PlayerCard, Stat
from rules.legends.state import Setup, State


class Table:
    """Everything that the steps of one round work on."""

    def __init__(self, setup: Setup, state: State, chance: Chance, events: list[Event]) -> None:
        self.setup = setup
        self.state = state
        self.teams = state.teams
        self.chance = chance
        self._events = events
        self._die: Stream | None = None

    @property
    def visitor_first(self) -> tuple[int, int]:
        return 1 - self.state.home, self.state.home

    @property
    def stats(self) -> tuple[Stat, ...]:
        assert self.state.win_condition is not None
        return self.state.win_condition.stats

    def card(self, seat: int, player: int) -> PlayerCard:
        return self.setup.decks[seat].cards[player]

    def starters(self, seat: int) -> list[PlayerCard]:
        cards = self.setup.decks[seat].cards
        return [cards[player] for player in self.teams[seat].lineup]

    def roll(self, seat: int) -> int:
        self._die = self._die or self.chance.stream(f"die/{self.state.game}")
        face = self._die.roll()
        self.announce("roll", seat=seat, face=face)
        return face

    def draw_free_agents(self, seat: int) -> list[int]:
        market = self.teams[seat].market
        drawn = [market.pop() for _ in range(min(2, len(market)))]
        self.announce("free_agents", seat=seat, players=drawn, market_top=market[-1] if market else None)
        return drawn

    def use_ability(self, seat: int, ability: Ability) -> None:
        self.teams[seat].ability_uses += 1
        self.announce("ability_used", seat=seat, ability=ability.name)

    def swap(self, seat: int, pair: list[int]) -> None:
        """Two players change places; one of them may come from the bench."""
        one, other = pair
        team = self.teams[seat]
        team.lineup = [other if player == one else one if player == other else player for player in team.lineup]
        self.announce("swap", seat=seat, players=[one, other], lineup=team.lineup.copy())

    def announce(self, kind: str, **data: Any) -> None:
        self._events.append(Event(kind, data))

    def whisper(self, only: int, kind: str, **data: Any) -> None:
        self._events.append(Event(kind, data, only))
