"""sync_stats against a stand-in for NBA.com, whose tables have the columns that nba_api's source lists."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.core.management import call_command
from nba_api.stats.endpoints import CommonAllPlayers, LeagueDashPlayerStats, PlayerCareerStats

from cards.models import Player, SeasonLine, WholeCareer, WholeSeason
from cards.sync import client, steps
from tests.support.catalogue import card, run_jobs, sheet

pytestmark = pytest.mark.django_db

PLAYERS = {901: ("Ann Veteran", 1994, 1997), 902: ("Bea Younger", 1996, 1997), 903: ("Cy Elder", 1990, 1995)}
TOTALS = {"GP": 50, "PTS": 1000, "AST": 25, "REB": 30, "STL": 5, "BLK": 2, "BLKA": 77, "FTM": 8, "FTA": 10}


def tables(endpoint, **rows):
    return {
        "resultSets": [
            {"name": name, "headers": headers, "rowSet": [list(map(row.get, headers)) for row in rows.get(name, [])]}
            for name, headers in endpoint.expected_data.items()
        ]
    }


def answer(endpoint, query):
    line = TOTALS | {"TEAM_ABBREVIATION": "BOS"}
    if endpoint == "commonallplayers":
        keys = ("PERSON_ID", "DISPLAY_FIRST_LAST", "FROM_YEAR", "TO_YEAR")
        rows = [dict(zip(keys, (pk, *map(str, career)), strict=True)) for pk, career in PLAYERS.items()]
        return tables(CommonAllPlayers, CommonAllPlayers=rows)
    assert query["PerMode"] == "Totals"
    if endpoint == "leaguedashplayerstats":
        year = int(query["Season"][:4])
        rows = [line | {"PLAYER_ID": pk, "PLAYER_NAME": it[0]} for pk, it in PLAYERS.items() if it[1] <= year <= it[2]]
        return tables(LeagueDashPlayerStats, LeagueDashPlayerStats=rows)
    _, first, last = PLAYERS[int(query["PlayerID"])]
    rows = [line | {"SEASON_ID": f"{year}-{year - 1899}"} for year in range(first, last + 1)]
    stints = [rows[0] | {"GP": 25, "PTS": 500, "TEAM_ABBREVIATION": team} for team in ("BOS", "LAL")]
    rows[:1] = [*stints, rows[0] | {"TEAM_ABBREVIATION": "TOT"}]
    return tables(PlayerCareerStats, SeasonTotalsRegularSeason=rows, SeasonTotalsPostSeason=[rows[0] | {"GP": 80}])


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        endpoint = url.path.rpartition("/")[2]
        what = "players" if endpoint == "commonallplayers" else query.get("PlayerID") or query["Season"]
        self.server.asked.append(what)
        self.server.times.append(time.time())
        trouble = self.server.troubles.get(what)
        if trouble == "silence":
            self.server.closing.wait()
            return
        self.send_response(403 if trouble else 200)
        self.end_headers()
        self.wfile.write((trouble or json.dumps(self.server.answers.get(what) or answer(endpoint, query))).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def nba(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(steps, "PAUSE_SECONDS", 0)
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.asked, server.times, server.troubles, server.closing = [], [], {}, threading.Event()
        server.answers = {}
        settings.NBA_STATS_URL = f"http://127.0.0.1:{server.server_port}/stats"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.closing.set()
        server.shutdown()


def sync(*arguments):
    call_command("sync_stats", "--to", "1997-98", *arguments)


def test_seasons_come_from_the_league_tables_and_careers_make_the_totals_known(nba, capsys):
    sync()
    assert nba.asked == ["players", "1996-97", "1997-98", "901"]
    assert "Saved 1997-98" in capsys.readouterr().err
    sheet("Player\nAnn Veteran\nBea Younger", set="1998-99 Test")
    faces = [card(name, "1998-99 Test").face for name in ("Ann Veteran", "Bea Younger")]
    assert [(face.ppg, str(face.rpg), str(face.bpg), face.career_points) for face in faces] == [
        (20, "0.6", "0.0", 4000),
        (20, "0.6", "0.0", 2000),
    ]
    traded = SeasonLine.objects.get(year=1994)
    assert (traded.games, traded.teams, str(traded.ft_pct)) == (50, "BOS LAL", "0.800")


def test_older_seasons_come_from_careers(nba):
    sync("--from", "1995-96")
    assert SeasonLine.objects.filter(year=1995).count() == 2
    assert list(WholeSeason.objects.values_list("year", flat=True)) == [1995, 1996, 1997]


def test_it_carries_on_where_it_stopped(nba, capsys):
    nba.troubles["903"] = "<html>Access Denied</html>"
    with pytest.raises(SystemExit):
        sync("--from", "1995-96")
    assert "web page in place of data" in capsys.readouterr().err
    assert (nba.asked[-4:], WholeSeason.objects.filter(year=1995).exists()) == (["901", "903", "903", "903"], False)
    nba.asked.clear()
    nba.troubles.clear()
    sync("--from", "1995-96")
    assert nba.asked == ["players", "903"]
    assert Player.objects.filter(name__in=[name for name, _, _ in PLAYERS.values()]).count() == 3


@pytest.mark.parametrize(("trouble", "message"), [("silence", "did not answer within"), ("{}", "has no Common")])
def test_a_failure_names_its_cause(nba, staff, monkeypatch, trouble, message):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.05 if trouble == "silence" else 60)
    nba.troubles["players"] = trouble
    staff.post("/imports/sync/", {"first": "1996-97", "last": "1996-97"})
    run_jobs()
    assert message in staff.reads("/imports/sync/")


def test_the_staff_page_runs_one_paced_download_at_a_time(nba, staff, monkeypatch):
    monkeypatch.setattr(steps, "PAUSE_SECONDS", 0.3)
    assert "Starting…" in staff.submits("/imports/sync/", first="1996-97", last="1996-97")
    staff.post("/imports/sync/", {"first": "1997-98", "last": "1997-98"})
    run_jobs()
    assert "1996-97 to 1996-97 are up to date" in staff.reads("/imports/sync/")
    assert nba.asked == ["players", "1996-97"]
    assert nba.times[1] - nba.times[0] >= 0.3


def test_a_season_with_an_unreadable_row_is_fetched_again_and_leaves_no_career_whole(nba):
    holed = answer("leaguedashplayerstats", {"PerMode": "Totals", "Season": "1996-97"})
    table = holed["resultSets"][0]
    table["rowSet"][1][table["headers"].index("PTS")] = "lots"
    nba.answers["1996-97"] = holed
    younger = WholeCareer.objects.filter(player__name="Bea Younger")
    sync()
    sync()
    assert not younger.exists()
    nba.answers.clear()
    sync()
    assert (younger.get().player.lines.count(), nba.asked.count("1997-98")) == (2, 1)
