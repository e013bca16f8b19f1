"""The table as it stands after some events. It is drawn from those events alone, so it can show nothing else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine import SEATS, Event, Sight
from rules.figures import SCALE
from rules.legends.cards import POSITIONS, PlayerCard, Stat
from rules.legends.matchup import Working, higher
from rules.legends.narration import show_value, show_working
from rules.legends.state import Setup
from rules.legends.team_events import TEAM_EVENTS


@dataclass
class Face:
    card: int  # its id in the catalogue
    name: str
    number: str
    set_name: str
    team: str
    back: dict[Stat, float] | None  # None where it faces away
    career: dict[Stat, int] | None


@dataclass
class Marker:
    spot: int
    event: str | None  # None while it is face down to this viewer
    revealed: bool = False
    cancelled: bool = False


@dataclass
class DrawnEvent:
    seat: int
    event: str
    roll: int | None = None
    void: str = ""  # why it had no effect, if it had none


@dataclass
class AbilityCard:
    key: str
    name: str
    text: str


@dataclass
class Condition:
    key: str
    name: str
    stats: list[str]
    previewed: bool = False


@dataclass
class Compared:
    """A matchup, or a bench contest, whose position is None. Where only the score is kept it has no players."""

    name: str
    position: int | None
    points: list[int]
    winner: int | None
    stat: str = ""
    career: bool = False
    stars_meet: bool = False
    players: list[int] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    workings: list[str] = field(default_factory=list)


@dataclass
class Club:
    cards: dict[int, Face] = field(default_factory=dict)  # those named so far; or all, where the deck is in sight
    roster: list[int] = field(default_factory=list)
    star: int | None = None
    lineup: list[int] = field(default_factory=list)
    last_lineup: list[int] = field(default_factory=list)
    benched: list[int] = field(default_factory=list)
    sitting_next: list[int] = field(default_factory=list)
    injured: int | None = None
    free_agents: list[int] = field(default_factory=list)
    drawn: list[int] = field(default_factory=list)  # every card that has left the Market
    market_top: int | None = None
    market_size: int = 0
    ability: AbilityCard | None = None
    ability_uses: int = 0
    timeouts: int = 0
    hand: list[str] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    points: int = 0
    wins: int = 0


@dataclass
class Court:
    teams: tuple[Club, Club]
    abilities: dict[str, AbilityCard]  # all of the ruleset's, by key
    game: int = 0
    home: int | None = None
    win_condition: Condition | None = None
    turned: list[str] = field(default_factory=list)
    team_events: list[DrawnEvent] = field(default_factory=list)
    comparisons: list[Compared] = field(default_factory=list)
    game_winner: int | None = None


def draw_court(setup: Setup, events: Sequence[Event], sight: Sight) -> Court:
    drawing = _Drawing(setup, sight)
    for event in events:
        if sight.allows(event):
            drawing.add(event)
    return drawing.court


def conceal(setup: Setup, events: Sequence[Event], sight: Sight) -> dict[str, Any]:
    """The setup for an export, with None for each card that is out of sight and was never named."""
    teams = draw_court(setup, events, sight).teams
    decks = [
        {
            "cards": [card if player in team.cards else None for player, card in enumerate(deck.cards)],
            "star": deck.star if deck.star in team.cards else None,
        }
        for deck, team in zip(setup.decks, teams, strict=True)
    ]
    rest = {"ruleset": setup.ruleset, "abilities": setup.abilities, "real_cards": setup.real_cards}
    return {"format": setup.format, "decks": decks, **rest}


def _face(card: PlayerCard, turned_to_us: bool) -> Face:
    back = {stat: value / SCALE for stat, value in card.back.items()} if turned_to_us else None
    career = {stat: value // SCALE for stat, value in card.career.items()} if turned_to_us else None
    return Face(card.key, card.name, card.number, card.set_name, card.team, back, career)


class _Drawing:
    """One `on_` method for each kind of event that moves something on the table."""

    def __init__(self, setup: Setup, sight: Sight) -> None:
        self.setup, self.sight = setup, sight
        self.court = Court(
            (Club(), Club()), {it.key: AbilityCard(it.key, it.name, it.text) for it in setup.ruleset.abilities}
        )
        for seat in sight.decks:
            self._name(seat, *range(len(setup.decks[seat].cards)))

    def add(self, event: Event) -> None:
        handler: Callable[..., None] | None = getattr(self, f"on_{event.kind}", None)
        if handler:
            handler(self.court.teams[event.data.get("seat", 0)], **event.data)

    def _name(self, seat: int, *players: int | None) -> None:
        deck, named = self.setup.decks[seat].cards, self.court.teams[seat].cards
        for player in players:
            if player is not None and player not in named:
                named[player] = _face(deck[player], seat in self.sight.secrets)

    def _draw(self, team: Club, seat: int, players: list[int], market_top: int | None) -> None:
        self._name(seat, *players, market_top)
        team.drawn += players
        team.market_top, team.market_size = market_top, len(self.setup.decks[seat].cards) - len(team.drawn)

    def on_ability(self, team: Club, key: str, **_: Any) -> None:
        team.ability = self.court.abilities[key]

    def on_ability_used(self, team: Club, **_: Any) -> None:
        team.ability_uses += 1

    def on_draft(self, team: Club, seat: int, star: int, roster: list[int], market_top: int | None) -> None:
        team.star, team.roster = star, roster.copy()
        self._draw(team, seat, roster, market_top)

    def on_game(self, _team: Club, number: int, home: int) -> None:
        court = self.court
        court.game, court.home, court.win_condition, court.game_winner = number, home, None, None
        court.team_events, court.comparisons = [], []
        for team in court.teams:
            team.last_lineup, team.lineup = team.lineup, []
            team.benched, team.sitting_next = team.sitting_next, []
            team.markers, team.points = [], 0

    def on_previewed(self, _team: Club, key: str, name: str, stats: list[str], **_: Any) -> None:
        self.court.win_condition = Condition(key, name, stats, previewed=True)

    def on_win_condition(self, _team: Club, key: str, name: str, stats: list[str]) -> None:
        self.court.win_condition = Condition(key, name, stats)
        self.court.turned.append(key)

    def on_lineup(self, team: Club, lineup: list[int], **_: Any) -> None:
        team.lineup = lineup.copy()

    on_rearranged = on_swap = on_lineup

    def on_team_event(self, _team: Club, seat: int, key: str, **_: Any) -> None:
        self.court.team_events.append(DrawnEvent(seat, key))

    def on_team_event_discarded(self, _team: Club, why: str, **_: Any) -> None:
        self.court.team_events[-1].void = f"Discarded: {why}."

    def on_roll(self, _team: Club, face: int, **_: Any) -> None:
        self.court.team_events[-1].roll = face

    def on_timeout_kept(self, team: Club, **_: Any) -> None:
        team.timeouts += 1

    def on_timeout(self, team: Club, owner: int, key: str, **_: Any) -> None:
        team.timeouts -= 1
        if key in TEAM_EVENTS:
            self.court.team_events[-1].void = "Cancelled by a Timeout."
            return
        standing = [one for one in self.court.teams[owner].markers if one.revealed and not one.cancelled]
        max((one for one in standing if one.event == key), key=lambda one: one.spot).cancelled = True

    def on_injured(self, team: Club, player: int, **_: Any) -> None:
        team.injured = player

    def on_recovered(self, team: Club, **_: Any) -> None:
        team.injured = None

    def on_benched(self, team: Club, player: int, **_: Any) -> None:
        team.benched.append(player)

    def on_sits_next(self, team: Club, player: int, **_: Any) -> None:
        team.sitting_next.append(player)

    def on_free_agents(self, team: Club, seat: int, players: list[int], market_top: int | None) -> None:
        team.free_agents = players.copy()
        self._draw(team, seat, players, market_top)

    def on_trade(self, team: Club, signed: int, traded: int, lineup: list[int], **_: Any) -> None:
        team.roster[team.roster.index(traded)] = signed
        team.lineup, team.free_agents = lineup.copy(), []
        if team.star == traded:
            team.star = None

    def on_no_trade(self, team: Club, **_: Any) -> None:
        team.free_agents = []

    def on_hand(self, team: Club, events: list[str], **_: Any) -> None:
        team.hand = events.copy()

    def on_placed(self, team: Club, markers: list[list[Any]], **_: Any) -> None:
        team.hand, team.markers = [], [Marker(*marker) for marker in markers]

    def on_markers(self, team: Club, spots: list[int], **_: Any) -> None:
        team.markers = team.markers or [Marker(spot, None) for spot in spots]

    def on_scouted(self, _team: Club, seat: int, markers: list[list[Any]]) -> None:
        self.court.teams[1 - seat].markers = [Marker(*marker) for marker in markers]

    def on_revealed(self, _team: Club, spot: int, events: list[list[Any]]) -> None:
        for seat, team in enumerate(self.court.teams):
            team.markers = [marker for marker in team.markers if marker.spot != spot]
            team.markers += [Marker(spot, key, revealed=True) for owner, key in events if owner == seat]

    def on_matchup(self, _team: Club, position: int, stat: str, career: bool, **data: Any) -> None:
        workings = [Working(*working) for working in data["workings"]]
        compared = Compared(POSITIONS[position], position, data["points"], higher(*data["points"]), stat, career)
        compared.stars_meet, compared.players = data["stars_meet"], data["players"]
        compared.values = [show_value(working.value, stat, career) for working in workings]
        compared.workings = [show_working(working) for working in workings]
        self._count(compared)

    def on_contest(self, _team: Club, name: str, stat: str, players: list[int], **data: Any) -> None:
        values = [show_value(value, stat) for value in data["values"]]
        self._count(
            Compared(
                name, None, data["points"], data["winner"], stat, players=players, values=values, workings=["", ""]
            )
        )

    def on_scored(self, _team: Club, name: str, position: int | None, points: list[int]) -> None:
        self._count(Compared(name, position, points, higher(*points)))

    def _count(self, compared: Compared) -> None:
        self.court.comparisons.append(compared)
        for seat in SEATS:
            self.court.teams[seat].points += compared.points[seat]

    def on_game_won(self, team: Club, seat: int, **_: Any) -> None:
        team.wins += 1
        self.court.game_winner = seat
