"""A season's table, worked out from its fixtures' Series."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from matches.games import hosted
from matches.models import Entry, Fixture, Outcome, Season


@dataclass(frozen=True)
class Decision:
    """How a fixture came out. `games` is in the fixture's order, and None for a walkover or a bye."""

    side: int
    winner: int
    games: tuple[int, int] | None = None
    score: tuple[int, int] | None = None  # as people say it: a single Game goes by its points


def decisions(season: Season, fixtures: Sequence[Fixture]) -> dict[int, Decision]:
    rows = Outcome.objects.filter(series__fixture__season=season, won=True)
    if len(fixtures) == 1:
        rows = rows.filter(series__fixture=fixtures[0])
    columns = ("series", "gm", "games_won", "games_lost", "points_for", "points_against")
    played = {row[0]: row[1:] for row in rows.values_list(*columns)}
    single = hosted(season.league.game).scoring.wins == 1
    found = {}
    for fixture in fixtures:
        awarded = 0 if fixture.bye else fixture.walkover
        if fixture.series_id in played:
            winner, won, lost, scored, conceded = played[fixture.series_id]
            side = fixture.gm_ids.index(winner)
            score, way = (scored, conceded) if single and scored else (won, lost), -1 if side else 1
            found[fixture.pk] = Decision(side, winner, (won, lost)[::way], score[::way])
        elif awarded is not None and (gm := fixture.gm_ids[awarded]):
            found[fixture.pk] = Decision(awarded, gm)
    return found


@dataclass
class Standing:
    entry: Entry
    beaten: list[int] = field(default_factory=list)
    form: list[bool] = field(default_factory=list)  # whether it won each fixture, by round
    lost: int = 0
    games_won: int = 0
    games_lost: int = 0
    place: int = 0
    tie_break: str = ""  # what set this GM apart from those with as many wins

    @property
    def won(self) -> int:
        return len(self.beaten)

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def difference(self) -> int:
        return self.games_won - self.games_lost


# Each takes the GMs who are level, and one's standing; more is better.
TIE_BREAKS: dict[str, Callable[[set[int], Standing], int]] = {
    "Series between them": lambda level, one: sum(gm in level for gm in one.beaten),
    "Game difference": lambda _level, one: one.difference,
    "Games won": lambda _level, one: one.games_won,
    "lot": lambda _level, one: -one.entry.lot,
}


def standings(entries: Sequence[Entry], fixtures: Sequence[Fixture], decided: dict[int, Decision]) -> list[Standing]:
    table: dict[int | None, Standing] = {entry.gm_id: Standing(entry) for entry in entries}
    for fixture in fixtures:
        if fixture.playoff or not (decision := decided.get(fixture.pk)):
            continue
        loser = table[fixture.gm_ids[1 - decision.side]]
        table[decision.winner].beaten.append(loser.entry.gm_id)
        loser.lost += 1
        loser.form.append(False)
        table[decision.winner].form.append(True)
        for side, games in enumerate(decision.games or ()):
            table[fixture.gm_ids[side]].games_won += games
            table[fixture.gm_ids[1 - side]].games_lost += games
    ordered = [one for level in _split(list(table.values()), lambda one: one.won) for one in _untie(level)]
    for place, one in enumerate(ordered, 1):
        one.place = place
    return ordered


def _untie(level: list[Standing]) -> list[Standing]:
    """Applies the first tie-break that parts anyone. Those who are still level start again from the top."""
    gms = {one.entry.gm_id for one in level}
    for name, measure in TIE_BREAKS.items():
        groups = _split(level, partial(measure, gms))
        if len(groups) > 1:
            for one in level:
                one.tie_break = name
            return [one for group in groups for one in _untie(group)]
    return level


def _split(among: list[Standing], measure: Callable[[Standing], int]) -> list[list[Standing]]:
    return [list(group) for _, group in groupby(sorted(among, key=measure, reverse=True), measure)]
