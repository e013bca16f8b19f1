from typing import Any

from rules.chance import Chance, Stream
from rules.engine import Event, new_event
from rules.legends.abilities import Ability
from rules.legends.cards import PlayerCard, Stat
from rules.legends.prompts import Draw
from rules.legends.state import Setup, State, market_top
from rules.prompts import Flow, ask


class Table:
    """Everything that the steps of one round work on."""

    def __init__(self, setup: Setup, state: State, chance: Chance, events: list[Event]) -> None:
        self.setup = setup
        self.state = state
        self.teams = state.teams
        self.chance = chance
        # A round is one Game, and Home changes only as it ends.
        self.visitor_first = 1 - state.home, state.home
        self._events = events
        self._die: Stream | None = None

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

    def draw_from_market(self, seat: int, count: int) -> Flow[list[int]]:
        team = self.teams[seat]
        if not self.setup.real_cards or len(team.market) <= count:
            return [team.market.pop() for _ in range(min(count, len(team.market)))]
        drawn = list((yield from ask(Draw("draw", seat, sorted(team.market), count))))
        team.market = [player for player in team.market if player not in drawn]
        return drawn

    def draw_free_agents(self, seat: int) -> Flow[list[int]]:
        drawn = yield from self.draw_from_market(seat, 2)
        self.announce("free_agents", seat=seat, players=drawn, market_top=market_top(self.setup, self.teams[seat]))
        return drawn

    def use_ability(self, seat: int, ability: Ability) -> None:
        self.teams[seat].ability_uses += 1
        self.announce("ability_used", seat=seat, key=ability.key, ability=ability.name)

    def swap(self, seat: int, pair: list[int]) -> None:
        """Two players change places; one of them may come from the bench."""
        one, other = pair
        team = self.teams[seat]
        team.lineup = [other if player == one else one if player == other else player for player in team.lineup]
        self.announce("swap", seat=seat, players=[one, other], lineup=team.lineup.copy())

    def announce(self, kind: str, **data: Any) -> None:
        self._events.append(new_event((kind, data, None)))

    def whisper(self, only: int, kind: str, **data: Any) -> None:
        self._events.append(new_event((kind, data, only)))
