from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from accounts.gms import find_member, house_gm
from accounts.guests import name_key
from accounts.models import GM
from cardcourt.management.base import HomeCommand, read_file, whole_number
from matches.leagues.finding import league_by_id
from matches.models import ResultImport
from matches.ratings.replay import catch_up
from matches.results.claiming import claim_url, unclaimed_guests
from matches.results.sheets.headings import LABELS
from matches.results.sheets.importing import import_results
from matches.results.sheets.report import ANSWERS, AS_GUEST, Note, Options, Question, Report
from matches.results.sheets.undo import undo_import
from matches.results.sheets.uploads import import_now

ANSWER_HELP = {
    "date_order": "how to read 03/04/2026",
    "score_order": "month-day if 3-1 became the first of March",
    "blank_dates": "above, if a date is written once for several rows",
    "near_repeats": "what a row is that nearly matches a logged result",
    "fixtures_from": "whether results from before the season settle its fixtures",
}


class Command(HomeCommand):
    help = "Imports past Series from a sheet like Date,GM,Opponent,Score,Format. Unknown names become guests."

    def add_arguments(self, parser: CommandParser) -> None:
        an_id = whole_number(1, 2**31)
        parser.add_argument("file", nargs="?")
        parser.add_argument("--undo", type=an_id, metavar="ID", help="take an earlier import back")
        parser.add_argument("--as", dest="by", metavar="GM", help="the member whose word this is; else the House's")
        parser.add_argument("--league", type=an_id, metavar="ID", help="one that this GM organises")
        parser.add_argument("--fill-fixtures", action="store_true", help="settle the league's open fixtures")
        parser.add_argument("--game", default="", help="where the sheet does not say")
        for option, choices in ANSWERS.items():
            parser.add_argument(_flag(option), choices=choices, default="", help=ANSWER_HELP[option])
        parser.add_argument("--year", type=whole_number(1970, 2099), help="of the first date, if none has a year")
        parser.add_argument(
            "--column", action="append", default=[], type=_column, metavar="HEADING=WHAT", help=", ".join(LABELS)
        )
        parser.add_argument(
            "--name", action="append", default=[], type=_equation, metavar="NAME=WHO", help="me, @member or a name"
        )
        parser.add_argument("--guest", action="append", default=[], metavar="NAME", help="not the member of that name")
        parser.add_argument("--skip-bad-rows", action="store_true", help="import the rows that have no problem")
        parser.add_argument("--dry-run", action="store_true", help="report, and save nothing")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: str | None, undo: int | None, **given: Any) -> None:
        by = find_member(given["by"]) if given["by"] else house_gm()
        if file and not undo:
            self.take_in(file, by, given)
        elif undo and not (file or given["dry_run"]):
            self.take_back(undo, by, given["json"])
        else:
            self.refuse("Give a file to import, or only --undo and an import's id.")
        catch_up()

    def take_in(self, file: str, by: GM, given: dict[str, Any]) -> None:
        chosen = {name: given[name] for name in (*ANSWERS, "game", "skip_bad_rows", "fill_fixtures")}
        names = dict.fromkeys(given["guest"], AS_GUEST) | dict(given["name"])
        options = Options(names=names, columns=dict(given["column"]), year=str(given["year"] or ""), **chosen)
        league, content, pk = league_by_id(given["league"], by), read_file(file), None
        if given["dry_run"]:
            report = import_results(by=by, content=content, options=options, league=league, dry_run=True)
        else:
            pk, report = import_now(by=by, filename=Path(file).name, content=content, options=options, league=league)
        if given["json"]:
            self.write_json({"id": pk if report.saved else None} | msgspec.to_builtins(report))
        elif not report.refusal:
            self.describe(report, by, pk)
        if report.refusal:
            self.refuse("\n".join([*_obstacles(report), report.refusal]))

    def take_back(self, pk: int, by: GM, as_json: bool) -> None:
        upload = ResultImport.objects.filter(by=by, pk=pk).first()
        if upload is None:
            self.refuse(f"{by} has no import {pk}. Say whose it is with --as.")
        undone = undo_import(by=by, upload=upload)
        if as_json:
            self.write_json(msgspec.to_builtins(undone))
        else:
            self.stdout.write(undone.summary)

    def describe(self, report: Report, by: GM, pk: int | None) -> None:
        lines = [f"{_row(note)} is left out. {note.message}" for note in report.problems + report.ignored]
        lines += [f"{_row(note)}: {note.message}" for note in report.remarks]
        lines += [f"The column “{heading}” is not read." for heading in report.unread]
        lines += [f"“{one.name}” is read as {one.gm}." for one in report.names if one.gm not in ("", one.name)]
        lines += [
            f"Row {line.row}: {line.fixture}, {' against '.join(line.gms)}." for line in report.results if line.fixture
        ]
        for guest in unclaimed_guests().filter(host=by, guest_key__in=[name_key(one.gm) for one in report.names]):
            lines.append(f"{guest} is a guest, who can claim this history at {claim_url(guest)}")
        if pk and report.new:
            lines.append(f"--undo {pk} takes this import back.")
        self.stdout.write("\n  ".join([report.summary, *lines]))


def _equation(text: str) -> tuple[str, str]:
    left, _, right = text.rpartition("=")
    if not left:
        raise ArgumentTypeError(f"“{text}” needs a name, = and its meaning")
    return left.strip(), right.strip()


def _column(text: str) -> tuple[str, str]:
    heading, holds = _equation(text)
    if holds.lower() not in (*LABELS, ""):
        raise ArgumentTypeError(f"a column holds one of {', '.join(LABELS)}, or nothing")
    return heading, holds.lower()


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def _row(about: Note | Question) -> str:
    return f"Row {about.row}" + (f" of “{about.sheet}”" if about.sheet else "")


def _obstacles(report: Report) -> list[str]:
    lines = [f"{_row(note)}: {note.message}" for note in report.problems]
    if lines:
        lines.append("--skip-bad-rows imports the others.")
    if report.needs_columns and (unread := report.unread):
        lines.append(f'Not read: {", ".join(unread)}. Say what a column holds, like --column "{unread[0]}=opponent".')
    for question in report.questions:
        lines.append(f"{_row(question)}: {question.text}")
        lines += [f"  {_flag(question.option)} {one.value}   {one.label}" for one in question.choices]
    return lines
