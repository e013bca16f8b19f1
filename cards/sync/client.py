"""The three requests, made through nba_api."""

from typing import Any

from django.conf import settings

from cards.seasons import season_name
from rules.errors import Refusal

TIMEOUT_SECONDS = 20
Records = list[dict[str, Any]]
STATS = ("GP", "PTS", "AST", "REB", "STL", "BLK", "FTM", "FTA")


class Unavailable(Refusal):
    """NBA.com gave no data this time. It may the next."""


def season_totals(year: int) -> Records:
    from nba_api.stats.endpoints import LeagueDashPlayerStats

    regular = {"per_mode_detailed": "Totals", "season_type_all_star": "Regular Season", "league_id_nullable": "00"}
    request = LeagueDashPlayerStats(season=season_name(year), get_request=False, **regular)
    return _records(request, "LeagueDashPlayerStats", ("PLAYER_ID", "PLAYER_NAME", "TEAM_ABBREVIATION", *STATS))


def career_totals(player: int) -> Records:
    from nba_api.stats.endpoints import PlayerCareerStats

    request = PlayerCareerStats(player, per_mode36="Totals", league_id_nullable="00", get_request=False)
    return _records(request, "SeasonTotalsRegularSeason", ("SEASON_ID", "TEAM_ABBREVIATION", *STATS))


def all_players() -> Records:
    from nba_api.stats.endpoints import CommonAllPlayers

    request = CommonAllPlayers(is_only_current_season=0, get_request=False)
    return _records(request, "CommonAllPlayers", ("PERSON_ID", "DISPLAY_FIRST_LAST", "FROM_YEAR", "TO_YEAR"))


def _records(request: Any, table: str, needed: tuple[str, ...]) -> Records:
    import requests
    from nba_api.stats.library.http import NBAStatsHTTP

    http = NBAStatsHTTP()
    if settings.NBA_STATS_URL:
        http.base_url = settings.NBA_STATS_URL.rstrip("/") + "/{endpoint}"
    try:
        answer = http.send_api_request(request.endpoint, request.parameters, timeout=TIMEOUT_SECONDS)
    except requests.Timeout as error:
        blocked = "It often ignores requests from data centres and VPNs."
        raise Unavailable(f"NBA.com did not answer within {TIMEOUT_SECONDS:g} seconds. {blocked}") from error
    except requests.RequestException as error:
        raise Unavailable("NBA.com cannot be reached. Check this machine's connection.") from error
    if not answer.valid_json():
        raise Unavailable("NBA.com sent a web page in place of data, as it does when it is busy or blocks a visitor.")
    try:
        records: Records = answer.get_normalized_dict()[table]
    except (AttributeError, KeyError, TypeError) as error:
        raise Unavailable(f"NBA.com's answer has no {table} table. Its service may have changed.") from error
    if missing := [name for name in needed if records and name not in records[0]]:
        raise Unavailable(f"NBA.com's {table} table has no {missing[0]}. Its service may have changed.")
    return records
