"""A season as it is shown: its table, its rounds and its bracket."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from django.db.models import TextChoices

from accounts.models import GM
from matches.leagues.draws import playoff_round_name
from matches.leagues.progress import is_being_played
from matches.leagues.standings import Decision, Standing, decisions, standings
from matches.models import Challenge, Entry, Fixture, Season


class State(TextChoices):
    WAITING = "waiting"  # for its GMs
    OPEN = "open", "To be played"
    CHALLENGED = "challenged"
    BEING_PLAYED = "being_played", "Being played"
    UNCONFIRMED = "unconfirmed"
    DISPUTED = "disputed"
    FINISHED = "finished"
    WALKOVER = "walkover"
    BYE = "bye"


@dataclass(frozen=True)
class Side:
    gm: GM | None
    seed: int | None
    score: int | None
    won: bool


@dataclass(frozen=True)
class Meeting:
    fixture: Fixture
    round_name: str
    state: State
    sides: tuple[Side, ...]
    winner: GM | None

    @property
    def is_open(self) -> bool:
        return self.state in (State.OPEN, State.CHALLENGED)

    @property
    def is_in_doubt(self) -> bool:
        return self.state in (State.UNCONFIRMED, State.DISPUTED)

    @property
    def speaks_for_itself(self) -> bool:
        """Its sides show its state, and its organiser has nothing to decide."""
        return self.state in (State.FINISHED, State.BYE, State.WAITING)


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

    @property
    def crosstable(self) -> list[tuple[Standing, list[list[tuple[Meeting, Side, Side]]]]]:
        """For each GM, against each GM in the table's order: their regular meetings, with the row's side first."""
        met = defaultdict(list)
        for meeting in (meeting for one in self.rounds for meeting in one.meetings):
            for own, other in (meeting.sides, meeting.sides[::-1]):
                met[own.gm, other.gm].append((meeting, own, other))
        return [(row, [met[row.entry.gm, column.entry.gm] for column in self.standings]) for row in self.standings]


def _state(fixture: Fixture) -> State:
    if fixture.bye or None in fixture.gm_ids:
        return State.BYE if fixture.bye else State.WAITING
    if fixture.series or fixture.walkover is not None:
        return State(fixture.series.status) if fixture.series else State.WALKOVER
    if is_being_played(fixture):
        return State.BEING_PLAYED
    return State.CHALLENGED if fixture.challenge and fixture.challenge.status == Challenge.Status.OPEN else State.OPEN


def _meeting(fixture: Fixture, entries: Mapping[int, Entry], decision: Decision | None) -> Meeting:
    def side(number: int) -> Side:
        entry = entries.get(fixture.gm_ids[number] or 0)
        score = decision.score[number] if decision and decision.score else None
        seed = entry.seed if entry and fixture.playoff else None
        return Side(entry.gm if entry else None, seed, score, decision is not None and decision.side == number)

    sides, places = (side(0), side(1)), fixture.season.playoff_places
    name = playoff_round_name(fixture.round, places) if fixture.playoff else f"Round {fixture.round}"
    return Meeting(fixture, name, _state(fixture), sides, sides[decision.side].gm if decision else None)


def _entries(season: Season) -> dict[int, Entry]:
    return {entry.gm_id: entry for entry in season.entries.select_related("gm")}


def overview(season: Season) -> Overview:
    entries, fixtures = _entries(season), list(season.fixtures.select_related("series", "challenge__series"))
    decided = decisions(season, fixtures)
    stages: dict[bool, list[Round]] = {False: [], True: []}
    for (playoff, number), grouped in groupby(fixtures, lambda fixture: (fixture.playoff, fixture.round)):
        meetings = [_meeting(fixture, entries, decided.get(fixture.pk)) for fixture in grouped]
        playing = {gm for meeting in meetings for gm in meeting.fixture.gm_ids}
        resting = [entry.gm for entry in entries.values() if not playoff and entry.gm_id not in playing]
        stages[playoff].append(Round(number, meetings[0].round_name, meetings, resting))
    return Overview(season, standings(list(entries.values()), fixtures, decided), stages[False], stages[True])


def meeting_of(fixture: Fixture) -> Meeting:
    return _meeting(fixture, _entries(fixture.season), decisions(fixture.season, [fixture]).get(fixture.pk))


def table_of(season: Season) -> list[Standing]:
    fixtures = list(season.fixtures.filter(playoff=False))
    return standings(list(_entries(season).values()), fixtures, decisions(season, fixtures))
