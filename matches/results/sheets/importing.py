"""Importing results: all of a file or none of it, and nothing that is logged already."""

from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from django.db import transaction
from django.urls import reverse

from accounts.inbox import notify
from accounts.models import GM
from matches.games import DEFAULT_GAME, hosted
from matches.leagues.progress import is_open
from matches.leagues.services import require_organiser, season_under_way
from matches.models import Fixture, League, Ledger, LoggedResult, Party
from matches.records.keeping import recount
from matches.results.authority import Authority, speaker
from matches.results.sheets.columns import find_sheets
from matches.results.sheets.names import Names
from matches.results.sheets.repeats import already_logged
from matches.results.sheets.report import Line, Note, Options, Report
from matches.results.sheets.rows import Row, read_rows
from matches.results.storing import NewResult, store
from rules.errors import Refusal

MOST_RESULTS = 5000


def import_results(
    *, by: GM, content: bytes, options: Options, league: League | None = None, dry_run: bool = False
) -> Report:
    """A question or a bad row leaves everything unsaved, and `refusal` says why."""
    if league:
        require_organiser(league, by)
    report = Report()
    options = replace(options, game=hosted(league.game if league else options.game or DEFAULT_GAME).rules.key)
    rows = _read(content, options, report, me="" if by.is_house else by.name)
    with nullcontext() if dry_run else transaction.atomic():
        if not dry_run:
            Ledger.hold()
        authority = Authority(by, league)
        names = Names(by, league, (name for row in rows for name in row.names), options.names)
        new = _sift(rows, names, authority, report)
        report.refusal = _refusal(report, options)
        if not (dry_run or report.refusal):
            authority.require_room_for(len(new))
            names.save()
            _save([_result(row, names, authority) for row in new], authority, options)
            report.saved = True
    return report


def _read(content: bytes, options: Options, report: Report, me: str) -> list[Row]:
    sheets = find_sheets(content)
    if (size := sum(len(sheet.rows) for sheet in sheets.values())) > MOST_RESULTS:
        raise Refusal(f"A file may hold up to {MOST_RESULTS:,} results, and this one has {size:,} rows. Split it.")
    places = {name: f"In “{name}”: " if len(sheets) > 1 else "" for name in sheets}
    return [row for name, sheet in sheets.items() for row in read_rows(sheet, places[name], options, report, me)]


def _result(row: Row, names: Names, authority: Authority) -> NewResult:
    gms, card, league = (names[row.names[0]], names[row.names[1]]), row.card, authority.league
    if league and card.game != league.game:
        raise Refusal(f"{league} plays another game.")
    return NewResult(gms, card, authority.first_consents(gms))


def _sift(rows: Sequence[Row], names: Names, authority: Authority, report: Report) -> list[Row]:
    """Returns the rows that are allowed and new, and reports on all of them."""
    allowed = []
    for row in rows:
        try:
            allowed.append((row, _result(row, names, authority)))
        except Refusal as refusal:
            report.problems.append(Note(row.number, f"{row.where}{refusal}"))
    report.problems.sort(key=lambda note: note.row)
    report.names, new = names.readings(), []
    for (row, result), known in zip(allowed, already_logged([(it.gms, it.card) for _, it in allowed]), strict=True):
        card, (one, other) = result.card, result.gms
        line = Line(row.number, card.played_on, (one.name, other.name), card.written_score, card.format, not known)
        report.results.append(line)
        if not known:
            new.append(row)
            report.unconfirmed += Party.Consent.AWAITED in result.consents
    report.new, report.already_logged = len(new), len(allowed) - len(new)
    # A day's Series keep the sheet's order, which a sheet that runs backwards has reversed.
    days = [row.card.played_on for row in rows]
    backwards = days == sorted(days, reverse=True) and len(set(days)) > 1
    return sorted(new[::-1] if backwards else new, key=lambda row: row.card.played_on)


def _refusal(report: Report, options: Options) -> str:
    if report.questions:
        return "Nothing was saved: the sheet can be read in more than one way."
    if report.problems and not options.skip_bad_rows:
        return "Nothing was saved. Mend the rows that have a problem, or skip them."
    return "" if report.results else "The sheet holds no results."


def _save(new: Sequence[NewResult], authority: Authority, options: Options) -> None:
    by, league, ids = authority.by, authority.league, []
    for in_league in (True, False):
        part = [one for one in new if authority.organises(one.gms) == in_league]
        results = store(by=by, new=part, league=league if in_league else None, action="imported it")
        ids += [result.series_id for result in results if result.series_id]
        if league and in_league and options.fill_fixtures:
            _fill_fixtures(league, part, results)
    recount(ids)
    for gm, count in Counter(gm for one in new for gm in {*map(speaker, one.gms)} - {by}).items():
        notify(gm=gm, text=f"{by} imported {count:,} Series of yours. Look them over.", url=reverse("results"))


def _fill_fixtures(league: League, new: Sequence[NewResult], results: Sequence[LoggedResult]) -> None:
    season = season_under_way(league)
    waiting = [fixture for fixture in season.fixtures.all() if is_open(fixture)] if season else []
    for one, result in zip(new, results, strict=True):
        if fixture := next((it for it in waiting if {*it.gm_ids} == {gm.pk for gm in one.gms}), None):
            waiting.remove(fixture)
            Fixture.objects.filter(pk=fixture.pk).update(series=result.series)
