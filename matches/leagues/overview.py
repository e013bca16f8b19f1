"""A season as it is shown: its table, its rounds and its bracket."""

from dataclasses import dataclass
from itertools import groupby

from accounts.models import GM
from matches.leagues.draws import playoff_round_name
from matches.leagues.progress import is_being_played
from matches.leagues.standings import Decision, Standing, decisions, standings
from matches.models import Challenge, Fixture, Season


@dataclass(frozen=True)
class Side:
    gm: GM | None
    seed: int | None
    games: int | None
    won: bool


@dataclass(frozen=True)
class Meeting:
    fixture: Fixture
    round_name: str
    state: str
    sides: tuple[Side, ...]
    winner: GM | None

    @property
    def is_open(self) -> bool:
        return self.state in ("open", "challenged")


@dataclass(frozen=True)
class Round:
    number: int
    name: str
    meetings: list[Meeting]
    resting: list[GM]

    @property
    def done(self) -> bool:
        return all(meeting.winner for meeting in self.meetings)


@dataclass(frozen=True)
class Overview:
    season: Season
    standings: list[Standing]
    rounds: list[Round]
    bracket: list[Round]

    @property
    def meetings(self) -> list[Meeting]:
        return [meeting for one in self.rounds + self.bracket for meeting in one.meetings]


STATES = ("waiting", "open", "challenged", "being played", "unconfirmed", "disputed", "finished", "walkover", "bye")


def _state(fixture: Fixture) -> str:
    if fixture.bye or None in fixture.gm_ids:
        return "bye" if fixture.bye else "waiting"
    if fixture.series or fixture.walkover is not None:
        return fixture.series.status if fixture.series else "walkover"
    if is_being_played(fixture):
        return "being played"
    return "challenged" if fixture.challenge and fixture.challenge.status == Challenge.Status.OPEN else "open"


def overview(season: Season) -> Overview:
    entries = {entry.gm_id: entry for entry in season.entries.select_related("gm")}
    fixtures = list(season.fixtures.select_related("series", "challenge__series"))
    decided = decisions(season, fixtures)

    def side(fixture: Fixture, number: int, decision: Decision | None) -> Side:
        entry = entries.get(fixture.gm_ids[number] or 0)
        games = decision.games[number] if decision and decision.games else None
        seed = entry.seed if entry and fixture.playoff else None
        return Side(entry.gm if entry else None, seed, games, decision is not None and decision.side == number)

    stages: dict[bool, list[Round]] = {False: [], True: []}
    for (playoff, number), grouped in groupby(fixtures, lambda fixture: (fixture.playoff, fixture.round)):
        name = playoff_round_name(number, season.playoff_places) if playoff else f"Round {number}"
        meetings = []
        for fixture in grouped:
            decision = decided.get(fixture.pk)
            sides = (side(fixture, 0, decision), side(fixture, 1, decision))
            meetings.append(
                Meeting(fixture, name, _state(fixture), sides, sides[decision.side].gm if decision else None)
            )
        playing = {gm for meeting in meetings for gm in meeting.fixture.gm_ids}
        resting = [entry.gm for entry in entries.values() if not playoff and entry.gm_id not in playing]
        stages[playoff].append(Round(number, name, meetings, resting))
    return Overview(season, standings(list(entries.values()), fixtures, decided), stages[False], stages[True])


def meeting_of(fixture: Fixture) -> Meeting:
    return next(meeting for meeting in overview(fixture.season).meetings if meeting.fixture == fixture)
