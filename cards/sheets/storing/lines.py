"""Planning a sheet's season lines."""

from collections.abc import Iterable, Sequence
from typing import Any

from cards.models import HeldLine, SeasonLine
from cards.seasons import season_name
from cards.sheets.linking.people import Doubt, Known
from cards.sheets.meaning.sheet import LOCAL, Figures, LineRow, Note
from cards.sheets.meaning.stints import joined_teams
from cards.sheets.report import CHANGED, NEW, UNCHANGED, Report
from cards.sheets.storing.plan import Plan

SEASON_FIELDS = ("year", "league", "teams", *Figures._fields)
LineKey = tuple[int, int, str]


def standing(old: Figures, new: Figures) -> Figures:
    """More games win, then exact totals, then the newer. Of the same games, the other fills in what is blank."""
    best, other = (new, old) if new.authority >= old.authority else (old, new)
    if best.games != other.games or None not in best:
        return best
    filled = best._asdict()
    for average, total in zip(Figures._fields[1:6], Figures._fields[7:], strict=True):
        if filled[average] is None or (filled[total] is None and filled[average] == getattr(other, average)):
            filled |= {average: getattr(other, average), total: getattr(other, total)}
    return Figures(**filled)._replace(ft_pct=other.ft_pct if best.ft_pct is None else best.ft_pct)


def merged(old: Sequence[Any], teams: str, figures: Figures) -> tuple[Any, ...]:
    """A stored line's teams and figures, once a newer line has been laid over them."""
    old_teams, old_figures = old[0], Figures._make(old[1:])
    # NBA.com names only a player's last team, which may be one that he never played for.
    nothing_new = old_teams and " " not in teams and old_figures.games == figures.games
    return old_teams if nothing_new else joined_teams(old_teams, teams), *standing(old_figures, figures)


def plan_lines(linked: Iterable[tuple[LineRow, Known]], owner: int | None, plan: Plan, report: Report) -> None:
    best: dict[LineKey, tuple[LineRow, str, Figures]] = {}
    for row, known in linked:
        key = known.id, row.year, row.league
        if other := best.get(key):
            best[key] = row, joined_teams(other[1], row.teams), standing(other[2], row.figures)
        else:
            best[key] = row, row.teams, row.figures
    seen = 0
    stored = SeasonLine.objects.filter(owner=owner, year__in={year for _, year, _ in best}).order_by()
    for pk, source, player, year, league, teams, *figures in stored.values_list(
        "pk", "source", "player", *SEASON_FIELDS
    ).iterator(10_000):
        if (found := best.pop((player, year, league), None)) is None:
            continue
        seen += 1
        old = (teams, *figures)
        new = merged(old, *found[1:])
        if new == old:
            plan.also.append(("seasonline", pk, {"teams": found[1], **found[2]._asdict()}))
        else:
            before = {name: was for name, was, now in zip(SEASON_FIELDS[2:], old, new, strict=True) if was != now}
            after = {name: now for name, now in zip(SEASON_FIELDS[2:], new, strict=True) if name in before}
            plan.lines.append((pk, player, year, league, *new))
            plan.former.append((pk, source, before))
            report.changed(found[0].row, f"{found[0].person.name}, {season_name(year, league)}", before, after)
    plan.lines += [(None, *key, teams, *figures) for key, (_, teams, figures) in best.items()]
    report.line_counts.update({NEW: len(best), CHANGED: len(plan.former), UNCHANGED: seen - len(plan.former)})
    report.line_counts = +report.line_counts


def hold_lines(doubtful: list[tuple[LineRow, Doubt]], owner: int | None, plan: Plan, report: Report) -> None:
    stored = HeldLine.objects.filter(owner=owner).values_list("pk", "name", "year", "league", "teams", "games")
    waiting = {line[1:]: line[0] for line in stored}
    for row, doubt in doubtful:
        report.unlinked.append(Note(row.row, f"{season_name(row.year, row.league)}: {doubt}"))
        if pk := waiting.get((row.person.name, row.year, row.league, row.teams, row.figures.games)):
            plan.also.append(("heldline", pk, {}))
            continue
        held: dict[str, Any] = dict(zip(SEASON_FIELDS, (row.year, row.league, row.teams, *row.figures), strict=True))
        held |= {"name": row.person.name, "born": row.born, "candidates": [known.id for known in doubt.candidates]}
        if row.person.external_id and row.person.external_id[0] != LOCAL:
            held["scheme"], held["external_id"] = row.person.external_id
        plan.held.append(held)
