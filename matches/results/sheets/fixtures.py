"""Settling a season's fixtures with a sheet's results, oldest first."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.dateformat import format as format_date

from matches.leagues.progress import advance, is_open
from matches.models import Fixture, Season
from matches.results.sheets.report import Choice, Options, Question, Report
from matches.results.sheets.sifting import Addition

OpenFixtures = dict[frozenset[int | None], list[Fixture]]


def eligible(season: Season, additions: Iterable[Addition], options: Options, report: Report) -> list[Addition]:
    """A sheet that reaches back before the season may hold older history, or the season's own first rounds."""
    began, in_league = timezone.localdate(season.started), [one for one in additions if one.in_league]
    since = [one for one in in_league if one.line.date >= began]
    if not options.fixtures_from and 0 < len(since) < len(in_league):
        choices = [Choice("season", "Only those since it began"), Choice("any", "Any, the oldest first")]
        text = f"It is from before {season} began, on {format_date(began, 'j F Y')}. Which results settle fixtures?"
        report.ask(Question("fixtures_from", text, choices), in_league[0].line.row, in_league[0].line.sheet)
    return since if options.fixtures_from == "season" else in_league


def preview(season: Season, additions: Iterable[Addition]) -> None:
    """Marks the lines that settle a fixture which is open now. Playoffs that they lead to are not yet drawn."""
    waiting = _open_fixtures(season)
    for addition in additions:
        _take(waiting, addition)


def fill(season: Season, stored: Iterable[tuple[Addition, int | None]]) -> None:
    """The Series, given by id, count already. The caller holds the ledger."""
    waiting = _open_fixtures(season)
    for addition, series in stored:
        if fixture := _take(waiting, addition):
            Fixture.objects.filter(pk=fixture.pk).update(series=series)
            if fixture.playoff or not any(waiting.values()):
                advance(season)
                waiting = _open_fixtures(season)
    advance(season)


def _open_fixtures(season: Season) -> OpenFixtures:
    waiting: OpenFixtures = {}
    for fixture in filter(is_open, season.fixtures.select_related("challenge__series")):
        waiting.setdefault(frozenset(fixture.gm_ids), []).append(fixture)
    return waiting


def _take(waiting: OpenFixtures, addition: Addition) -> Fixture | None:
    theirs = waiting.get(frozenset(gm.pk for gm in addition.result.gms))
    fixture = theirs.pop(0) if theirs else None
    addition.line.fixture = f"{'Playoff round' if fixture.playoff else 'Round'} {fixture.round}" if fixture else ""
    return fixture
