"""NBA.com's records as sheets for the importer, and what those imports show to be done."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from django.utils import timezone

from cards import catalogue, turns
from cards.models import CardSet, ExternalId, Import, SeasonLine, WholeCareer, WholeSeason
from cards.seasons import NBA, season_name
from cards.sheets.importing import save_sheet
from cards.sheets.options import CAREER_PAGE, SEASON_SHEET, Options
from cards.sheets.storing.planning import read_for
from cards.sheets.storing.publishing import replace_fields
from cards.sheets.writer import write_table
from cards.sync.client import STATS

Row = list[Any]
_HEADER = ["Player ID", "Player", "Season", "Team", "Age", "G", *(f"{stat} total" for stat in STATS[1:6]), "FTM", "FTA"]
# "Total rebounds" could be an average, so the columns say outright what they hold.
_COLUMNS = {"REB total": "rebounds"}


def row_of(player: int, name: str, season: str, record: dict[str, Any]) -> Row:
    age = record.get("AGE", record.get("PLAYER_AGE"))
    return [f"nba{player}", name, season, record["TEAM_ABBREVIATION"], age, *(record[stat] for stat in STATS)]


def _end_of(year: int) -> datetime:
    return datetime(year + 1, 5, 1, tzinfo=UTC)


def is_over(year: int) -> bool:
    return timezone.now() >= _end_of(year)


def _title(year: int) -> str:
    return f"NBA.com, {season_name(year)}"


def season_is_saved(year: int) -> bool:
    """One that was saved while it was still being played, or with a row that could not be read, is fetched again."""
    done = Import.objects.filter(by=None, shared=True, status=Import.Status.DONE, options__complete=True)
    return done.filter(filename=_title(year), created__gte=_end_of(year)).exists()


def careers_saved() -> dict[int, int]:
    """By NBA.com's id, the last season up to which a career is whole."""
    careers = WholeCareer.objects.filter(
        owner=None, league=NBA, player__external_ids__scheme="nba", player__external_ids__owner=None
    )
    return {int(value): year for value, year in careers.values_list("player__external_ids__value", "last_year")}


def save_season(year: int, rows: list[Row]) -> int:
    """Returns the number of rows that could not be read."""
    bad = _bad_players(rows)
    _save(_title(year), rows, SEASON_SHEET, complete=is_over(year) and not bad)
    return len(bad)


def save_careers(rows: list[Row]) -> int:
    bad = _bad_players(rows)
    for complete in (True, False):
        if part := [row for row in rows if (row[0] not in bad) == complete]:
            _save(f"NBA.com, careers from {part[0][1]} to {part[-1][1]}", part, CAREER_PAGE, complete=complete)
    return len(bad)


def _options(kind: str, complete: bool | None = None) -> Options:
    return Options(kind=kind, league=NBA, complete=complete, skip_bad_rows=True, columns=_COLUMNS)


def _bad_players(rows: list[Row]) -> set[str]:
    sheet = read_for(None, write_table([_HEADER, *rows], "csv"), "", _options(SEASON_SHEET))
    return {rows[note.row - 2][0] for note in sheet.problems}


def _save(title: str, rows: list[Row], kind: str, *, complete: bool) -> None:
    options = _options(kind, complete)
    sheet = read_for(None, write_table([_HEADER, *rows], "csv"), "", options)
    save_sheet(sheet, options, Import(filename=title[:255], shared=True, options=asdict(options)))


@turns.in_turn()
def mark_whole(seasons: list[int], debutants: list[int], last_year: int) -> None:
    """Seasons of which every player's career was fetched, and careers of which every season was."""
    known = ExternalId.objects.filter(owner=None, scheme="nba").values_list("value", "player")
    players = {int(value): player for value, player in known}
    until = dict(WholeCareer.objects.filter(owner=None, league=NBA).values_list("player", "last_year"))
    careers = {players[one] for one in debutants if one in players and until.get(players[one], 0) < last_year}
    played = set(SeasonLine.objects.filter(owner=None, league=NBA).order_by().values_list("year", flat=True).distinct())
    marked = set(WholeSeason.objects.filter(owner=None, league=NBA).values_list("year", flat=True))
    years = sorted({*seasons} & played - marked)
    if not (years or careers):
        return
    summary = f"Known to be whole: {len(years):,} seasons and {len(careers):,} careers."
    source = Import.objects.create(
        filename="NBA.com, whole seasons and careers",
        shared=True,
        status=Import.Status.DONE,
        published=timezone.now(),
        report={"summary": summary, "sets": [], "saved": True, "changes_records": True},
    )
    WholeSeason.objects.bulk_create(WholeSeason(year=year, source=source) for year in years)
    for career in WholeCareer.objects.filter(owner=None, league=NBA, player__in=careers):
        replace_fields(career, {"last_year": last_year}, source)
    new = careers - until.keys()
    WholeCareer.objects.bulk_create(WholeCareer(player_id=one, last_year=last_year, source=source) for one in new)
    catalogue.refresh(CardSet.objects.all())
