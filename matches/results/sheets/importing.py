"""Importing results: all of a file or none of it, and nothing that is logged already."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

import msgspec
from django.db import transaction
from django.urls import reverse

from accounts.inbox import notify
from accounts.models import GM
from matches.batching import batches
from matches.games import DEFAULT_GAME, hosted
from matches.leagues.seasons import season_under_way
from matches.leagues.services import require_organiser
from matches.models import Change, League, Ledger, LoggedResult, Party, ResultImport
from matches.records.keeping import recount
from matches.results.authority import Authority, speaker
from matches.results.sheets import fixtures
from matches.results.sheets.reading import read_file
from matches.results.sheets.report import Options, Report
from matches.results.sheets.rows import Row
from matches.results.sheets.sifting import Addition, Plan, sift
from matches.results.state import restate
from matches.results.storing import store

Consent = Party.Consent


def import_results(
    *,
    by: GM,
    content: bytes,
    options: Options,
    league: League | None = None,
    dry_run: bool = False,
    upload: ResultImport | None = None,
) -> Report:
    """A question or a bad row leaves everything unsaved, and `refusal` says why.

    `upload` is marked as saved, with its report, in the transaction that saves its results.
    """
    if league:
        require_organiser(league, by)
    options = replace(options, game=hosted(league.game if league else options.game or DEFAULT_GAME).rules.key)
    read = Report()
    rows = read_file(content, options, read, me="" if by.is_house else by.name)
    revision = Ledger.objects.values_list("revision", flat=True).first() or 0
    attempt = _Attempt(Authority(by, league), rows, options, read)
    if not (dry_run or attempt.report.refusal):
        # Sifting is slow, so it is done under the site's one lock only if what it looked at has moved.
        with transaction.atomic():
            if Ledger.hold().revision != revision or attempt.gms_have_moved():
                attempt = _Attempt(Authority(by, league), rows, options, read)
            if not attempt.report.refusal:
                attempt.save(upload)
    report = attempt.report
    if report.refusal and not dry_run:
        report.refusal = f"Nothing was saved. {report.refusal}"
    return report


class _Attempt:
    def __init__(self, authority: Authority, rows: Sequence[Row], options: Options, read: Report) -> None:
        self.authority, self.options, self.report = authority, options, deepcopy(read)
        self.plan = sift(rows, authority, options, self.report)
        self.season = season_under_way(authority.league) if authority.league and options.fill_fixtures else None
        self.settling: list[Addition] = []
        if self.season:
            self.settling = fixtures.eligible(self.season, self.plan.additions, options, self.report)
            fixtures.preview(self.season, self.settling)
        self._count_fixtures()
        self.report.problems.sort(key=lambda note: (note.sheet, note.row))
        self.report.results.sort(key=lambda line: (line.sheet, line.row))
        self.report.refusal = self.report.refusal or self._obstacle()

    def _count_fixtures(self) -> None:
        self.report.fixtures = sum(bool(line.fixture) for line in self.report.results)

    def _obstacle(self) -> str:
        if self.report.questions:
            return "The sheet can be read in more than one way."
        if self.report.problems and not self.options.skip_bad_rows:
            return "Mend the rows that have a problem, or leave them out."
        return "" if self.report.results else "The sheet holds no results."

    def gms_have_moved(self) -> bool:
        named = GM.objects.filter(pk__in=[gm.pk for gm in self.plan.names.gms.values() if gm.pk])
        members = Authority(self.authority.by, self.authority.league).members
        return members != self.authority.members or named.exclude(claimed_by=None).exists()

    def save(self, upload: ResultImport | None) -> None:
        by, additions = self.authority.by, self.plan.additions
        if upload and not _claim(upload):
            self.report.refusal = "It was cancelled, or saved by another worker, while it was being read."
            return
        self.authority.require_room_for(len(additions))
        self.plan.names.save()
        stored = _store(self.authority, self.plan)
        recount([result.series_id for result in stored.values() if result.series_id])
        if self.season:
            fixtures.fill(self.season, [(one, stored[one].series_id) for one in self.settling])
            self._count_fixtures()
        _confirm(by, self.plan.to_confirm)
        for gm, count in Counter(gm for one in additions for gm in {*map(speaker, one.result.gms)} - {by}).items():
            notify(
                gm=gm, text=f"{by} imported {count:,} Series of yours. Look them over.", url=reverse("results"), by=by
            )
        self.report.saved = True
        if upload:
            for batch in batches(list(stored.values())):
                upload.results.add(*batch)
            ResultImport.objects.filter(pk=upload.pk).update(report=msgspec.to_builtins(self.report))


def _claim(upload: ResultImport) -> bool:
    as_it_was_read = ResultImport.objects.filter(pk=upload.pk, status=upload.status, job=upload.job_id)
    return bool(as_it_was_read.update(status=ResultImport.Status.SAVED, content=b""))


def _store(authority: Authority, plan: Plan) -> dict[Addition, LoggedResult]:
    stored: dict[Addition, LoggedResult] = {}
    for league in {authority.league, None}:
        part = [one for one in plan.additions if one.in_league == bool(league)]
        new = [replace(one.result, gms=(plan.names[one.row.names[0]], plan.names[one.row.names[1]])) for one in part]
        stored.update(zip(part, store(by=authority.by, new=new, league=league, action="imported it"), strict=True))
    return stored


def _confirm(by: GM, ids: Sequence[int]) -> None:
    """A second account of a Series is its importer's word for it."""
    loggers: Counter[GM] = Counter()
    for batch in batches(ids):
        open_to = Party.objects.answered_by(by).filter(
            result__in=batch, consent__in=(Consent.AWAITED, Consent.PRESUMED)
        )
        results = list(LoggedResult.objects.filter(pk__in=open_to.values("result")).select_related("logged_by"))
        open_to.update(consent=Consent.GIVEN)
        Change.objects.bulk_create(Change(result=result, by=by, action="imported it too") for result in results)
        restate(*results)
        recount([result.series_id for result in results if result.series_id])
        loggers.update(result.logged_by for result in results)
    for gm, count in loggers.items():
        text = f"{by} imported {count:,} of your results too. Each counts once."
        notify(gm=gm, text=text, url=reverse("results"), by=by)
