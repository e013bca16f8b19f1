from typing import Any

import msgspec
from django.core.management.base import CommandParser

from accounts.gms import find_member, house_gm
from accounts.guests import name_key
from accounts.models import GM
from cardcourt.management.base import HomeCommand, read_file, whole_number
from matches.leagues.finding import league_by_id
from matches.ratings.replay import catch_up
from matches.results.claiming import claim_url, unclaimed_guests
from matches.results.sheets.importing import import_results
from matches.results.sheets.report import AS_GUEST, DATE_ORDERS, SCORE_ORDERS, Options, Report


class Command(HomeCommand):
    help = "Imports past Series from a sheet like Date,GM,Opponent,Score,Format. Unknown names become guests."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--as", dest="by", metavar="GM", help="the member whose word this is; else the House's")
        parser.add_argument("--league", type=whole_number(1, 2**31), metavar="ID", help="one that this GM organises")
        parser.add_argument("--fill-fixtures", action="store_true", help="settle the league's open fixtures")
        parser.add_argument("--game", default="", help="where the sheet does not say")
        parser.add_argument("--date-order", choices=DATE_ORDERS, default="", help="how to read 03/04/2026")
        parser.add_argument(
            "--score-order", choices=SCORE_ORDERS, default="", help="month-day if 3-1 became the first of March"
        )
        parser.add_argument("--guest", action="append", default=[], metavar="NAME", help="not the member of that name")
        parser.add_argument("--skip-bad-rows", action="store_true", help="import the rows that have no problem")
        parser.add_argument("--dry-run", action="store_true", help="report, and save nothing")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: str, dry_run: bool, **given: Any) -> None:
        by = find_member(given["by"]) if given["by"] else house_gm()
        chosen = {name: given[name] for name in ("game", "date_order", "score_order", "skip_bad_rows", "fill_fixtures")}
        options = Options(names=dict.fromkeys(given["guest"], AS_GUEST), **chosen)
        league = league_by_id(given["league"], by)
        report = import_results(by=by, content=read_file(file), options=options, league=league, dry_run=dry_run)
        if given["json"]:
            self.write_json(msgspec.to_builtins(report))
        elif not report.refusal:
            self.describe(report, by)
        if report.refusal:
            self.refuse("\n".join([*_obstacles(report), report.refusal]))
        catch_up()

    def describe(self, report: Report, by: GM) -> None:
        self.stdout.write(report.summary)
        for note in sorted(report.problems + report.ignored, key=lambda note: note.row):
            self.stdout.write(f"  Row {note.row} is left out. {note.message}")
        for guest in unclaimed_guests().filter(host=by, guest_key__in=[name_key(one.gm) for one in report.names]):
            self.stdout.write(f"  {guest} is a guest, who can claim this history at {claim_url(guest)}")


def _obstacles(report: Report) -> list[str]:
    lines = [f"Row {note.row}: {note.message}" for note in report.problems]
    if lines:
        lines.append("--skip-bad-rows imports the others.")
    for question in report.questions:
        lines.append(f"Row {question.row}: {question.text}")
        lines += [f"  --{question.option.replace('_', '-')} {one.value}   {one.label}" for one in question.choices]
    return lines
