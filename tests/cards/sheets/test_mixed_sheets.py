"""Sheets that hold more than one season's regular NBA games."""

import pytest

from rules.errors import Refusal
from tests.support.sheets import dry_run

pytestmark = pytest.mark.django_db

TABLE = "Player,G,PTS,AST\nAnn Other,70,27.1,5.5"
OTHER = "Player,G,PTS,AST\nBea Two,71,25.2,4.4"
CAREER = "Season,Team,G,PPG\n2008-09,LAL,82,26.8"
SEASON, WHOSE = {"season": "2009-10"}, {"player": "Ann Other"}


def read(text, *fields, **options):
    report = dry_run(text, **options)
    assert report.problems == []
    return [tuple(line.as_json()[field] for field in fields) for line in report.lines]


@pytest.mark.parametrize("title", ["Per 36 Minutes", "Per 100 Poss", "2010 Playoffs", "NBA Finals", "All-Star Games"])
def test_a_table_of_other_figures_is_passed_over(title):
    text = f"Per Game\n{TABLE}\n\n{title}\n{TABLE.replace('27.1', '25.1')}\n\nPer Game\n{OTHER}"
    assert read(text, "ppg", **SEASON) == [(27.1,), (25.2,)]


@pytest.mark.parametrize("title", ["Celtics", "Page 2", "2009-10 Celtics", "Regular season"])
def test_a_title_that_changes_nothing_lets_the_table_carry_on(title):
    assert read(f"2009-10 Lakers\n{TABLE}\n{title}\n{OTHER}\n2010-11 to follow", "games") == [(70,), (71,)]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"2008-09\n{TABLE}\n2009-10\n{OTHER}", {}),
        (f"2008-09\n{TABLE}\n2009-10 Regular Season\nBea Two,71,25.2,4.4", {}),
        (f"Per Game\n{TABLE}\nTotals\nPlayer,G,PTS,AST\nBea Two,7,25,4", SEASON),
        (f"Ann Other\n{CAREER}\nBea Two\n{CAREER.replace('2008-09', '2009-10')}", WHOSE),
        ("2003-04 Topps\nNumber,Player\n1,Ann One\n2003-04 Fleer\nNumber,Player\n7,Bea Two", {"set": "2003-04 Topps"}),
    ],
)
def test_a_title_that_changes_the_subject_is_a_problem(text, options):
    report = dry_run(text, **options)
    assert [(note.row, note.message[:26]) for note in report.problems] == [(4, "A second table starts here")]
    assert len(report.lines + report.sheet.cards) == 1


def test_a_title_gives_its_rows_their_league():
    college = "College\nSeason,Team,G,PPG\n2006-07,Duke,30,19.2"
    assert read(f"{CAREER}\n\n{college}", "league", **WHOSE) == [("NBA",), ("NCAA",)]
    assert read(f"{college}\n\nNBA\n{CAREER}", "league", **WHOSE) == [("NCAA",), ("NBA",)]


@pytest.mark.parametrize("team", ["North Carolina", "Real Madrid", "UNC", "Kansas", "Duke"])
def test_a_season_with_a_team_of_another_league_is_no_nba_line(team):
    text = f"{CAREER}\n2006-07,{team},30,19.2"
    report = dry_run(text, **WHOSE)
    assert ([(note.row, note.column) for note in report.problems], len(report.lines)) == ([(3, "Team")], 1)
    assert len(read(text, "games", league="NBA", **WHOSE)) == 2


def test_a_short_sheet_of_colleges_asks_for_its_league():
    with pytest.raises(Refusal, match="which league"):
        dry_run("Player,Team,G,PPG\nAnn One,Purdue,39,25.2\nBea Two,Tennessee,36,21.7", **SEASON)


@pytest.mark.parametrize("team", ["Lakres", "Chicago", "Boston Celtcs", "GS", "PHIL", "XYZ", "Free Agent", "-"])
def test_a_slip_in_a_teams_name_refuses_nothing(team):
    text = f"Player,Team,G,PPG\nAnn One,BOS,39,25.2\nBea Two,{team},36,21.7"
    assert read(text, "league", **SEASON) == [("NBA",), ("NBA",)]


@pytest.mark.parametrize("top", ["2003-04 Topps\n#", "2003-04 Acme\nCard #"])
def test_card_backs_are_not_taken_for_the_print_years_season(top):
    with pytest.raises(Refusal, match=f"name its set, like “{top.splitlines()[0]}”"):
        dry_run(f"{top},Player,G,PPG\n1,Ann Other,81,23.3")


def test_playoff_rows_are_passed_over():
    flagged = "Player,Playoffs,G,PPG\nAnn One,Yes,23,29.2\nBea Two,No,76,9.5"
    records = '[{"name":"A One","playoffs":true,"g":23,"ppg":9.1},{"name":"B Two","playoffs":false,"g":76,"ppg":9.5}]'
    named = "Player,G,PPG\nAnn One (regular season),76,9.5\nAnn One (playoffs),23,29.2"
    assert read(flagged, "games", **SEASON) == read(records, "games", **SEASON) == [(76,)]
    assert read(named, "player", "games", **SEASON) == [("Ann One", 76)]


def test_a_playoffs_column_may_only_say_who_qualified():
    text = "Player,Playoffs,G,PPG\nAnn One,Yes,80,29.2\nBea Two,Yes,9,2.5\nCy Three,No,76,9.5"
    assert len(read(f"{text}\nDi Four,Yes,66,8.5", "games", **SEASON)) == 4
    with pytest.raises(Refusal, match="only the teams that qualified"):
        dry_run(text, **SEASON)
    assert len(read(text, "games", columns={"Playoffs": "ignore"}, **SEASON)) == 3
    assert read(text, "games", columns={"Playoffs": "playoffs"}, **SEASON) == [(76,)]


def test_a_player_who_comes_back_to_a_team_keeps_every_stint():
    text = "Player,Team,G,PPG\nAnn One,LAL,30,10.5\nAnn One,CHI,10,22.5"
    assert read(f"{text}\nAnn One,LAL,20,4.5", "games", "ppg", **SEASON) == [(60, 10.5)]
    assert read(f"{text}\nAnn One,LAL,30,10.5\nAnn One,CHI,20,22.5", "games", **SEASON) == [(50,)]


def test_footnote_marks_and_summary_rows_are_no_seasons():
    rows = "2009–10†,LAL,73,27.5\n2010–11[a],LAL,82,25.3\nNBA TOTALS,,237,26.5\nAll-Star,,15,19.3"
    assert read(f"{CAREER}\n{rows}", "season", **WHOSE) == [("2008-09",), ("2009-10",), ("2010-11",)]


@pytest.mark.parametrize(("written", "share"), [("1%", 0.01), ("1.0%", 0.01), ("1", 1), ("1.000", 1), ("100%", 1)])
def test_one_per_cent_is_not_a_hundred(written, share):
    assert read(f"Player,G,PPG,FT%\nAnn Other,70,9.5,{written}", "ft_pct", **SEASON) == [(share,)]


@pytest.mark.parametrize("college", ["Houston", "Utah", "Miami (FL)"])
def test_a_city_before_a_career_of_named_teams_may_be_a_college(college):
    text = f"{CAREER}\n2007-08,{college},30,19.2"
    report = dry_run(text, **WHOSE)
    assert ([(note.row, note.column) for note in report.problems], len(report.lines)) == ([(3, "Team")], 1)
    assert len(read(text, "games", league="NBA", **WHOSE)) == 2


@pytest.mark.parametrize(
    "teams", ["Memphis,Chicago", "Memphis,L.A. Lakers", "Miami,Los Angeles Lakers", "Lakers,Utah", "UTAH,LAL"]
)
def test_a_career_may_name_its_nba_teams_by_their_cities(teams):
    text = "Season,Team,G,PPG\n2007-08,{},30,19.2\n2008-09,{},82,26.8".format(*teams.split(","))
    assert read(text, "league", **WHOSE) == [("NBA",), ("NBA",)]


def test_six_seasons_in_a_city_are_too_many_for_a_college():
    seasons = "".join(f"{year}-{year - 1999:02},Cleveland,79,27.2\n" for year in range(2003, 2009))
    assert len(read(f"Season,Team,G,PPG\n{seasons}2009-10,OKC,76,29.7", "league", **WHOSE)) == 7


def test_two_rows_in_a_run_for_one_of_a_traded_players_teams_are_not_guessed_at():
    text = "Player,Team,G,PPG\nAnn One,LAL,30,10.5\nAnn One,LAL,20,4.5\nAnn One,CHI,10,22.5\nBea Two,BOS,9,1.5"
    report = dry_run(text, skip_bad_rows=True, **SEASON)
    assert [(note.row, note.message[:12]) for note in report.problems] == [(3, "Rows 2 and 3")]
    assert [line.person.name for line in report.lines] == ["Bea Two"]
    assert read(f"{text}\nAnn One,TOT,60,10.5", "games", **SEASON) == [(9,), (60,)]
