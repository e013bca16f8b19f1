"""Storing a sheet's season lines."""

from collections import Counter
from dataclasses import dataclass

from cards.models import Import, SeasonLine, WholeSeason
from cards.models.base import LINE_FIELDS, TOTALS
from cards.seasons import NBA
from cards.sheets.linking import Doubt, People
from cards.sheets.report import CHANGED, NEW, UNCHANGED, Report
from cards.sheets.rows import LineRow, Note
from cards.teams import TeamDirectory

_FIELDS = (*LINE_FIELDS, *TOTALS.values(), "teams")
LineKey = tuple[int, int, str]


@dataclass
class Context:
    """What the steps of one import share."""

    owner: int | None
    source: Import
    people: People
    teams: TeamDirectory
    report: Report


def store_lines(rows: list[LineRow], context: Context) -> None:
    lines = _best_lines(rows, context)
    stored = SeasonLine.objects.filter(owner=context.owner, year__in={year for _, year, _ in lines})
    existing = {_key(line): line for line in stored.order_by()}
    new, replaced = [], []
    for key, line in lines.items():
        old = existing.get(key)
        if old is None:
            new.append(line)
            continue
        line.pk, line.teams = old.pk, _together(old, line)
        if line.authority >= old.authority and any(getattr(line, name) != getattr(old, name) for name in _FIELDS):
            replaced.append(line)
    SeasonLine.objects.bulk_create(new, batch_size=2000)
    SeasonLine.objects.bulk_create(
        replaced, batch_size=2000, update_conflicts=True, unique_fields=["id"], update_fields=[*_FIELDS, "source"]
    )
    counts = {NEW: len(new), CHANGED: len(replaced), UNCHANGED: len(lines) - len(new) - len(replaced)}
    context.report.line_counts += Counter(counts)
    _note_whole_seasons(Counter(year for _, year, league in lines if league == NBA), context)


def _key(line: SeasonLine) -> LineKey:
    return line.player_id, line.year, line.league


def _together(one: SeasonLine, other: SeasonLine) -> str:
    return " ".join(sorted({*one.teams.split(), *other.teams.split()})[:8])


def _best_lines(rows: list[LineRow], context: Context) -> dict[LineKey, SeasonLine]:
    """One line for each player and season. Of a traded player's rows, the combined one has the most games."""
    linked = []
    for row in rows:
        try:
            linked.append((row, context.people.for_line(row.person, row.year, row.teams)))
        except Doubt as doubt:
            context.report.problems.append(Note(row.row, str(doubt)))
    context.report.new_players += context.people.save()
    lines: dict[LineKey, SeasonLine] = {}
    for row, player in linked:
        where = {"year": row.year, "league": row.league, "teams": " ".join(row.teams)}
        line = SeasonLine(player_id=player.pk, owner_id=context.owner, source=context.source, **where, **row.figures)
        other = lines.get(_key(line), line)
        best = lines[_key(line)] = max(line, other, key=lambda one: one.authority)
        best.teams = _together(line, other)
    return lines


def _note_whole_seasons(players_by_year: Counter[int], context: Context) -> None:
    for year, players in players_by_year.items():
        # Just under the fewest players a team that any real season of the era has used.
        a_team = 10 if year < 1979 else 12.5 if year < 2000 else 14.5
        if players >= a_team * context.teams.count(year):
            context.report.whole_seasons += 1
            WholeSeason.objects.get_or_create(
                year=year, league=NBA, owner_id=context.owner, defaults={"source": context.source}
            )
