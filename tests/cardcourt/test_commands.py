import json
from io import StringIO

import pytest
from django.core.management import call_command

from cards.models import Card, CardFace, SeasonLine
from decks.lists import write_list
from decks.models import Deck
from decks.plans import plan_of
from matches.models import Series
from tests.support.catalogue import starter

pytestmark = pytest.mark.django_db


def run(*arguments, status=0):
    """Standard output, or standard error if there was any."""
    out, err, code = StringIO(), StringIO(), 0
    try:
        call_command(*map(str, arguments), stdout=out, stderr=err)
    except SystemExit as stop:
        code = stop.code
    assert code == status, err.getvalue()
    return err.getvalue() or out.getvalue()


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / "mine.txt"
        path.write_text(text)
        return path

    return write


def test_play_prints_a_line_for_each_series_with_seeds_counting_up_and_records_them():
    lines = [json.loads(line) for line in run("play", "--seed", 7, "--series", 3, "--json").splitlines()]
    assert [(line["game"], line["seed"]) for line in lines] == [("legends", 7), ("legends", 8), ("legends", 9)]
    assert [series.winner for series in Series.objects.order_by("id")] == [line["winner"] for line in lines]
    assert json.loads(run("play", "--seed", 8, "--json"))["games"] == lines[1]["games"]


def test_plays_json_adds_up():
    for line in run("play", "--seed", 1, "--series", 20, "--bots", "random,quick", "--json").splitlines():
        series = json.loads(line)
        assert series["stars"] == ["Michael Jordan", "Kevin Garnett"]
        assert series["score"] == [[game["winner"] for game in series["games"]].count(seat) for seat in (0, 1)]
        for game in series["games"]:
            assert list(game["assigned"][0]) == [matchup["position"] for matchup in game["matchups"]]
            assert game["overtime"] == (game["points"][0] == game["points"][1])
            for seat in (0, 1):
                scored = [matchup["points"][seat] for matchup in game["matchups"]]
                ahead = [matchup["values"][seat] > matchup["values"][1 - seat] for matchup in game["matchups"]]
                assert sum(scored) + game["extra_points"][seat] == game["points"][seat]
                assert list(map(bool, scored)) == ahead


def test_play_takes_a_list_and_an_id_and_can_leave_out_abilities(file):
    listed = file(write_list(plan_of(starter())))
    assert json.loads(run("play", listed, starter().pk, "--no-abilities", "--json"))["abilities"] == [None, None]


def test_play_refuses_and_records_nothing(file):
    tier, team = starter().pk, starter("Showtime Lakers").pk
    short = file("Format: tier\nSet: 2003-04 Starter\nYao Ming")
    for arguments, message in [
        ((tier, team), "Class of 2004 is Tier Mode and Showtime Lakers is Team Mode"),
        ((tier, short), "mine is not legal. A Tier Mode deck holds 20 cards; you have 1."),
        ((tier,), "Give two decks"),
        ((tier, 999_999), "no stored deck with the id 999999"),
        ((tier, "missing.txt"), "Cannot read missing.txt: No such file"),
        (("--bots", "quick,clever"), "no bot called “clever”"),
        (("--game", "chess"), "“chess” is not a game"),
    ]:
        assert message in run("play", *arguments, status=1)
    assert not Series.objects.exists()


def test_check_deck_exits_by_legality_and_shows_the_tiers(file):
    assert run("check_deck", starter().pk).startswith("Legal.")
    short = file("Format: tier\nSet: 2003-04 Starter\nTracy McGrady")
    verdict = json.loads(run("check_deck", short, "--json", status=1))
    assert [problem["code"] for problem in verdict["problems"]] == ["deck_size"]
    assert [(tier["name"], tier["limit"], tier["used"]) for tier in verdict["tiers"]] == [
        ("A", 1, 0), ("B", 6, 1), ("C", 8, 0), ("D", None, 0)
    ]  # fmt: skip


def test_a_dry_run_lists_every_line_and_problem_and_saves_nothing(file):
    path = file("Player,G,PTS,AST,TRB,STL,BLK,FT%\nAnn Other,67,1878,370,402,93,42,.796\nBad Row,x,1,1,1,1,1,\n")
    before = SeasonLine.objects.count()
    report = json.loads(run("import_sheet", path, "--season", "2003-04", "--dry-run", "--json"))
    figures = {"games": 67, "ppg": 28.0, "apg": 5.5, "rpg": 6.0, "spg": 1.4, "bpg": 0.6, "ft_pct": 0.796}
    assert report["lines"] == [{"player": "Ann Other", "season": "2003-04", "league": "NBA", **figures}]
    assert [problem["row"] for problem in report["problems"]] == [3]
    assert "Nothing was imported. Row 3" in run("import_sheet", path, "--season", "2003-04", status=1)
    assert SeasonLine.objects.count() == before
    run("import_sheet", path, "--season", "2003-04", "--skip-bad-rows")
    assert SeasonLine.objects.count() == before + 1


def test_rebuild_restores_every_derived_figure():
    def derived():
        return list(CardFace.objects.order_by("pk").values()), list(Deck.objects.order_by("pk").values("legal"))

    before = derived()
    CardFace.objects.update(ppg=1, tier_bar="Stale.")
    CardFace.objects.filter(card=Card.objects.first()).delete()
    Deck.objects.update(legal=False)
    run("rebuild")
    assert derived() == before


def test_on_a_new_home_json_is_all_the_output_and_a_refusal_has_no_traceback(new_site):
    site = new_site()
    played = site.run("play", "--json")
    assert (json.loads(played.stdout)["game"], played.stderr) == ("legends", "")
    refused = site.run("play", "--series", "many", status=1)
    assert (refused.stdout, refused.stderr.splitlines()[-1]) == (
        "", "argument --series: “many” is not a whole number from 1 to 1,000,000"
    )  # fmt: skip
    assert (site.home / "secret-key").stat().st_mode & 0o077 == 0
