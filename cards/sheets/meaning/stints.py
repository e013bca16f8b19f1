"""One line for each person and season: a traded player's rows are joined, and namesakes are kept apart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import Any

from cards.names import name_key
from cards.sheets.meaning.leagues import ALL_TEAMS
from cards.sheets.meaning.sheet import Figures, LineRow, Note, Sheet
from rules.figures import ratio, rounded

# Walt Bellamy's 88 are the most in one NBA season; the ABA's schedule allowed 90.
MOST_GAMES_WHEN_TRADED = 90
MOST_TEAMS = 8


def joined_teams(*teams: str) -> str:
    return " ".join(sorted({key for keys in teams for key in keys.split()})[:MOST_TEAMS])


def one_line_each(rows: list[LineRow], sheet: Sheet) -> list[LineRow]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.person.external_id or name_key(row.person.name), row.year, row.league].append(row)
    gives_sums = any(map(ALL_TEAMS.fullmatch, {row.team_text for row in rows}))
    lines = []
    for group in groups.values():
        if len(group) == 1:
            lines += group
            continue
        by_age = defaultdict(list)
        for row in group:
            by_age[None if row.person.external_id else row.born].append(row)
        for same_age in by_age.values():
            if doubt := _stints_in_doubt(same_age):
                sheet.problems.append(doubt)
            else:
                lines += _people_in(_one_a_team(same_age, sheet), gives_sums)
    return lines


def _team_of(row: LineRow) -> str:
    return "" if ALL_TEAMS.fullmatch(row.team_text) else row.teams or row.team_text.upper()


def _fit_one_season(stints: list[LineRow]) -> bool:
    """No row is a copy, and together they have no more games than a season."""
    distinct = len({(_team_of(row), row.figures) for row in stints}) == len(stints)
    return distinct and all(row.figures.games for row in stints) and _games(stints) <= MOST_GAMES_WHEN_TRADED


def _stints_in_doubt(rows: list[LineRow]) -> Note | None:
    """With no sum to settle it, LAL, LAL, CHI is either three stints sorted by team, or two and a correction."""
    teams = set(map(_team_of, rows))
    if len(teams) < 2 or any(_is_a_sum(row, rows) for row in rows) or not _fit_one_season(rows):
        return None
    for one, other in pairwise(rows):
        if _team_of(one) == _team_of(other):
            both = f"Rows {one.row} and {other.row} both have {one.person.name} with {one.team_text[:40]}"
            how = "If they are two stints, put his other team's row between them. If not, delete one."
            return Note(other.row, f"{both}, so his season cannot be added up. {how}")
    return None


def _came_back(rows: list[LineRow]) -> bool:
    """Two rows for one team are two stints if another team's lies between them."""
    stints = [row for row in rows if _team_of(row)]
    teams = list(map(_team_of, stints))
    if len(set(teams)) == len(teams) or len(rows) > len(stints) + 1 or any(a == b for a, b in pairwise(teams)):
        return False
    return _fit_one_season(stints)


def _one_a_team(rows: list[LineRow], sheet: Sheet) -> list[LineRow]:
    if _came_back(rows):
        sheet.note(f"{rows[0].person.name} left a team and came back within a season. All his stints are counted.")
        return rows
    kept: dict[str, LineRow] = {}
    for row in rows:
        team = _team_of(row)
        if (other := kept.setdefault(team, row)) is row:
            continue
        kept[team], lesser = (row, other) if row.figures.authority >= other.figures.authority else (other, row)
        if row.figures != other.figures:
            why = "more games" if row.figures.games != other.figures.games else "as many games, and is exact or later"
            both = f"Rows {other.row} and {row.row} give one season of {row.person.name}."
            kept[team] = replace(kept[team], stints=(other, row))
            sheet.note(f"{both} Row {kept[team].row} stands: it has {why}.")
        sheet.skipped["A second row for one season"].append(lesser.row)
    return list(kept.values())


def _games(rows: Sequence[LineRow]) -> int:
    return sum(row.figures.games or 0 for row in rows)


def _people_in(rows: list[LineRow], gives_sums: bool) -> list[LineRow]:
    identified = rows[0].person.external_id is not None
    whole = next((row for row in rows if _is_a_sum(row, rows)), None)
    stints = [row for row in rows if row is not whole]
    if whole:
        extra = _games(stints) - _games([whole])
        others = [] if identified or len(stints) < 3 else [row for row in stints if row.figures.games == extra][:1]
        whole.teams = joined_teams(whole.teams, *(row.teams for row in stints if row not in others))
        return [whole, *others]
    countable = all(row.figures.games for row in rows) and _games(rows) <= MOST_GAMES_WHEN_TRADED
    if len(rows) > 1 and countable and (identified or not gives_sums):
        return [_summed(rows)]
    return [max(reversed(rows), key=lambda row: row.figures.authority)] if identified else rows


def _is_a_sum(row: LineRow, rows: list[LineRow]) -> bool:
    if not row.team_text or " " in row.teams or ALL_TEAMS.fullmatch(row.team_text):
        return True
    # Some sources file the sum under the last team, or under a word of their own.
    return len(rows) > 2 and not row.teams and _games([row]) * 2 == _games(rows) and row.league == "NBA"


def _summed(stints: list[LineRow]) -> LineRow:
    games = _games(stints)
    by_games = [Decimal(row.figures.games or 0) for row in stints]
    averages: list[Any] = []
    totals: list[Any] = []
    for place in range(5):
        parts = [row.figures.totals[place] for row in stints]
        total = None if None in parts else sum(part or 0 for part in parts)
        means = [row.figures.averages[place] for row in stints]
        averages.append(_weighted(means, by_games, 1) if total is None else ratio(total, games, 1))
        totals.append(total)
    figures = Figures._make([games, *averages, _shooting(stints), *totals])
    return replace(stints[0], teams=joined_teams(*(row.teams for row in stints)), figures=figures, stints=tuple(stints))


def _shooting(stints: list[LineRow]) -> Decimal | None:
    shot = [(row, row.figures.ft_pct) for row in stints if row.figures.ft_pct is not None]
    attempts = [row.attempts or Decimal(0) for row, _ in shot]
    if all(row.attempts and row.figures.points is not None for row, _ in shot) and shot:
        made = sum(rounded(share * tried, 0) for (_, share), tried in zip(shot, attempts, strict=True))
        return rounded(made / sum(attempts, Decimal(0)), 3)
    weights = attempts if any(attempts) else [Decimal(row.figures.games or 0) for row, _ in shot]
    return _weighted([share for _, share in shot], weights, 3)


def _weighted(values: Sequence[Decimal | None], weights: Sequence[Decimal], places: int) -> Decimal | None:
    if not values or None in values:
        return None
    weighed = sum(((value or 0) * weight for value, weight in zip(values, weights, strict=True)), Decimal(0))
    return rounded(weighed / sum(weights), places)
