"""What a sheet is taken to say."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.sheets.meaning.roles import role_of
from cards.sheets.writer import write_table
from rules.errors import Refusal
from tests.support.sheets import dry_run

pytestmark = pytest.mark.django_db

HEADER = "Player,Team,G,PTS,AST,TRB,STL,BLK,FT%"
ROW = "Ann Other,ORL,67,1878,370,402,93,42,.796"
LINE = (67, 28.0, 5.5, 6.0, 1.4, 0.6, 0.796)


def figures(text, **options):
    report = dry_run(text, **{"season": "2003-04"} | options)
    assert report.problems == []
    return [tuple(line.as_json().values())[3:] for line in report.lines]


def seasons(text, **options):
    return [line.as_json()["season"] for line in dry_run(text, **options).lines]


SAME_LINE = {
    "averages": f"{HEADER}\nAnn Other,ORL,67,28.0,5.5,6.0,1.4,0.6,79.6",
    "unrounded": f"{HEADER}\nAnn Other,ORL,67.0,28.030,5.522,6,1.388,6.27E-01,79.6%",
    "decimal commas": "Player;G;PTS;AST;TRB;STL;BLK;FT%\nAnn Other;67;28,0;5,5;6;1,4;0,6;0,796",
    "thousands, comma": f"{HEADER}\n{ROW.replace('1878', chr(34) + '1,878' + chr(34))}",
    "thousands, point": f"{HEADER}\n{ROW.replace('1878', '1.878')}",
    "thousands, space": f"{HEADER}\n{ROW.replace('1878', '1 878')}",
    "exponent": f"{HEADER}\n{ROW.replace('1878', '1.878E+03')}",
    "mixed": "Player,G,PPG,AST,REB,STL,BLK,FTM,FTA\nAnn Other,67,28.0,370,402,93,42,398,500",
    "both": "Player,G,PTS,AST,REB,STL,BLK,FT,PTS,AST\nAnn Other,67,1878,370,402,93,42,398-500,28.0,5.5",
    "synonyms": "NAME,games played,Points Per Game,assists,ORB,DRB,stl,Blocks,ft_pct\n"
    "Ann Other,67,28,370,95,307,93,42,.796",
    "decoys": f"AST%,BLKA,STL/TOV,PTS_RANK,{HEADER}\n30.1,55,0.4,1,{ROW}",
    "title and units": f"Scoring leaders\n\n{HEADER}\n,,games,points,assists,rebounds,steals,blocks,%\n{ROW}",
    "sparse units": f"{HEADER}\n,,,,,,,,%\n{ROW}\n,Total,67,1878,370,402,93,42,",
    "summaries": f"{HEADER}\n{ROW}\n{HEADER}\nLeague Average,,,,,,,,.75\nTotal,,67,1878,370,402,93,42,\nSource: me",
    "groups": f",,Playoffs,,Regular season,,,,,,\nPlayer,Team,G,PTS,{HEADER[12:]}\nAnn Other,ORL,7,222,{ROW[14:]}",
    "playoffs below": f"{HEADER}\n{ROW}\nPlayoffs\n{HEADER}\nAnn Other,ORL,70,222,1,1,1,1,.5",
    "playoff rows": f"Season type,{HEADER}\nRegular Season,{ROW}\nPlayoffs,Bea Other,ORL,7,222,1,1,1,1,.5",
    "unquoted suffix": f"{HEADER}\n{ROW.replace('Other', 'Other, Jr.')}",
    "sum row": f"{HEADER}\nAnn Other,BOS,7,78,1,2,3,2,.5\n{ROW.replace('ORL', '2TM')}\n"
    "Ann Other,ORL,60,1800,369,400,90,40,.8",
    "stints": "Player,Tm,G,PTS,AST,TRB,STL,BLK,FT,FTA\nAnn Other,BOS,7,78,1,2,3,2,8,20\n"
    "Ann Other,ORL,60,1800,369,400,90,40,390,480",
}


@pytest.mark.parametrize("form", SAME_LINE)
def test_ruling_2_every_way_of_writing_a_season_gives_the_same_line(form):
    assert figures(SAME_LINE[form]) == [LINE]


def test_a_header_is_matched_whole():
    decoys = ("AST%", "BLKA", "STL/TOV", "AST_TOV", "PTS_RANK", "Opp PTS", "PTS (per 36)", "TEAM_ID", "GS", "FTr")
    assert {header: role_of(header) for header in decoys} == dict.fromkeys(decoys, "")


def test_stints_of_averages_are_weighted_by_games_and_the_line_remembers_its_teams():
    [line] = dry_run("Player,Tm,G,PTS\nAnn Other,BOS,10,10.5\nAnn Other,LAL,30,20.5", season="2003-04").lines
    assert (line.figures.games, str(line.figures.ppg), line.teams) == (40, "18.0", "BOS LAL")


def test_blank_is_not_zero_nor_is_a_zero_from_before_steals_were_counted():
    text = "Player,Season,G,PTS,AST,STL,FTA,FT%\nAnn Other,1971-72,10,200,,0,0,0\nAnn Other,1975-76,10,200,0,0,4,0"
    assert figures(text) == [(10, 20.0, None, None, None, None, None), (10, 20.0, 0.0, None, 0.0, None, 0.0)]


def test_free_throws_per_game_are_too_rough_to_give_a_percentage():
    report = dry_run("Player,G,PTS,FT,FTA\nAnn Other,67,28.1,5.9,7.5", season="2003-04")
    assert (report.lines[0].figures.ft_pct, "FT% is left blank" in report.sheet.notes[0]) == (None, True)


@pytest.mark.parametrize("written", ["2003-04", "2003/2004", "'03-'04", "2003–04", "2004", "Apr-03", date(2003, 4, 1)])
def test_seasons(written):
    content = write_table([["Player", "Season", "PPG"], ["Ann Other", written, 9.5]], "xlsx")
    assert seasons(content) == ["2003-04"]


def test_a_bare_year_says_how_it_was_read_and_can_be_switched():
    text = "Player,Year,Team,PPG\nAnn Other,2004,ORL,9.5"
    assert "2004 is 2003-04" in dry_run(text).sheet.notes[0]
    assert seasons(text, bare_year="start") == ["2004-05"]
    assert seasons(text.replace("2004,ORL", "1995,VAN")) == ["1995-96"]


def test_a_season_is_taken_from_a_title_or_the_files_name():
    assert seasons(f"2001-02 NBA stats\n{HEADER}\n{ROW}", filename="saved 2011-12-25.csv") == ["2001-02"]
    assert seasons(f"{HEADER}\n{ROW}", filename="totals_2005-2006.csv") == ["2005-06"]


@pytest.mark.parametrize(
    ("text", "league", "season"),
    [
        ("Player,Year,Team,PPG\nAnn Other,2024,LVA,9.5", "WNBA", "2024"),
        ("Player,Season,School,PPG\nAnn Other,2002-03,Syracuse,9.5", "NCAA", "2002-03"),
        ("Player,Season,Lg,PPG\nAnn Other,1970-71,ABA,9.5", "ABA", "1970-71"),
    ],
)
def test_other_leagues_are_kept_apart(text, league, season):
    [line] = dry_run(text).lines
    assert (line.league, line.as_json()["season"]) == (league, season)


@pytest.mark.parametrize(
    ("text", "options", "kind"),
    [
        (f"{HEADER}\n{ROW}", {"season": "2003-04"}, "season sheet"),
        ("Season,G,PTS\n2003-04,67,28.1\nCareer,67,28.1", {"player": "Ann Other"}, "career page"),
        ("1 Yao Ming\n2 Tim Duncan", {"set": "2003-04 Test"}, "checklist"),
        ("1,Yao Ming\n2,Tim Duncan", {"set": "2003-04 Test"}, "checklist"),
        (f"Set,{HEADER}\n2004-05 Test,{ROW}", {}, "card sheet"),
        ("number,name,team,year,brand,set\n1,Yao Ming,Houston Rockets,2003,Topps,Chrome", {}, "collection export"),
    ],
)
def test_kinds_are_told_apart(text, options, kind):
    report = dry_run(text, **options)
    assert (report.sheet.reading.kind, report.refusal) == (kind, "")


def test_of_a_makers_checklist_the_base_set_is_read_unless_another_is_chosen():
    text = "CARD SET,CARD NUMBER,ATHLETE\nBase Gold,1,Ann One\nBase,1,Ann One\nRookies,2,Bea Two RC\nDunks,1,Cy Three"

    def names(**options):
        return [(card.person.name, card.fields) for card in dry_run(text, set="2003-04 Test", **options).sheet.cards]

    assert names() == [("Ann One", {}), ("Bea Two", {"rookie": True})]
    assert names(subset="Dunks") == [("Cy Three", {})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2", "No header"),
        ("Player,G,PTS", "no rows under it"),
        ("Player,G,PPG\nAnn Other,3,9.5", "does not say its season"),
        ("Number,Player\n1,Yao Ming", "name its set"),
        ("Season,G,PTS\n2003-04,67,28.1", "Say whose"),
        ("Player,Season,G,PTS\nAnn Other,2003-04,3,12", "could be totals or averages"),
        ("Rk,G,Date,Tm,Opp,MP,TRB,AST,PTS\n1,1,2003-10-29,ORL,NYK,41:00,5,4,26", "game log"),
        ("Player,Date,PTS\nAnn Other,2003-10-29,26", "game log"),
        ("Player,Season,G,MP,PTS\nAnn Other,2003-04,67,2675,25.3", "per 36 minutes"),
        ("Player,G,pts_per_100_poss\nAnn Other,67,37.1", "per 100 possessions"),
        ("Player,G,PER,AST%\nAnn Other,67,25.3,28.0", "advanced stats"),
        ("2003-04 Playoffs\nPlayer,G,PPG\nAnn Other,7,9.5", "of the playoffs"),
        ("Player,Season,Team,PPG\nA A,2003-04,Roma,1\nB B,2003-04,Pau,1\nC C,2003-04,Ulm,1", "which league"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused_with_its_cause(text, message):
    with pytest.raises(Refusal, match=message):
        dry_run(text)


def test_a_column_can_be_given_its_role():
    text = "Who,G,Scored,AST\nAnn Other,3,12,6"
    assert figures(text, columns={"Who": "player", "C": "points"})[0][:3] == (3, 4.0, 2.0)


def test_a_problem_names_its_row_and_column():
    rows = ["Bea Two,ORL,10,lots,1,1,1,1,", "Cy Three,ORL,1,900,1,1,1,1,", "Di Four,ORL,9,99,1,1,1,1,140", f"X,{ROW}"]
    report = dry_run("\n".join([HEADER, ROW, *rows]), season="2003-04")
    assert [(note.row, note.column) for note in report.problems] == [
        (3, "PTS"),
        (4, "PTS"),
        (5, "FT%"),
        (6, "Column J"),
    ]


def test_two_rows_that_disagree_about_a_card_are_both_named():
    assert "Rows 2 and 3 disagree" in dry_run("Number,Player\n1,Yao Ming\n1,Tim Duncan", set="2003-04 Test").refusal


_HEADERS = "Player|Name|Season|Year|Team|Lg|G|PTS|PPG|AST|ORB|DRB|FT%|FT|FTA|MP|Age|Set|Brand|#|RC|Player ID|Year G|"
_CELLS = "Yao Ming|Joki?|2003-04|2004|1946|2003-04 Set|TOT|ORL|WNBA|Career|0|1|82|1,878|.5|1e9|85%|-3|9-9|?|*|\\|²|"


@given(
    st.lists(st.sampled_from(_HEADERS.split("|")), min_size=1, max_size=8),
    st.lists(st.lists(st.sampled_from(_CELLS.split("|")) | st.text(max_size=4), max_size=8), max_size=4),
    st.fixed_dictionaries({}, optional={"season": st.just("2004"), "set": st.just("2003 A"), "player": st.just("A B")}),
)
def test_any_table_gives_a_report_or_a_message(header, rows, options):
    try:
        said = dry_run(write_table([["Player", *header], *rows], "csv"), **options).summary
    except Refusal as refusal:
        said = str(refusal)
    assert said.endswith((".", "”."))


@pytest.mark.parametrize("league", ["N.B.A.", "nba.", "\uff2e\uff22\uff21"])
def test_the_nba_is_known_with_points_or_in_wide_letters(league):
    (line,) = dry_run(f"Lg,{HEADER}\n{league},{ROW}", season="2003-04").lines
    assert line.league == "NBA"
