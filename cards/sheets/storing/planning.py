"""From a file to a report and a plan. Nothing here writes."""

from collections.abc import Collection, Iterable
from functools import partial

from cards.models import SeasonLine, WholeCareer, WholeSeason
from cards.sheets.linking.lines import link_lines
from cards.sheets.linking.people import Known, People
from cards.sheets.meaning.reading import read_sheet
from cards.sheets.meaning.sheet import LineRow, Person, Sheet
from cards.sheets.options import Options
from cards.sheets.report import Report
from cards.sheets.storing.cards import CardPlanner
from cards.sheets.storing.lines import hold_lines, plan_lines
from cards.sheets.storing.plan import Plan, stamp_of
from cards.teams import TeamDirectory


def read_for(owner: int | None, content: bytes, filename: str, options: Options) -> Sheet:
    return read_sheet(content, filename, options, TeamDirectory(), partial(_games_on_record, owner))


def _games_on_record(owner: int | None, names: Collection[str]) -> Iterable[tuple[str, int, int | None]]:
    lines = SeasonLine.objects.serving(owner).filter(player__name__in=names).order_by()
    return lines.values_list("player__name", "year", "games")


def plan_sheet(sheet: Sheet, options: Options, owner: int | None) -> tuple[Report, Plan]:
    report, plan = Report(sheet), Plan(stamp_of(owner))
    if sheet.question:
        report.refusal = str(sheet.question)
        return report, plan
    people = People(owner)
    if sheet.cards:
        planner = CardPlanner(owner, options, people, plan, report)
        planner.plan_cards(sheet.cards)
        linked = [(line, planner.players[line.row]) for line in sheet.lines if line.row in planner.players]
    else:
        links = link_lines(sheet.lines, people, sheet.whole_seasons)
        linked = links.linked
        sheet.lines = sorted((row for row, _ in (*linked, *links.doubtful)), key=lambda row: row.row)
        for row, known in linked if sheet.aliases else ():
            for name in sheet.aliases.get(row.person, ()):
                people.learn(known, Person(name), as_alias=True)
        hold_lines(links.doubtful, owner, plan, report)
    plan_lines(linked, owner, plan, report)
    _plan_what_is_whole(sheet, linked, owner, plan)
    plan.players = [(known.name, known.born) for known in people.added]
    plan.ids, plan.aliases = people.added_ids, people.added_aliases
    plan.changes_records = any((plan.lines, plan.whole_seasons, plan.whole_careers, plan.held, plan.aliases))
    report.new_players = len(plan.players)
    for notes in (report.problems, report.unlinked, report.changes):
        notes.sort(key=lambda note: note.row)
    report.refusal = _refusal(report, options)
    return report, plan


def _plan_what_is_whole(sheet: Sheet, linked: list[tuple[LineRow, Known]], owner: int | None, plan: Plan) -> None:
    marked = {(one.year, one.league): one.pk for one in WholeSeason.objects.filter(owner=owner)}
    plan.whole_seasons = sorted(sheet.whole_seasons - marked.keys())
    plan.also += [("wholeseason", pk, {}) for season, pk in marked.items() if season in sheet.whole_seasons]
    if sheet.whole_careers:
        last = {(known.id, row.league): row.year for row, known in sorted(linked, key=lambda link: link[0].year)}
        stored = {(one.player_id, one.league): one for one in WholeCareer.objects.filter(owner=owner)}
        for key, year in last.items():
            if key in stored and year <= stored[key].last_year:
                plan.also.append(("wholecareer", stored[key].pk, {"last_year": year}))
            else:
                plan.whole_careers.append((*key, year))


def _refusal(report: Report, options: Options) -> str:
    has_good_rows = report.line_counts or report.card_counts or report.unlinked
    if not report.problems:
        skipped = "; ".join(f"{why.lower()}: {len(rows):,}" for why, rows in report.sheet.skipped.items())
        return "" if has_good_rows else f"The sheet has no row to import. Rows passed over: {skipped}."
    if options.skip_bad_rows and has_good_rows:
        return ""
    first, others = report.problems[0], len(report.problems) - 1
    more = f" {others:,} more rows have problems." if others > 1 else " One more row has a problem." if others else ""
    return f"Nothing was imported. Row {first.row}: {first.message}{more} Mend the file, or skip the bad rows."
